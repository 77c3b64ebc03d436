"""Play, learn and analyse blackjack. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from blackjack.engine.actions import Action
from blackjack.engine.cards import Card
from blackjack.engine.dealer import Dealer
from blackjack.engine.deck import Deck
from blackjack.engine.events import (
    Acted,
    Dealt,
    Event,
    Peeked,
    Settled,
    Shuffled,
    Switched,
    Turned,
    View,
)
from blackjack.engine.hand import Hand
from blackjack.engine.payout import Outcome
from blackjack.engine.players import House, Player
from blackjack.engine.record import Record
from blackjack.engine.results import HandResult, Result, SideResult
from blackjack.engine.round import Phase
from blackjack.engine.rules import Rules
from blackjack.engine.side_bet_kinds import Deal, DealersHand
from blackjack.engine.side_bets import define_side_bet
from blackjack.errors import (
    BlackjackError,
    IllegalMoveError,
    InputError,
    ShoeTooSmallError,
)
from blackjack.version import __version__

if TYPE_CHECKING:
    from blackjack.analysis.charts.best import TableValue, best_chart, table_value
    from blackjack.analysis.charts.chart import Chart
    from blackjack.analysis.charts.mistakes import Mistake, find_mistakes
    from blackjack.analysis.charts.reading.reader import ChartReading, read_chart
    from blackjack.analysis.counting.deviations import Indices, Play
    from blackjack.analysis.counting.ranking import find_indices
    from blackjack.analysis.planning.comparison import compare
    from blackjack.analysis.planning.comparison_result import ComparedCase, Comparison
    from blackjack.analysis.planning.plan import plan
    from blackjack.analysis.planning.plan_result import Plan, PlannedBet
    from blackjack.analysis.planning.side_result import CountedSideBet, SideCount
    from blackjack.analysis.planning.trip import trip
    from blackjack.analysis.planning.trip_result import Trip
    from blackjack.analysis.simulator.result import CountResult, Outcomes, Simulation
    from blackjack.analysis.simulator.simulation import simulate
    from blackjack.analysis.solver.side_bets import SideBetValue, SideOutcome, side_bet_value
    from blackjack.analysis.solver.values import HandValue, hand_value
    from blackjack.files.rules import load_rules
    from blackjack.training.coach.advice import Advice, advise
    from blackjack.training.coach.charting import chart_of
    from blackjack.training.coach.shark import Shark
    from blackjack.ui.plain.watch import play_blackjack
else:
    # These load on first use, so that a game starts without NumPy.
    _LAZY_NAMES = {
        "files.rules": ("load_rules",),
        "ui.plain.watch": ("play_blackjack",),
        "analysis.simulator.simulation": ("simulate",),
        "analysis.simulator.result": ("CountResult", "Outcomes", "Simulation"),
        "analysis.solver.side_bets": ("SideBetValue", "SideOutcome", "side_bet_value"),
        "analysis.solver.values": ("HandValue", "hand_value"),
        "analysis.charts.best": ("TableValue", "best_chart", "table_value"),
        "analysis.charts.chart": ("Chart",),
        "analysis.counting.deviations": ("Indices", "Play"),
        "analysis.counting.ranking": ("find_indices",),
        "analysis.charts.mistakes": ("Mistake", "find_mistakes"),
        "analysis.charts.reading.reader": ("ChartReading", "read_chart"),
        "training.coach.shark": ("Shark",),
        "training.coach.charting": ("chart_of",),
        "analysis.planning.comparison": ("compare",),
        "analysis.planning.comparison_result": ("ComparedCase", "Comparison"),
        "analysis.planning.plan": ("plan",),
        "analysis.planning.plan_result": ("Plan", "PlannedBet"),
        "analysis.planning.side_result": ("CountedSideBet", "SideCount"),
        "analysis.planning.trip": ("trip",),
        "analysis.planning.trip_result": ("Trip",),
        "training.coach.advice": ("Advice", "advise"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Acted",
    "Action",
    "Advice",
    "BlackjackError",
    "Card",
    "Chart",
    "ChartReading",
    "ComparedCase",
    "Comparison",
    "CountResult",
    "CountedSideBet",
    "Deal",
    "Dealer",
    "DealersHand",
    "Dealt",
    "Deck",
    "Event",
    "Hand",
    "HandResult",
    "HandValue",
    "House",
    "IllegalMoveError",
    "Indices",
    "InputError",
    "Mistake",
    "Outcome",
    "Outcomes",
    "Peeked",
    "Phase",
    "Plan",
    "PlannedBet",
    "Play",
    "Player",
    "Record",
    "Result",
    "Rules",
    "Settled",
    "Shark",
    "ShoeTooSmallError",
    "Shuffled",
    "SideBetValue",
    "SideCount",
    "SideOutcome",
    "SideResult",
    "Simulation",
    "Switched",
    "TableValue",
    "Trip",
    "Turned",
    "View",
    "__version__",
    "advise",
    "best_chart",
    "chart_of",
    "compare",
    "define_side_bet",
    "find_indices",
    "find_mistakes",
    "hand_value",
    "load_rules",
    "plan",
    "play_blackjack",
    "read_chart",
    "side_bet_value",
    "simulate",
    "table_value",
    "trip",
]
