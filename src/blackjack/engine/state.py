"""`HandState`: a summary of a hand, with everything about it that a rule may depend on.

The rules are given a `HandState` and never the cards. So `graph` can list every hand that they
could tell apart, and nothing that a rule depends on is hidden from the solver or the simulator.
"""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from blackjack.engine.bonuses import read_bonus
from blackjack.engine.cards import ACE, SPADES, TEN, Card
from blackjack.engine.hand import ACE_BONUS, TWENTY_ONE, Hand, best_score
from blackjack.engine.rules import Rules

LONGEST = 7
"""A state counts cards up to this number, or up to `house_max_cards` if that is more."""
HIGHEST = TWENTY_ONE + 2
"""Any score over 22 is stored as this."""
MIXED, SUITED, IN_SPADES = "mixed", "suited", "spades"
_FREE_DOUBLES = (9, 10, 11)


class HandState(NamedTuple):
    """An immutable summary of a hand, with only the facts that the rules can depend on.

    - `pair`: the card value, if it is a pair, or else 0.
    - `run`: its card values, such as "68", while they could still make a bonus such as 6-7-8.
    - `suit`: the suit of the cards in `run`, if they share one.
    - `is_added`: whether it is the new hand of a split. This is recorded only at tables where a
      dealer blackjack takes just the original bet.
    - `free`: how much of its stake the house put up (Free Bet), in initial bets.
    - `is_switched`: whether a swap in Blackjack Switch made it a two-card 21 (not a blackjack).
    """

    score: int = 0
    soft: bool = False
    cards: int = 0
    pair: int = 0
    run: str = ""
    suit: str = ""
    from_split: bool = False
    is_split_ace: bool = False
    is_added: bool = False
    doubles: int = 0
    stayed: bool = False
    surrendered: bool = False
    free: int = 0
    is_switched: bool = False

    @classmethod
    def of(cls, rules: Rules, hand: Hand) -> "HandState":
        """Summarise a `Hand`. This is faster than building the same state by `taking` each card."""
        cards, (score, soft) = hand.cards, hand.total
        doubles, is_added = (
            hand.doubled + hand.redoubles,
            hand.is_added and _spares_added_bets(rules),
        )
        if score > TWENTY_ONE:
            return _bust(min(score, HIGHEST), is_added, doubles, hand.free_bets)
        towards = _EMPTY
        for card in cards if rules.bonuses else ():
            towards = towards.taking(rules, card)
        return cls(
            score,
            soft,
            min(len(cards), max(LONGEST, rules.house_max_cards)),
            cards[0].card_value if hand.pair else 0,
            towards.run,
            towards.suit,
            hand.from_split,
            hand.from_split and bool(cards) and cards[0].card_value == ACE,
            is_added,
            doubles,
            hand.stayed,
            hand.surrendered,
            hand.free_bets,
            hand.is_switched and score == TWENTY_ONE and len(cards) == 2 and not hand.from_split,
        )

    @property
    def stake(self) -> int:
        """The stake, as a multiple of the initial bet."""
        return 1 << self.doubles

    @property
    def own_stake(self) -> int:
        """The stake less any free bets, in initial bets: what the player can lose."""
        return self.stake - self.free

    @property
    def towards(self) -> str:
        """The best 6-7-8 or 7-7-7 bonus that a third card could give this two-card hand.

        The answer is "spades", "suited" or "mixed", or "" if the hand can make no such bonus.
        """
        if self.cards != 2 or not self.run:
            return ""
        return {SPADES: IN_SPADES, "": MIXED}.get(self.suit, SUITED)

    def taking(self, rules: Rules, card: Card) -> "HandState":
        """The state after one more card."""
        value = card.card_value
        pips = self.score - ACE_BONUS if self.soft else self.score
        score, soft = best_score(pips + value, self.soft or value == ACE)
        if score > TWENTY_ONE:
            return _bust(min(score, HIGHEST), self.is_added, self.doubles, self.free)
        run = suit = ""
        if rules.bonuses and (self.run or not self.cards):
            run = _run_with(self.run, value, rules.bonuses)
            suit = card.suit if run and (card.suit == self.suit or not self.cards) else ""
        is_counted = self.cards < LONGEST or self.cards < rules.house_max_cards
        # By position, since listing a table's hands comes here thousands of times.
        return HandState(
            score,
            soft,
            self.cards + is_counted,
            value if self.cards == 1 and pips == value else 0,
            run,
            suit,
            self.from_split,
            self.is_split_ace if self.cards else self.from_split and value == ACE,
            self.is_added,
            self.doubles,
            self.stayed,
            self.surrendered,
            self.free,
        )

    def doubled(self, rules: Rules) -> "HandState":
        """The state after a double, before its card is dealt."""
        return self._replace(doubles=self.doubles + 1, free=self.free + doubles_free(rules, self))

    def split(self, rules: Rules) -> tuple["HandState", "HandState"]:
        """The states of a split's two hands before they get any card: (original, new hand)."""
        kept = HandState(from_split=True, is_added=self.is_added, free=self.free)
        free = int(splits_free(rules, self))
        return kept, kept._replace(is_added=_spares_added_bets(rules), free=free)

    def switched(self) -> "HandState":
        """The state of this two-card hand had it been made by a swap in Blackjack Switch."""
        return self._replace(is_switched=self.score == TWENTY_ONE)

    def given_up(self) -> "HandState":
        return self._replace(stayed=True, surrendered=True)


_EMPTY = HandState()


def is_natural(rules: Rules, hand: HandState) -> bool:
    """Whether a hand is a blackjack."""
    is_as_dealt = hand.cards == 2 and not hand.from_split and not hand.is_switched
    return hand.score == TWENTY_ONE and is_as_dealt and rules.naturals


def is_blackjack(rules: Rules, hand: Hand) -> bool:
    """Whether a `Hand` is a blackjack (a natural). The score is checked first, for speed."""
    return hand.score == TWENTY_ONE and is_natural(rules, HandState.of(rules, hand))


def doubles_free(rules: Rules, hand: HandState) -> bool:
    is_first = hand.cards == 2 and not hand.doubles
    return rules.free_doubles and is_first and not hand.soft and hand.score in _FREE_DOUBLES


def splits_free(rules: Rules, hand: HandState) -> bool:
    return rules.free_splits and 0 < hand.pair < TEN


def lies_face_down(rules: Rules, hand: HandState) -> bool:
    """Whether a hand's first two cards are still hidden from the other players."""
    is_turned = hand.score > TWENTY_ONE or hand.doubles or hand.from_split or hand.surrendered
    return rules.face_down and not is_turned and not is_natural(rules, hand)


@cache
def _bust(score: int, is_added: bool, doubles: int, free: int) -> HandState:
    """The state of a bust hand, which keeps only what affects its stake."""
    return HandState(score, cards=LONGEST, is_added=is_added, doubles=doubles, free=free)


def _spares_added_bets(rules: Rules) -> bool:
    return rules.blackjack_takes == "original"


@lru_cache(maxsize=256)
def _run_with(run: str, value: int, bonuses: tuple[str, ...]) -> str:
    longer = "".join(sorted(f"{run}{value}"))
    is_towards = any(Counter(longer) <= Counter(read_bonus(text).run) for text in bonuses)
    return longer if is_towards else ""
