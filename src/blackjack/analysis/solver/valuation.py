"""The expected value (EV) of standing, drawing and surrendering, for many hands at once.

A hand's weighted EV, W, is its EV times the chance of its cards, in one order, and the dealer's
face-up cards. So W already includes each drawn card's chance, and the W of a draw is a plain sum:

    W(stand) = sum over dealer results of pay(result) * chance(cards, face-up cards, result)
    W(hit)   = sum over next cards of W(the move that is played there)

Where the dealer peeks, a round with a dealer's blackjack counts as 0 in all of this, and is added
once by `at_the_peek`. So the odds of the player's draws allow for the dealer having no blackjack.

A weighted EV of NaN means that the shoe can run out before the hand is finished.
"""

from functools import cached_property, lru_cache

import numpy as np

from blackjack.analysis.solver.draws import Halves
from blackjack.analysis.solver.house import house_odds
from blackjack.analysis.solver.sets import DRAWS, STAND, SURRENDER, CardSets, Flags, Floats, Ints
from blackjack.engine.actions import MOVES
from blackjack.engine.cards import TEN, VALUES
from blackjack.engine.columns import Starts
from blackjack.engine.payout import HOUSE_BLACKJACK, OTHER_BUST

TIE = 1e-12
"""Values this close are equal but for rounding."""


class Valuation:
    """The EVs of some hands, each times the probability of its cards and the dealer's upcard(s).

    `shoe` still includes all those cards. An array's last two axes are the hand and the upcard(s).
    Arrays by move cover only unfinished hands, and are 0 where a move is not `legal`.
    """

    def __init__(self, hands: CardSets, shoe: Floats, starts: Starts) -> None:
        graph = hands.graph
        self.hands = hands
        self._needs_house = np.array([node.needs_house for node in graph.hands])
        self._halves, live, self._sets = _sets_of(hands)
        self.house = house_odds(graph, starts, shoe, live)
        self.legal_by_node = _legal_moves(hands, starts)
        self.legal: Flags = self.legal_by_node[:, hands.node[: hands.open]]
        pays = np.array([node.pays for node in graph.hands])
        self._against_bust = pays[:, graph.endings.index(OTHER_BUST)]
        self._against_blackjack = pays[:, graph.endings.index(HOUSE_BLACKJACK)]
        drawn = [graph.endings.index(ending) for ending in self.house.sets.endings]
        self._short_of_bust = pays[:, drawn] - self._against_bust[:, None]
        self.peeked: Flags = np.array([graph.peeked[start] for start in starts])

        self.chance, self.blackjack = self.house.shown(self._halves)
        every_hand = np.arange(len(hands))
        self.standing = self._settled(
            every_hand, hands.node, self.chance, self.blackjack, 0 * every_hand
        )
        self._stuck = self._mark_where_cards_run_out()
        self._surrendering = self._weighted_surrender()

    def settled(self, hands: Ints, nodes: Ints, ways: Ints) -> Floats:
        """The probability-weighted EV of finished split hands, by [position in `hands`, upcard(s)].
        `hands[i]` is paid as the `Graph` node `nodes[i]`. `ways[i]`, a number from
        `HouseOdds.ways`, says what is known of the cards in its split's other hands."""
        for_start, for_blackjack = self.house.beside(self._halves, hands, ways)
        chance = self.chance.take(hands, axis=0) * for_start
        blackjack = self.blackjack.take(hands, axis=0) * for_blackjack
        return self._settled(hands, nodes, chance, blackjack, ways)

    def at_the_peek(self, hands: Ints) -> Floats:
        """The probability-weighted EV of two-card `hands` from rounds where the dealer peeks and
        has blackjack. Indexed [position in `hands`, dealer's upcard(s)]."""
        pays = self._against_blackjack[self.hands.node[hands], None]
        return np.asarray(self.peeked * pays * self.blackjack[hands])

    def weighted_evs(self, moves: Ints | None = None) -> Floats:
        """The probability-weighted EV of each move, by [move, unfinished hand, upcard(s)]. Later
        decisions follow `moves`, or by default the best play. Splits are left as 0."""
        hands = self.hands
        weighted = np.zeros(self.legal.shape)
        weighted[STAND] = self.standing[: hands.open]
        weighted[SURRENDER] = self._surrendering
        played = self.standing.copy()
        for level in reversed(hands.levels):
            for move in DRAWS:
                if self.legal[move, level].any():
                    onward = played.take(hands.after[move][level], axis=0)
                    drawn = (hands.shares[level, None] @ onward)[:, 0] + self._stuck[level]
                    weighted[move, level] = np.where(self.legal[move, level], drawn, 0)
            if moves is None:
                played[level] = np.where(self._unsplit[:, level], weighted[:, level], -np.inf).max(
                    0
                )
            else:
                played[level] = np.take_along_axis(weighted[:, level], moves[None, level], 0)[0]
        return weighted

    @cached_property
    def best(self) -> Floats:
        return self.weighted_evs()

    @cached_property
    def best_moves(self) -> Ints:
        """The best non-split move, by [unfinished hand, upcard(s)]. A tie goes to the first."""
        weighted = np.where(self._unsplit, np.nan_to_num(self.best, nan=np.inf), -np.inf)
        is_best = weighted >= weighted.max(axis=0) - TIE * self.chance[: self.hands.open]
        return np.asarray(is_best.argmax(axis=0))

    @cached_property
    def surrendered(self) -> Ints:
        """For each hand state (`Graph` node), the index of its state after a surrender, or 0."""
        return np.array([node.surrender[0] if node.surrender else 0 for node in self.hands.nodes])

    @cached_property
    def _unsplit(self) -> Flags:
        return self.legal & np.isin(range(len(MOVES)), (STAND, *DRAWS, SURRENDER))[:, None, None]

    def _settled(
        self, hands: Ints, nodes: Ints, chance: Floats, blackjack: Floats, ways: Ints
    ) -> Floats:
        """The probability-weighted EV of finished `hands`, by [position in `hands`, upcard(s)]. It
        is computed as if the dealer always busts, then corrected for each other result."""
        weighted = self._against_bust[nodes, None] * (chance - blackjack)
        if not self.peeked.all():
            weighted += self._against_blackjack[nodes, None] * blackjack * ~self.peeked
        live = np.flatnonzero(self._needs_house[nodes])
        sets, ways = self._sets[hands[live]], ways[live]
        drawn = np.zeros((len(live), weighted.shape[1]))
        for ending, change in enumerate(self._short_of_bust[nodes[live]].T):
            rows = np.flatnonzero(change)
            changed = change[rows, None] * self.house.drawn(sets[rows], ways[rows], ending)
            drawn[rows] = drawn.take(rows, axis=0) + changed
        weighted[live] += drawn
        return np.asarray(weighted)

    def _weighted_surrender(self) -> Floats:
        """The probability-weighted EV of surrender, by [unfinished hand, dealer's upcard(s)]. Early
        surrender includes what it saves against a dealer blackjack."""
        weighted = np.zeros(self.legal.shape[1:])
        hands = np.flatnonzero(self.legal[SURRENDER].any(axis=1))
        nodes, blackjack = self.surrendered[self.hands.node[hands]], self.blackjack[hands]
        weighted[hands] = self._settled(hands, nodes, self.chance[hands], blackjack, 0 * hands)
        weighted[hands] += self._against_blackjack[nodes, None] * blackjack * self.peeked
        weighted[hands] -= self.at_the_peek(hands)
        return np.asarray(weighted * self.legal[SURRENDER])

    def _mark_where_cards_run_out(self) -> Floats:
        """Set the EV of standing to NaN where the dealer can run out of cards. Return an array to
        add to a draw's EV, by [unfinished hand, upcard(s)]: NaN if no card is left, or else 0."""
        hands, house = self.hands, self.house
        stuck = np.zeros(self.legal.shape[1:])
        if house.shoe @ VALUES > 3 * OTHER_BUST.score + TEN:
            return stuck
        # The dealer has two cards. One that is face down is unseen, but is not there to be drawn.
        to_draw = np.tile(house.shoe.sum() - hands.size[:, None] - 2, len(house.sets.starts))
        is_played = self.chance - self.peeked * self.blackjack > TIE * self.chance
        house_is_stuck = house.sets.runs_out(house.shoe - hands.held)
        self.standing[house_is_stuck & is_played & self._needs_house[hands.node, None]] = np.nan
        self.standing[to_draw < 0] = 0
        stuck[(is_played & (to_draw == 0))[: hands.open]] = np.nan
        return stuck


@lru_cache(maxsize=2)
def _sets_of(hands: CardSets) -> tuple[Halves, Ints, Ints]:
    """The hands' cards in three forms, for computing the dealer's probabilities.

    The tuple is (all hands' card counts; the distinct sets of cards, packed into integers, that the
    dealer must draw against; each hand's index among those sets).
    """
    needs_house = np.array([node.needs_house for node in hands.nodes])[hands.node]
    live, places = np.unique(hands.cards[needs_house], return_inverse=True)
    sets = np.zeros(len(hands), int)
    sets[needs_house] = places
    return Halves(hands.held), live, sets


def _legal_moves(hands: CardSets, starts: Starts) -> Flags:
    """Whether a move is legal, indexed [move, hand state in `hands.nodes`, dealer's upcard(s)]."""
    legal = np.zeros((len(MOVES), len(hands.nodes), len(starts)), bool)
    for number, node in enumerate(hands.nodes):
        for move in node.moves:
            legal[MOVES.index(move), number] = True
        for upcard, move in node.barred:
            legal[MOVES.index(move), number] &= [start[-1] != upcard for start in starts]
    return legal
