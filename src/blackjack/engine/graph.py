"""A state graph of every hand under given rules: its moves, where they lead, and its payouts.

The solver, the charts and the simulator read this, and ask the rules nothing else about a hand. It
is built by dealing every card to every `HandState`, and then merging the equivalent states.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from blackjack.engine.actions import (
    DOUBLE,
    HIT,
    MOVES,
    SPLIT,
    SURRENDER,
    Action,
    house_peeks,
    refusals,
    refusals_against,
    why_not_split,
)
from blackjack.engine.cards import VALUES, Card
from blackjack.engine.columns import starts_of
from blackjack.engine.payout import (
    BUST_WITH_22,
    HOUSE_BLACKJACK,
    OTHER_BUST,
    Ending,
    needs_the_house,
    payout,
)
from blackjack.engine.rules import Rules, house_hits, one_deck
from blackjack.engine.state import LONGEST, HandState, lies_face_down

_NumberOf = Callable[[HandState], int]
_LINKS = ("hit", "double", "surrender", "split", "switched")


class Node(NamedTuple):
    """A node of the hand `Graph`: all hands that play and are paid alike. `state` is one of them.

    - `moves`: the legal moves if the box holds no other hand. A finished hand has none, and a hand
      of under two cards can only hit.
    - `hit`, `double`: the index of the next node, for each card in `Graph.cards`.
    - `surrender`: the index of the node after a surrender.
    - `switched`: the index of the node for the same cards after a swap in Blackjack Switch.
    - `split`: the indices of the two empty hands that each take one card of the pair.
    - `most_hands`: the number of hands in the box at which splitting stops.
    - `barred`: each (upcard, move) that is illegal.
    - `pays`: the net win on standing, in initial bets, for each dealer result in `Graph.endings`.
    """

    state: HandState
    moves: tuple[Action, ...] = ()
    hit: tuple[int, ...] = ()
    double: tuple[int, ...] = ()
    surrender: tuple[int, ...] = ()
    split: tuple[int, ...] = ()
    switched: tuple[int, ...] = ()
    most_hands: int = 0
    barred: tuple[tuple[int, Action], ...] = ()
    pays: tuple[float, ...] = ()
    needs_house: bool = False
    is_face_down: bool = False
    ending: Ending | None = None
    """The dealer's result, if the dealer can end on this node."""

    def moves_against(self, upcard: int, hands: int = 1) -> tuple[Action, ...]:
        """The legal moves against an upcard, when the box holds `hands` hands."""
        if not (self.barred or self.split):
            return self.moves
        barred = [move for against, move in self.barred if against == upcard]
        if hands >= self.most_hands:
            barred.append(SPLIT)
        return tuple(move for move in self.moves if move not in barred)


class Graph:
    """The state graph of all player and dealer hands under some rules, linked by cards and moves.

    - `hands`, `house`: the player's nodes and the dealer's. Node 0 of each is an empty hand.
    - `numbers`: the index in `hands` of each `HandState`.
    - `cards`, `copies`: one card of each kind that the rules tell apart, and how many a deck has.
    - `starts`: the dealer's possible face-up cards, as tuples of values.
    - `endings`: the dealer's possible results. 22 is listed only if it pays unlike other busts.

    The constructor's `also` is a player's hand to include even if the rules never lead to it. Its
    `may_run_out` allows for the shoe running out, so that the dealer may end on any total.
    """

    def __init__(
        self, rules: Rules, *, also: HandState | None = None, may_run_out: bool = False
    ) -> None:
        self.rules = rules
        self._may_run_out = may_run_out
        kinds: dict[HandState, list[Card]] = {}
        for card in sorted(one_deck(rules), key=lambda card: card.card_value):
            kinds.setdefault(HandState().taking(rules, card), []).append(card)
        self.cards = [alike[0] for alike in kinds.values()]
        self.copies = [len(alike) for alike in kinds.values()]
        self.starts = starts_of(rules)
        self.peeked = {
            start: len(start) > 1 or house_peeks(rules, start[0]) for start in self.starts
        }
        """For each of `starts`, whether a dealer blackjack would end the round at once."""

        house = _explore(self._house_node, None)
        endings = {node.ending for node in house if node.ending}
        self.endings = sorted(endings | {BUST_WITH_22, OTHER_BUST, HOUSE_BLACKJACK})
        hands = _explore(self._player_node, also)
        if self._pays_22_as_any_bust(hands):
            hands, house = self._without_22(hands, house)

        self.house, _ = _merge(house, lambda _state: None)
        self.hands, self.numbers = _merge(hands, _by_total)
        self.depends_on_size = self._depends_on_size()
        """Whether the play of a hand of three or more cards can depend on how many it has."""
        if self.depends_on_size:
            self.hands, self.numbers = _merge(hands, _by_total_and_size)

    def kind_with(self, value: int) -> int:
        """The index in `self.cards`, the distinct cards, of the first that has this card value."""
        return [card.card_value for card in self.cards].index(value)

    def house_node(self, values: Sequence[int]) -> int:
        node = 0
        for value in values:
            node = self.house[node].hit[self.kind_with(value)]
        return node

    def _house_node(self, state: HandState, number: _NumberOf) -> Node:
        ending = Ending.of(self.rules, state)
        if state.cards >= 2 and not house_hits(self.rules, state.score, state.soft, state.cards):
            return Node(state, ending=ending)
        hit = self._draws(state, number)
        return Node(state, (HIT,), hit, ending=ending if self._may_run_out else None)

    def _player_node(self, state: HandState, number: _NumberOf) -> Node:
        rules = self.rules
        needs_house = needs_the_house(rules, state)
        may_switch = rules.switch and state.cards == 2 and not state.from_split
        node = Node(
            state,
            switched=(number(state.switched()),) if may_switch else (),
            pays=self._pays(state, needs_house),
            needs_house=needs_house,
            is_face_down=lies_face_down(rules, state),
        )
        if state.cards < 2:
            return node._replace(moves=(HIT,), hit=self._draws(state, number))
        refused = refusals(rules, state, None)
        if len(refused) == len(MOVES):
            return node

        moves = tuple(move for move in MOVES if move not in refused)
        most_hands = 0
        while SPLIT in moves and not why_not_split(rules, state, most_hands):
            most_hands += 1
        barred = [(up, move) for up in VALUES for move in refusals_against(rules, state, up)]
        return node._replace(
            moves=moves,
            hit=self._draws(state, number) if HIT in moves else (),
            double=self._draws(state.doubled(rules), number) if DOUBLE in moves else (),
            surrender=(number(state.given_up()),) if SURRENDER in moves else (),
            split=tuple(map(number, state.split(rules))) if SPLIT in moves else (),
            most_hands=most_hands,
            barred=tuple((upcard, move) for upcard, move in barred if move in moves),
        )

    def _pays(self, state: HandState, needs_house: bool) -> tuple[float, ...]:
        if needs_house:
            return tuple([float(payout(self.rules, state, end).bets) for end in self.endings])
        rest, blackjack = (payout(self.rules, state, end) for end in (OTHER_BUST, HOUSE_BLACKJACK))
        return tuple([float((blackjack if end.blackjack else rest).bets) for end in self.endings])

    def _draws(self, state: HandState, number: _NumberOf) -> tuple[int, ...]:
        return tuple([number(state.taking(self.rules, card)) for card in self.cards])

    def _pays_22_as_any_bust(self, hands: list[Node]) -> bool:
        just_22, other = self.endings.index(BUST_WITH_22), self.endings.index(OTHER_BUST)
        return all(node.pays[just_22] == node.pays[other] for node in hands)

    def _without_22(self, hands: list[Node], house: list[Node]) -> tuple[list[Node], list[Node]]:
        at = self.endings.index(BUST_WITH_22)
        del self.endings[at]
        hands = [node._replace(pays=node.pays[:at] + node.pays[at + 1 :]) for node in hands]
        house = [n._replace(ending=OTHER_BUST) if n.ending == BUST_WITH_22 else n for n in house]
        return hands, house

    def _depends_on_size(self) -> bool:
        node_for_any_size: dict[HandState, int] = {}
        for state, number in self.numbers.items():
            is_asked = state.cards > 2 and not state.doubles and self.hands[number].moves
            if is_asked and node_for_any_size.setdefault(state._replace(cards=0), number) != number:
                return True
        return False


@lru_cache(maxsize=8)
def graph_of(rules: Rules) -> Graph:
    return Graph(rules)


def _explore(
    describe: Callable[[HandState, _NumberOf], Node], also: HandState | None
) -> list[Node]:
    """Search breadth first from the empty hand, and return a node for each state reached.

    `describe` makes a state's node. It is given a function that numbers states and queues new ones.
    """
    states = [HandState()]
    numbers = {HandState(): 0}

    def number(state: HandState) -> int:
        found = numbers.get(state)
        if found is None:
            found = numbers[state] = len(states)
            states.append(state)
        return found

    if also:
        number(also)
    return [describe(state, number) for state in states]  # the list grows as it is walked


def _by_total(state: HandState) -> Hashable:
    return state.score, state.soft, min(state.cards, 3), state.doubles > 0, state.towards


def _by_total_and_size(state: HandState) -> Hashable:
    return _by_total(state), 0 if state.doubles else min(state.cards, LONGEST)


def _merge(
    nodes: Sequence[Node], row: Callable[[HandState], Hashable]
) -> tuple[list[Node], dict[HandState, int]]:
    """Merge equivalent nodes. Return the new nodes, and the index among them of each state.

    This is Moore's algorithm for minimising an automaton: group the nodes by their own fields, then
    split each group by where its members lead, until no group splits. `row` gives a hand's strategy
    chart row. Hands with a choice are never merged across rows, since people look them up by row.
    """
    groups = _numbered([_merge_key(node, row) for node in nodes])
    leads_to = [
        node.hit + node.double + node.surrender + node.split + node.switched for node in nodes
    ]
    while True:
        successors = [tuple(map(groups.__getitem__, targets)) for targets in leads_to]
        refined = _numbered(list(zip(groups, successors, strict=True)))
        if refined == groups:
            break
        groups = refined

    merged: list[Node] = []
    for node, group in zip(nodes, groups, strict=True):
        if group == len(merged):
            links = {name: tuple(groups[to] for to in getattr(node, name)) for name in _LINKS}
            merged.append(node._replace(**links))  # type: ignore[arg-type]
    return merged, {node.state: group for node, group in zip(nodes, groups, strict=True)}


def _merge_key(node: Node, row: Callable[[HandState], Hashable]) -> Hashable:
    place = row(node.state) if node.moves else None
    paid = node.pays, node.needs_house, node.ending
    return place, node.moves, node.most_hands, node.barred, paid, node.is_face_down


def _numbered(keys: Sequence[Hashable]) -> list[int]:
    """Number the keys in order of first appearance. Equal keys get the same number."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
