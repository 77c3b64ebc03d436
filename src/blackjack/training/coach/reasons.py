"""Explains in a sentence or two why one move beats another, quoting exact probabilities."""

from blackjack.analysis.charts.chart import Spot
from blackjack.analysis.counting.deviations import Index
from blackjack.analysis.counting.systems import signed
from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    SWITCH,
    Action,
    is_free,
)
from blackjack.engine.cards import ACE, TEN, VALUES
from blackjack.engine.columns import column_for, column_in_words
from blackjack.engine.events import View, house_shown
from blackjack.engine.hand import TWENTY_ONE, Hand, best_score
from blackjack.engine.payout import HOUSE_BLACKJACK, OTHER_BUST, Ending, payout
from blackjack.engine.result_words import total
from blackjack.engine.rules import is_charlie, one_deck
from blackjack.engine.state import HandState, is_blackjack
from blackjack.report.figures import as_sentence, exact_money
from blackjack.training.coach.verdicts import Why
from blackjack.training.money import show_money

DOING = {
    STAND: "standing",
    HIT: "hitting",
    DOUBLE: "doubling",
    SPLIT: "splitting",
    SURRENDER: "surrendering",
    INSURE: "insuring",
    DECLINE: "declining",
    SWITCH: "switching",
}
_MORE_TENS = {
    STAND: "At this count so many tens are left that another card would too often spoil it.",
    DOUBLE: "At this count enough tens are left for one card to be worth twice the bet.",
    SPLIT: "At this count enough tens are left for two hands to do better than one.",
    SURRENDER: "At this count so many tens are left that playing on loses over half the bet.",
    INSURE: "At this count over a third of the cards left are tens, so insurance is a good bet.",
    HIT: "At this count too few small cards are left for the usual move to pay.",
}
_ENDINGS = {"bust": OTHER_BUST, "blackjack": HOUSE_BLACKJACK}
_OFTEN_BUSTS = 0.3
_MADE_HAND = 17
_STRONG_HAND = 18
_REDOUBLED_UNDER = 9
_TIE = 1e-9


def reason(why: Why) -> str:
    move, rival = why.move, why.rival
    if INSURE in why.values:
        return _insurance(why)
    if not rival:
        return f"{why.view.hand.score} needs no more cards."
    if (behind := why.values[rival] - why.values[move]) > _TIE:
        amount = f"{10 * behind:.2f}" if behind >= 0.001 else "under 0.01"
        return (
            f"With just these cards, {DOING[rival]} would do better, by {amount} in every 10. "
            f"But the rule is for all such hands, and on the whole {DOING[move]} is right."
        )
    if why.ways:
        return _switch(why, why.ways)
    if why.view.hand.doubled and why.house:
        return _after_a_double(_Chances(why))
    if SURRENDER in (move, rival):
        return _surrender(why, rival if move is SURRENDER else move)
    if not why.house:
        return f"With so few cards left, {DOING[move]} does best."
    hand = _Chances(why)
    return _of_a_variant(hand) or f"{_usual_reason(hand)} {_what_differs(hand)}".strip()


def _usual_reason(hand: "_Chances") -> str:
    why, move, rival = hand.why, hand.why.move, hand.why.rival
    is_finer = why.chart.differs(why.chart.cell(Spot.of(why.view)))
    if move is HIT and (is_finer or why.view.hand.pair) and hand.bonus:
        return _for_a_bonus(hand)
    if rival is SPLIT:
        return _not_split(hand)
    if rival is DOUBLE and move is not SPLIT:
        return _not_double(hand)
    return {STAND: _stand, HIT: _hit, DOUBLE: _double, SPLIT: _split}[move](hand)


def index_reason(index: Index, count: int) -> str:
    """Return a sentence on why an index play is, or is not, right at this `count`."""
    if count >= index.at:
        return _MORE_TENS[index.action]
    return (
        f"At {signed(count)} there are too few tens left for {DOING[index.action]} to pay. "
        f"That takes {signed(index.at)} or more."
    )


def on_average(value: float, bet: float) -> str:
    """Describe a bet's expected result, such as "loses 4.50". `value` is for a bet of 1."""
    amount = exact_money(abs(value) * bet, ",.2f")
    return f"{'wins' if value > 0 else 'loses'} {amount}" if float(value * bet) else "breaks even"


def values_text(values: dict[Action, float], bet: float) -> str:
    """Describe each move's expected result in money, best first.

    For example, "Hitting loses 5.35 of your 10, on average. Standing loses 5.41."
    """
    (best, most), *others = sorted(values.items(), key=lambda item: -item[1])
    on = "on" if most > 0 else "of"
    first = f"{DOING[best]} {on_average(most, bet)}"
    first += f" {on} your {show_money(bet)}, on average." if most else "."
    rest = ", ".join(f"{DOING[move]} {on_average(value, bet)}" for move, value in others)
    return f"{as_sentence(first)} {as_sentence(rest)}." if rest else as_sentence(first)


def a_card(value: int) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def _shown(view: View) -> str:
    """Name what the dealer shows, such as "an 8" or "soft 14"."""
    if not view.exposed:
        return a_card(view.upcard.card_value)
    return column_in_words(column_for(view.rules, house_shown(view)))


class _Chances:
    """The probabilities that the explanation of a move quotes, formatted as text."""

    def __init__(self, why: Why) -> None:
        view = why.view
        self.why = why
        self.score, self.soft = view.hand.total
        self.name = f"soft {self.score}" if self.soft else str(self.score)
        self.upcard = _shown(view)
        self.state = HandState.of(view.rules, view.hand)
        self.pair = view.hand.cards[0].card_value if SPLIT in why.values else 0
        self.house_busts = why.house.get("bust", 0)
        self.is_house_weak = self.house_busts > _OFTEN_BUSTS
        self.is_near_charlie = is_charlie(view.rules, len(view.hand.cards) + 1)
        pips = sum(card.card_value for card in view.hand.cards)
        self.first_to_bust = TWENTY_ONE + 1 - pips
        self.can_bust = self.first_to_bust <= TEN
        self._after = {v: best_score(pips + v, self.soft or v == ACE)[0] for v in VALUES}

    def next_card_makes(self, least: int, most: int = TWENTY_ONE) -> str:
        unseen = self.why.view.unseen
        cards = sum(unseen[v - 1] for v in VALUES if least <= self._after[v] <= most)
        return _per_cent(cards / sum(unseen))

    @property
    def busts(self) -> str:
        return self.next_card_makes(TWENTY_ONE + 1, TWENTY_ONE + TEN)

    @property
    def wins(self) -> str:
        """How often the hand wins if it stands."""
        view, hand, share = self.why.view, self.state, 0.0
        for end, chance in self.why.house.items():
            ending = Ending(int(end)) if end.isdecimal() else _ENDINGS[end]
            if payout(view.rules, hand, ending).bets > 0:
                share += chance
        return _per_cent(share)

    @property
    def bonus(self) -> str:
        """The percentage of unseen cards whose value can complete a bonus, or "" if none can."""
        view, hand = self.why.view, self.state
        values = {
            card.card_value
            for card in one_deck(view.rules)
            if payout(view.rules, hand.taking(view.rules, card), OTHER_BUST).bonus
        }
        cards = sum(view.unseen[value - 1] for value in values)
        return _per_cent(cards / sum(view.unseen)) if cards else ""

    @property
    def house(self) -> str:
        only = "" if self.is_house_weak else "only "
        busts = _per_cent(self.house_busts)
        text = f"With {self.upcard} showing, the dealer busts {only}{busts} of the time"
        return f"{text}, not counting a 22" if "22" in self.why.house else text

    @property
    def what_busts(self) -> str:
        if self.first_to_bust == TEN:
            return "a card worth 10 would bust you"
        return f"any card from {a_card(self.first_to_bust)} up would bust you"


def _of_a_variant(hand: _Chances) -> str:
    """Explain a move that is due to a free bet or to two exposed dealer cards, or return ""."""
    why, rules = hand.why, hand.why.view.rules
    if is_free(rules, hand.state, why.move):
        if why.move is DOUBLE:
            return "The double is free, so it risks nothing more, and a win pays twice as much."
        return "The split is free: the second hand can win, and costs you nothing if it loses."
    if why.rival and is_free(rules, hand.state, why.rival):
        return f"{as_sentence(DOING[why.rival])} is free, but even so {DOING[why.move]} wins more."
    if not hand.state.own_stake:
        return _free_hand(hand)
    if why.view.exposed and max(why.house.values()) > 1 - _TIE and not hand.house_busts > _TIE:
        return _against_a_made_hand(hand)
    return ""


def _free_hand(hand: _Chances) -> str:
    free = "This hand is free, so only a win counts"
    if hand.why.move is DOUBLE:
        return f"{free}. {hand.house}, which is enough to add a bet of your own."
    if hand.why.rival is DOUBLE:
        return f"{free}. A double would put your own money at risk, for just one card."
    stands = f"Standing on {hand.name} wins {hand.wins} of the time against {hand.upcard}"
    often = "more" if hand.why.move is HIT else "less"
    return f"{free}: a push is no better than a loss. {stands}, and hitting wins {often} often."


def _against_a_made_hand(hand: _Chances) -> str:
    house = int(max(hand.why.house, key=lambda end: hand.why.house[end]))
    has = f"The dealer has {house} and takes no card"
    if hand.why.move is STAND:
        stands = "has won already" if hand.score > house else "does best to stand"
        return f"{has}, so your {hand.name} {stands}."
    if hand.why.move is HIT and hand.why.rival is STAND:
        ties = "only pushes" if hand.why.view.rules.ties == "push" else "loses, since it wins ties"
        stands = ties if hand.score == house else "loses for certain"
        beats = hand.next_card_makes(house + 1)
        return f"{has}, so standing on {hand.name} {stands}. One card beats it {beats} of the time."
    if hand.why.move is HIT:
        return f"{has}, so you need {house + 1}. That is too hard to get to stake any more on it."
    return f"{has}, so you need only {house + 1}. That is easy enough to be worth a second bet."


def _what_differs(hand: _Chances) -> str:
    """Return a sentence on how Spanish decks or a dealer's push on 22 changes the move, or ""."""
    why, rules = hand.why, hand.why.view.rules
    is_wary = why.move in (HIT, STAND) and why.rival in (DOUBLE, SPLIT)
    if hand.is_house_weak and (is_wary or (why.move is HIT and hand.can_bust)):
        if rules.house_22_pushes:
            return "Here a dealer 22 only pushes, so the weak upcards are less weak."
        if rules.spanish_decks:
            return "With no 10s in the decks, the dealer busts less often, and so do you."
    if why.move is HIT and why.rival is DOUBLE and rules.spanish_decks and not hand.soft:
        return "With no 10s in the decks, a double less often gets the card that it needs."
    return ""


def _switch(why: Why, ways: dict[Action, list[Hand]]) -> str:
    def played(choice: Action) -> str:
        hands = " and ".join(
            "blackjack" if is_blackjack(why.view.rules, hand) else total(hand)
            for hand in ways[choice]
        )
        value = why.values[choice]
        return f"{hands}, which {on_average(value, 10)} {'on' if value > 0 else 'of'} every 10"

    return f"As they are, you have {played(DECLINE)}. Switched, you have {played(SWITCH)}."


def _stand(hand: _Chances) -> str:
    if hand.can_bust and hand.score < _MADE_HAND:
        if hand.is_house_weak:
            return f"{hand.house}. {as_sentence(hand.what_busts)}, so let the dealer take the risk."
        return (
            f"{hand.house}, so this hand is in trouble either way. But a card would bust you "
            f"{hand.busts} of the time, and standing loses less."
        )
    wins = as_sentence(f"{hand.name} wins {hand.wins} of the time against {hand.upcard}")
    if hand.can_bust:
        return (
            f"{wins}. Another card would bust you {hand.busts} of the time, so keep what you have."
        )
    better = hand.next_card_makes(hand.score + 1)
    return f"{wins}. Only {better} of the cards would raise it, so keep what you have."


def _hit(hand: _Chances) -> str:
    if hand.is_near_charlie:
        safe = f"it busts you {hand.busts} of the time" if hand.can_bust else "none can bust you"
        return f"One more card without a bust wins at once, and {safe}. So take it."
    if hand.can_bust:
        if hand.is_house_weak:
            first = (
                f"Standing on {hand.name} against {hand.upcard} wins only {hand.wins} of the time"
            )
        else:
            first = f"{hand.house}, so standing mostly loses"
        return f"{first}. A card busts you {hand.busts} of the time, but that is the smaller risk."
    free = "No card can bust a soft hand" if hand.soft else "No card can bust you"
    return f"{free}, and standing on {hand.name} wins only {hand.wins} of the time. So take a card."


def _for_a_bonus(hand: _Chances) -> str:
    chance = f"One more card makes a 21 with a bonus {hand.bonus} of the time"
    if hand.why.rival is DOUBLE:
        return f"{chance}, and a doubled hand is paid none. So just hit."
    if hand.why.rival is SPLIT:
        return f"{chance}. That is worth more than two hands would be, so hit."
    risk = f"busts you {hand.busts} of the time" if hand.can_bust else "cannot bust you"
    return f"{chance}, and {risk}. Standing wins only {hand.wins} of the time, so take a card."


def _after_a_double(hand: _Chances) -> str:
    move, rival = hand.why.move, hand.why.rival
    wins = as_sentence(f"{hand.name} wins {hand.wins} of the time against {hand.upcard}")
    if move is DOUBLE:
        risk = f"busts you {hand.busts} of the time" if hand.can_bust else "cannot bust you"
        return f"{wins}. Only doubling again gets you another card, which {risk}."
    if move is SURRENDER:
        return f"{wins}, with the doubled stake at risk. It costs less to give up half of that."
    if rival is SURRENDER:
        return f"{wins}. That does better, on average, than giving up half of the doubled stake."
    return f"{wins}. Another card would cost the whole stake again, and is not worth that."


def _not_double(hand: _Chances) -> str:
    card, freely = "just one card", ""
    if hand.why.view.rules.redoubles:
        card, freely = "the next card", " at no cost"
    twice = f"Doubling would stake twice as much on {card}"
    if hand.can_bust:
        return f"{twice}, and that card would bust you {hand.busts} of the time."
    if hand.why.move is STAND:
        better = hand.next_card_makes(hand.score + 1)
        wins = f"{hand.name} already wins {hand.wins} of the time against {hand.upcard}"
        return f"{as_sentence(wins)}. {twice}, and only {better} of the cards would raise it."
    short = hand.next_card_makes(0, _MADE_HAND - 1)
    return (
        f"{twice}, and {short} of the cards would leave you under {_MADE_HAND}. Against "
        f"{hand.upcard} that is not worth it, so hit, and keep the right to take more{freely}."
    )


def _not_split(hand: _Chances) -> str:
    halves = f"two hands that start from {a_card(hand.pair)}"
    if hand.why.move is STAND:
        kept = f"Standing on {hand.name} wins {hand.wins} of the time against {hand.upcard}"
        return f"{kept}. Splitting would trade that for {halves}, which together are worth less."
    worse = "win less" if hand.why.values[SPLIT] > 0 else "do worse"
    return (
        f"Splitting takes a second bet, and against {hand.upcard} {halves} {worse} than one "
        f"{hand.name}. So keep them together, and {hand.why.move}."
    )


def _double(hand: _Chances) -> str:
    values, rival = hand.why.values, hand.why.rival or HIT
    house = f"with {hand.upcard} showing the dealer busts {_per_cent(hand.house_busts)} of the time"
    strong = hand.next_card_makes(_STRONG_HAND)
    good = f"One card gives you {_STRONG_HAND} or more {strong} of the time"
    if hand.soft:
        good = "No card can bust a soft hand"
    elif hand.why.view.rules.redoubles and hand.score < _REDOUBLED_UNDER:
        good = "A low card would let you double again"
    if hand.soft or hand.is_house_weak:
        good += f", and {house}"
    if values[DOUBLE] <= 0:
        return f"{good}. Even with twice the bet, that loses less than {DOING[rival]}."
    loss = "would win less" if values[rival] > 0 else "would throw that away"
    return f"{good}. You are the favourite, so double the bet: {DOING[rival]} {loss}."


def _split(hand: _Chances) -> str:
    rival = hand.why.rival or STAND
    if hand.pair == ACE:
        tens = _per_cent(hand.why.view.unseen[TEN - 1] / sum(hand.why.view.unseen))
        apart = f"Apart, each makes 21 with its next card {tens} of the time"
        return f"Together, two aces are only 12. {apart}, which beats {DOING[rival]}."
    first = hand.house
    if rival is STAND:
        first = f"Standing on {hand.name} wins only {hand.wins} of the time against {hand.upcard}"
    elif hand.can_bust:
        first = f"One more card would bust you {hand.busts} of the time"
    outcome = "win more" if hand.why.values[SPLIT] > 0 else "lose less"
    return (
        f"{first}. Even with a second bet, two hands that start from {a_card(hand.pair)} "
        f"{outcome} than {DOING[rival]} would."
    )


def _surrender(why: Why, played: Action) -> str:
    value = why.values[played]
    on = f"{DOING[played]} {on_average(value, 10)} {'on' if value > 0 else 'of'} every 10"
    loses = "loses just" if why.move is SURRENDER else "always loses"
    return (
        f"Against {_shown(why.view)}, {on}, on average. "
        f"Giving up {loses} {-10 * why.values[SURRENDER]:.2f}."
    )


def _insurance(why: Why) -> str:
    tens = _per_cent(why.view.unseen[TEN - 1] / sum(why.view.unseen))
    needs = "Insurance pays only if over a third of the unseen cards are worth 10."
    if why.values[INSURE] > 0:
        return f"{needs} Now {tens} are, so it is a good bet."
    return f"{needs} Now {tens} are, so it is a losing bet, whatever you hold."


def _per_cent(share: float) -> str:
    return f"{share:.0%}"
