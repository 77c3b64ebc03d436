"""Reports on side bets: their odds, effects of removal and value by count."""

from collections.abc import Iterator, Sequence

from blackjack.analysis.charts.words import house_edge
from blackjack.analysis.counting.systems import System, signed, tags_text
from blackjack.analysis.planning.side_result import CountedSideBet, what_it_wins, when_to_make
from blackjack.analysis.solver.side_bets import SideBetValue
from blackjack.engine.cards import Card, cards_text
from blackjack.engine.pay_tables import pay_text
from blackjack.engine.rule_words import phrase
from blackjack.engine.rules import Rules
from blackjack.engine.seats import side_bet_of
from blackjack.engine.side_bet_kinds import KINDS
from blackjack.engine.side_bets import LOSS
from blackjack.engine.tokens import show_tokens
from blackjack.program import command
from blackjack.report.figures import as_sentence, counted, percent
from blackjack.report.parts import Bars, Part, Table

_DECIMALS = 3
_RAREST_COUNT = 2e-4


def listing(values: Sequence[SideBetValue], rules: Rules, seen: int) -> Iterator[Part]:
    yield f"Side bets from {_shoe(rules, seen)}."
    rows = []
    for value in values:
        bet = side_bet_of(rules, value.name)
        pays = ", ".join(map(pay_text, bet.pays))
        rows.append([bet.name, pays, percent(-value.ev, sign=False), f"{value.sd:.2f}"])
    yield Table(["Side bet", "Pays, to 1", ">House edge", ">Deviation"], rows)
    valued = {side_bet_of(rules, value.name).name for value in values}
    if lacking := [kind.title for name, kind in KINDS.items() if name not in valued]:
        yield f"At this shoe, give the casino's own pays for {' and '.join(lacking)}."
    yield f"For one in full: {command('side-bet NAME')}. Below zero, the edge is the player's."


def report(value: SideBetValue, rules: Rules, seen: int) -> Iterator[Part]:
    bet = side_bet_of(rules, value.name)
    yield f"{bet.title}, from {_shoe(rules, seen)}. {bet.kind.about}."
    rows = []
    for outcome in value.outcomes:
        pays = "" if outcome.name == LOSS else f"{show_tokens(outcome.pays)}:1"
        one_in = f"{1 / outcome.chance:,.1f}" if outcome.chance else "never"
        chance = percent(outcome.chance, 4, sign=False)
        rows.append([outcome.name, pays, chance, one_in, percent(outcome.chance * outcome.pays)])
    yield Table(["Outcome", ">Pays", ">Chance", ">One in", ">Returns"], rows)
    yield f"{as_sentence(house_edge(value.ev))}. Standard deviation {value.sd:.2f} stakes."
    if value.removal:
        yield _removal(value.removal)
        yield "That is what taking out one more such card adds to the player's side of the edge."


def by_the_count(bet: CountedSideBet, rules: Rules, system: System) -> Iterator[Part]:
    shoe = f"{phrase(rules, 'decks')}, {phrase(rules, 'penetration')}"
    yield f"{bet.name}, from {shoe}.\n{tags_text(system, rules)}."
    yield f"{when_to_make(bet)}\n{what_it_wins(bet)}"
    common = [at for at in bet.by_count if at.frequency >= _RAREST_COUNT]
    if len(common) > 1:
        title = f"Its value at each {system.count_name(rules)}"
        counts = [at.count for at in common]
        yield Bars(title, counts, [100 * at.ev for at in common], list(map(signed, counts)), "%")


def _shoe(rules: Rules, seen: int) -> str:
    decks = phrase(rules, "decks")
    return f"{decks} less {counted(seen, 'card')}" if seen else decks


def _removal(effects: dict[str, float]) -> Part:
    """A table of the effects of removal by rank, and by suit too where that matters."""
    suits = Card.valid_suits()
    rows = {}
    for rank in Card.valid_ranks():
        by_suit = [effects.get(cards_text([Card(suit, rank)])) for suit in suits]
        rows[rank] = [
            "gone" if effect is None else percent(effect, _DECIMALS) for effect in by_suit
        ]
    if any(len(set(row)) > 1 for row in rows.values()):
        heads = ["Card", *(f">{suit}" for suit in suits)]
        return Table(heads, [[rank, *row] for rank, row in rows.items()])
    return Table(["Card", ">Effect"], [[rank, row[0]] for rank, row in rows.items()])
