"""The shared table as one of the people at it sees it."""

from blackjack.activities.moments import Moment
from blackjack.activities.shared.chair import Chair
from blackjack.activities.state import Choice, Felt, Notice, ShownHand, State, Tone
from blackjack.activities.table import looks
from blackjack.activities.table.betting import Betting
from blackjack.activities.table.game import Game
from blackjack.activities.table.people import Person
from blackjack.engine.tokens import in_tokens, show_tokens

SIT_OUT = Choice("out", "Sit out", "o")
DEAL_IN = Choice("in", "Deal me in next round", "enter")
TAKE_BACK = Choice("back", "Change my bet", "x")
TABLE_FULL = "The table is full. You will be seated when a box is free."


def felt_for(person: Person, game: Game, felt: Felt) -> Felt:
    """Their own boxes are "You", and other people's are friends'."""
    if game.people == [person]:
        return felt
    own_seat = game.seats.index(person) if person in game.people else None
    boxes = []
    for box in felt.boxes:
        if box.is_computer:
            boxes.append(box)
        elif box.seat == own_seat:
            boxes.append(box._replace(name="You"))
        else:
            name = box.name if len(game.people) > 1 else game.people[0].player.name
            boxes.append(box._replace(name=name, is_friend=True))
    return felt._replace(boxes=tuple(boxes))


def moments_for(person: Person, game: Game, moments: list[Moment]) -> list[Moment]:
    # A lone player's round is told to them as "you", which would mislead one who has just come.
    is_anothers = len(game.people) == 1 and game.people != [person]
    theirs = []
    for moment in moments:
        if moment.only_for is None:
            felt = moment.felt and felt_for(person, game, moment.felt)
            theirs.append(moment._replace(felt=felt, said=None if is_anothers else moment.said))
        elif moment.only_for == person.name:
            theirs.append(moment._replace(only_for=None))
    return theirs


def status(chair: Chair, seated: list[Chair], game: Game, is_practice: bool) -> tuple[Notice, ...]:
    """Their own bankroll, and then each friend's."""
    person = chair.person
    own = f"Bankroll {show_tokens(person.tokens)}"
    if person in game.people and (staked := looks.on_the_table(game, person)):
        own += f" ({show_tokens(staked)} on the table)"
    parts = [Notice(own, Tone.CALL)]
    if is_practice:
        parts.append(Notice("Practice", Tone.FAINT))
    for other in seated:
        text = f"{other.person.player.name} {show_tokens(other.person.tokens)}"
        if other is not chair and other.is_awaited:
            parts.append(Notice(text))
        elif other is not chair:
            why = "sitting out" if other.is_watching else "away"
            parts.append(Notice(f"{text} ({why})", Tone.FAINT))
    return tuple(parts)


def playing(state: State, chair: Chair, game: Game) -> State:
    person, to_act = chair.person, game.person_to_act
    if to_act is person:
        state = looks.playing(state, game, by_name=False)
        felt = state.felt
        if len(game.people) > 1 and not state.prompt:
            caption = Notice(f"{felt.caption.text} Your move".strip(), Tone.CALL)
            felt = felt._replace(caption=caption)
        return state._replace(felt=felt_for(person, game, felt))
    whose = f"{to_act.player.name}'s move" if to_act else ""
    felt = game.narrator.scene.felt(Notice(whose, Tone.FAINT), game.place_in_play)
    has_bet = any(played.person is person for played in game.played)
    return state._replace(
        felt=felt_for(person, game, felt),
        situation=whose and f"{whose}.",
        choices=(DEAL_IN,) if chair.is_sitting_out and not has_bet else (),
    )


def last_round(person: Person, game: Game, last: Game, call: str) -> Felt:
    """The cards of the `last` round, with how it went for them."""
    if not last.narrator.verdicts():
        return felt_for(person, game, looks.empty_felt(game, Notice(call, Tone.FAINT)))
    verdict = last.narrator.verdict_for(last.seats.index(person)) if person in last.people else None
    felt = last.narrator.scene.felt(verdict or Notice(call, Tone.FAINT), None)
    return felt_for(person, last, felt)


def betting(state: State, chair: Chair, bets: Betting, game: Game, last: Game) -> State:
    person = chair.person
    call = "Bet to be dealt in" if chair.is_sitting_out else "Place your bet"
    state = state._replace(
        felt=last_round(person, game, last, call),
        situation=f"Bankroll: {in_tokens(person.tokens)}.",
    )
    if bets.is_broke(person):
        return looks.starting_again(state, person, game)
    if len(game.people) > 1 and not chair.is_sitting_out:
        state = state._replace(asides=(*state.asides[:-1], SIT_OUT, state.asides[-1]))
    return state._replace(prompt="Bet", entry=bets.entry(person))


def waiting(state: State, person: Person, bets: Betting, game: Game, awaited: list[Chair]) -> State:
    """After their own bet: each bet that is placed so far, in its box."""
    names = ", ".join(chair.person.player.name for chair in awaited)
    felt = looks.empty_felt(game, Notice(f"Waiting for {names}", Tone.FAINT))
    boxes = []
    for seated, box in zip(game.seats, felt.boxes, strict=True):
        bet = bets.bets.get(seated) if seated else None
        boxes += [box._replace(hands=(ShownHand(stake=bet.amount),))] * bet.boxes if bet else [box]
    return state._replace(
        felt=felt_for(person, game, felt._replace(boxes=tuple(boxes))),
        situation=f"{felt.caption.text}.",
        choices=(TAKE_BACK,),
    )
