"""A Gymnasium environment for blackjack, and a function for a policy's exact expected value.

gymnasium.make("blackjack.env:CasinoBlackjack-v0", rules="standard")
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from operator import index
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from blackjack.analysis.charts.chart import Spot
from blackjack.analysis.counting.systems import as_system
from blackjack.engine.actions import DECLINE, DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.bonuses import read_bonus
from blackjack.engine.box import Box
from blackjack.engine.cards import TEN, cards_text
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.players import House, Player
from blackjack.engine.result_words import hand_and_total
from blackjack.engine.round import Phase, Round
from blackjack.engine.rules import Rules, new_deck, without_stakes
from blackjack.engine.shoe import Shoe
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import IllegalMoveError, InputError, shown, unknown
from blackjack.files.rules import load_rules

try:
    import gymnasium
except ModuleNotFoundError as missing:
    missing.add_note('blackjack.env needs the extra "gym". In a clone: pip install ".[gym]"')
    raise

__all__ = ["CasinoBlackjack", "PolicyScore", "score_policy"]

_Observation = tuple[int, ...]
_Mask = NDArray[np.int8]
_ACTIONS = (STAND, HIT, DOUBLE, SPLIT, SURRENDER)
"""The action space of version 0. It stays as it is, whatever moves the engine gains."""
_WIDEST_COUNT = 40
# The box is given 2 for a bet of 1, because whole tokens are faster than halves.
_BET = 2


class _RenderModeError(InputError, TypeError):
    """An unsupported render mode.

    It is a TypeError because Stable-Baselines3 asks for "rgb_array", and on a TypeError tries again
    with no render mode.
    """


class CasinoBlackjack(gymnasium.Env[_Observation, Any]):
    """A Gymnasium environment for casino blackjack.

    An episode is a round at a bet of 1, and the shoe carries on from one to the next.

    Observation: (score, upcard with the ace as 1, soft, cards held, may split). If the constructor
    is given a counting system as `count`, the true count follows (running count if unbalanced).

    Actions: 0 stand, 1 hit, 2 double, 3 split, 4 surrender. `info["action_mask"]` marks the legal
    ones. An illegal one is played as a stand, and `info["illegal_action"]` says so. Insurance is
    declined. A round with no decision allows only a stand, which collects the round's reward. The
    `info` of an episode's last step also has the dealer's hand.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's)

    def __init__(
        self,
        rules: Rules | str = "standard",
        *,
        count: str | Sequence[float] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise _RenderModeError(f'render_mode is "ansi" or "human", not {shown(render_mode)}.')
        self.render_mode = render_mode
        self._rules = _supported_rules(rules)
        self._system = None if count is None else as_system(count)
        # No tokens change hands, so it plays rounds itself and needs no dealer.
        self._agent = Player("Agent")
        self._house = House("House")
        self._agent.tokens = self._house.tokens = MOST_TOKENS
        self._house.rules = self._rules
        self._shoe: Shoe | None = None
        self._round: Round | None = None
        self._moves: tuple[Action, ...] | None = None
        """What the agent may do, or None when no round is in play."""
        self._may_surrender_early = False
        sizes = [TWENTY_ONE + TEN + 1, TEN + 1, 2, TWENTY_ONE + 2, 2]
        parts: list[Any] = [gymnasium.spaces.Discrete(size) for size in sizes]
        if self._system:
            parts.append(gymnasium.spaces.Discrete(2 * _WIDEST_COUNT + 1, start=-_WIDEST_COUNT))
        self.observation_space = gymnasium.spaces.Tuple(parts)
        self.action_space = gymnasium.spaces.Discrete(len(_ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Deal a round. A seed starts a new shoe. `options["cards"]` sets the first cards dealt."""
        super().reset(seed=seed)
        if seed is not None or not self._shoe:
            self._shoe = self._new_shoe()
        for name, cards in (options or {}).items():
            if name != "cards":
                raise unknown("option", name, ["cards"])
            self._shoe.deck.shuffle()
            self._shoe.deck.stack(cards)
        self._shoe.start_round()
        box = Box(0, self._agent, _BET, ())
        round_ = self._round = Round(self._rules, self._shoe, [box], Hand(), self._house)
        round_.events_carry_hands = False
        round_.deal()
        # Early surrender comes before the peek, so the first action must answer both at once.
        self._may_surrender_early = round_.phase is Phase.EARLY_SURRENDER
        moves = round_.view(box).moves if self._may_surrender_early else _decline_offers(round_)
        self._moves = moves
        return self._observe(round_), {"action_mask": _mask(moves).copy()}

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        round_, moves = self._round, self._moves
        if not round_ or moves is None:
            raise IllegalMoveError("No round is in play. Call reset().")
        move = _as_move(action)
        illegal = move is not STAND and move not in moves
        if self._may_surrender_early and move is not SURRENDER:
            moves = _decline_offers(round_)
        self._may_surrender_early = False
        if moves:
            round_.act(STAND if illegal else move)
            moves = round_.legal_actions()
        self._moves = moves or None
        info: dict[str, Any] = {"action_mask": _mask(moves).copy(), "illegal_action": illegal}
        reward = 0.0
        if not moves:
            round_.play_house()
            (result,) = round_.close()
            reward = float(result.net) / _BET
            info["house_cards"] = cards_text(result.house_cards)
            info["house_score"] = result.house_score
        return self._observe(round_), reward, not moves, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The same as `info["action_mask"]`, as booleans for Stable-Baselines3's MaskablePPO."""
        return _mask(self._moves or ()).astype(bool)

    def render(self) -> Any:
        """The table as text: returned in the mode "ansi", and printed in the mode "human"."""
        if not self._round or not self.render_mode:
            return None
        house = self._round.house
        lines = [
            f"House: ?? {house.cards[1]}" if house.face_down else f"House: {hand_and_total(house)}"
        ]
        lines += [f"Agent: {hand_and_total(hand)}" for hand in self._round.boxes[0].hands]
        for result in self._round.results:
            lines.append(f"Reward: {float(result.net) / _BET:+g}")
        text = "\n".join(lines) + "\n"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def _new_shoe(self) -> Shoe:
        deck = new_deck(self._rules, Random(int(self.np_random.integers(2**63))))
        deck.shuffle()
        return Shoe(deck, self._rules.cut_card)

    def _observe(self, round_: Round) -> _Observation:
        if self.render_mode == "human":
            self.render()
        hand = round_.boxes[0].hand
        score, soft = hand.total
        upcard = round_.house.cards[1].card_value
        seen = _observation(score, soft, len(hand.cards), upcard, self._moves or ())
        if not self._system:
            return seen
        count = self._system.count(round_.unseen_by(self._agent), self._rules)
        return (*seen, max(-_WIDEST_COUNT, min(count, _WIDEST_COUNT)))


@dataclass(frozen=True)
class PolicyScore:
    """A policy's expected value per round from a full shoe, and its `distance` below best play."""

    ev: float
    distance: float


def score_policy(
    policy: Callable[[_Observation, _Mask], SupportsIndex], rules: Rules | str = "standard"
) -> PolicyScore:
    """The exact expected value of a deterministic `policy(observation, action_mask)`.

    The result also has its shortfall from best play. The observations include no card count.
    """
    from blackjack.analysis.charts.best import solve  # stepping needs no solver
    from blackjack.analysis.charts.strategies import policy_value

    def choose(spot: Spot) -> Action:
        seen = _observation(spot.score, spot.soft, spot.cards, spot.upcard, spot.moves)
        move = _as_move(policy(seen, _mask(tuple(spot.moves)).copy()))
        return move if move in spot.moves else STAND

    solution = solve(_supported_rules(rules))
    ev = policy_value(solution.table, choose)
    return PolicyScore(ev, solution.value.player_ev - ev)


def _supported_rules(source: Rules | str) -> Rules:
    """Load the rules. Raise if best play depends on something that the observation lacks."""
    rules = without_stakes(load_rules(source))
    unsupported = {
        "redoubles": rules.redoubles,
        "rescue": rules.rescue,
        "bonuses": any(read_bonus(text).run for text in rules.bonuses),
        "free_splits": rules.free_splits,
        "house_shows": rules.house_shows > 1,
        "switch": rules.switch,
    }
    for key, is_used in unsupported.items():
        if is_used:
            raise InputError(
                f"CasinoBlackjack-v0 cannot follow the rule {key}: "
                "its observation is only of one hand's total and one upcard."
            )
    return rules


def _observation(
    score: int, soft: bool, cards: int, upcard: int, moves: Collection[Action]
) -> _Observation:
    return score, upcard, int(soft), cards, int(SPLIT in moves)


def _decline_offers(round_: Round) -> tuple[Action, ...]:
    legal = round_.legal_actions()
    while DECLINE in legal:
        round_.act(DECLINE)
        legal = round_.legal_actions()
    return legal


def _as_move(action: SupportsIndex) -> Action:
    try:
        number = index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(_ACTIONS):
        raise InputError(f"an action is a whole number from 0 to 4, not {shown(action)}.")
    return _ACTIONS[number]


@cache
def _mask(moves: tuple[Action, ...]) -> _Mask:
    return np.array([move is STAND or move in moves for move in _ACTIONS], np.int8)


gymnasium.register("CasinoBlackjack-v0", entry_point=f"{__name__}:CasinoBlackjack")
