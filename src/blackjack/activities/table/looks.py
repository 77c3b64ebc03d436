"""The parts of the table's state: what is in sight, and what is asked."""

from concurrent.futures import Future
from typing import TYPE_CHECKING

from blackjack.activities.choices import hand_choices
from blackjack.activities.state import (
    Choice,
    Entry,
    Felt,
    Gauge,
    Notice,
    ShownBox,
    ShownHand,
    State,
    Tone,
)
from blackjack.activities.table.betting import Betting
from blackjack.activities.table.game import Game
from blackjack.activities.table.people import Person
from blackjack.engine.actions import DECLINE, INSURE
from blackjack.engine.deck import cards_in
from blackjack.engine.payout import HALF
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens, in_tokens, show_tokens
from blackjack.wording.figures import house_edge
from blackjack.wording.results import hand_and_total
from blackjack.wording.rules import summary

if TYPE_CHECKING:
    from blackjack.coach.coach import Coach

PRACTICE = "Practice: nothing is saved."
A_COUNT = Entry("Answer", characters="0123456789+-.")


def status(game: Game, whose_turn: Person, *, is_practice: bool) -> tuple[Notice, ...]:
    """Each bankroll, starting with that of the person whose turn it is."""
    parts = []
    for person in sorted(game.people, key=lambda person: person is not whose_turn):
        name = person.player.name if len(game.people) > 1 else "Bankroll"
        text = f"{name} {show_tokens(person.tokens)}"
        if person is whose_turn and (staked := on_the_table(game, person)):
            text += f" ({show_tokens(staked)} on the table)"
        parts.append(Notice(text, Tone.CALL if person is whose_turn else Tone.PLAIN))
    if is_practice:
        parts.append(Notice("Practice" if game.in_round else PRACTICE, Tone.FAINT))
    return tuple(parts)


def about(rules: Rules, coach: "Future[Coach]") -> str:
    parts = list(summary(rules))
    if coach.done():
        parts.append(house_edge(coach.result().value.chart_ev))
    return ", ".join(parts)


def gauge(game: Game) -> Gauge:
    rules, dealt = game.rules, game.dealer.deck.cards_dealt
    if not rules.penetration:
        return Gauge(0, 0, 0, "Shuffled every round")
    if game.dealer.shuffle_due:
        return Gauge(cards_in(rules.decks), rules.cut_card, rules.cut_card, "Shuffle next")
    return Gauge(
        cards_in(rules.decks), dealt, rules.cut_card, f"Cut card in {rules.cut_card - dealt}"
    )


def playing(state: State, game: Game, *, by_name: bool) -> State:
    """The state in a round."""
    narrator, place = game.narrator, game.place_in_play
    person, view = game.person_to_act, game.view
    if not (person and view and place):
        return state._replace(felt=narrator.scene.felt(Notice(), place))
    name = f"{person.player.name}: " if by_name else ""
    prompt = ""
    caption = Notice(f"{name}your move", Tone.CALL) if name else Notice()
    if DECLINE in view.legal_actions:
        offer = "Insurance" if INSURE in view.legal_actions else "Surrender now"
        prompt = f"{offer} for {in_tokens(view.hand.stake * HALF)}?"
        caption = Notice(f"{name}{prompt}", Tone.CALL)
    elif game.has_just_peeked:
        caption = Notice(
            f"The house has no blackjack. {caption.text}".strip(), Tone.CALL if name else Tone.FAINT
        )
    return state._replace(
        felt=narrator.scene.felt(caption, place),
        situation=f"{narrator.whose(place)}: {hand_and_total(view.hand)} against {view.upcard}.",
        prompt=prompt,
        choices=hand_choices(game.rules, view.legal_actions, game.dealer.why_not),
    )


def betting(state: State, bets: Betting, person: Person, game: Game, last: Game) -> State:
    """The state between rounds. The `last` round stays in sight."""
    is_alone = len(game.people) == 1
    name = person.player.name
    verdicts = last.narrator.verdicts()
    if is_alone and len(verdicts) == 1:
        caption = verdicts[0]
    else:
        caption = (
            Notice("Place your bet", Tone.FAINT)
            if is_alone
            else Notice(f"{name}: place your bet", Tone.CALL)
        )
    felt = last.narrator.scene.felt(caption, None) if verdicts else empty_felt(game, caption)
    whose = "Bankroll" if is_alone else f"{name}'s bankroll"
    state = state._replace(felt=felt, situation=f"\n{whose}: {in_tokens(person.tokens)}.")
    if bets.is_broke(person):
        return starting_again(state, person, game)
    return state._replace(prompt="Bet" if is_alone else f"{name}, bet", entry=bets.entry(person))


def starting_again(state: State, person: Person, game: Game) -> State:
    """What someone who cannot bet is asked."""
    fresh = f"{person.fresh_bankroll(game.rules):,}"
    broke = "You are broke." if person.tokens < 1 else "You have less than the least bet."
    return state._replace(
        notices=(*state.notices, Notice(broke, Tone.CALL)),
        prompt=f"{broke} Start again with {fresh}?",
        choices=(
            Choice("yes", f"Start again with {fresh}", "y"),
            Choice("no", "Leave" if len(game.people) == 1 else "Sit out", "n"),
        ),
    )


def checking(state: State, person: Person, game: Game) -> State:
    """The state in which a counter is asked the count. The last round stays in sight."""
    prompt = "Running count" if len(game.people) == 1 else f"{person.player.name}, running count"
    verdicts = " ".join(verdict.text for verdict in game.narrator.verdicts()[:1])
    caption = Notice(f"{verdicts} {prompt}?" if len(game.people) == 1 else f"{prompt}?", Tone.CALL)
    return state._replace(
        felt=game.narrator.scene.felt(caption, None), prompt=prompt, entry=A_COUNT
    )


def results(game: Game) -> list[Notice]:
    """What there is to say of a settled round, beyond a lone person's verdict on the felt."""
    notices = [Notice(reason) for reason in game.narrator.reasons()]
    if len(game.people) > 1:
        nets = [f"{p.person.player.name} {show_tokens(p.net, sign=True)}" for p in game.played]
        notices.append(Notice(f"This round: {', '.join(nets)}."))
    return notices


def resumed(game: Game, here: list[Person]) -> str:
    if game.people == here[:1] and len(here) == 1:
        return f"Your last round is not over. You bet {in_tokens(game.played[0].bet.total)}."
    bets = ", ".join(f"{p.person.player.name} bet {p.bet.total:,}" for p in game.played)
    return f"The last round is not over, and is played out first: {bets}."


def on_the_table(game: Game, person: Person) -> Tokens:
    seat = game.seats.index(person)
    return sum(box.on_the_table for box in game.narrator.scene.boxes if box.owner == seat)


def empty_felt(game: Game, caption: Notice) -> Felt:
    boxes = []
    for seat, person in enumerate(game.seats):
        name = game.dealer.players[seat].name
        if person and len(game.people) == 1:
            name = "You" if len(game.seats) > 1 else ""
        boxes.append(ShownBox((ShownHand(),), name, person is None, seat=seat))
    return Felt(ShownHand(), tuple(boxes), caption=caption)
