"""A record of a round, from which it can be resumed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from blackjack.engine.actions import Action
from blackjack.engine.cards import Card, cards_text
from blackjack.engine.rules import Rules
from blackjack.engine.seats import Wager
from blackjack.engine.tokens import read_tokens
from blackjack.errors import InputError, expect, whole

_read_card = lru_cache(maxsize=52)(Card.parse)  # a shoe has each card several times


@dataclass(frozen=True)
class Record:
    """A saved round, to be replayed. It holds the shoe's order, so never show it to a player."""

    rules: Rules
    wagers: Sequence[Wager]
    shoe: Sequence[Card]
    """The order of the shoe, from the round's first card on."""
    discards: Sequence[Card]
    ran_out: bool
    moves: Sequence[Action]

    def to_json(self) -> str:
        import json  # here, since it would slow the start of every quick round

        return json.dumps(
            {
                "rules": asdict(self.rules),
                "wagers": [_as_json(wager) for wager in self.wagers],
                "shoe": cards_text(self.shoe),
                "discards": cards_text(self.discards),
                "ran_out": self.ran_out,
                "moves": self.moves,
            }
        )

    @classmethod
    def from_json(cls, text: str) -> "Record":
        import json

        try:
            keys = json.loads(text)
            return cls(
                rules=Rules().replace(**keys["rules"]),
                wagers=tuple(_from_json(wager) for wager in keys["wagers"]),
                shoe=tuple(map(_read_card, keys["shoe"].split())),
                discards=tuple(map(_read_card, keys["discards"].split())),
                ran_out=expect(keys["ran_out"], bool, "ran_out"),
                moves=tuple(Action(move) for move in keys["moves"]),
            )
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise InputError("this is not the record of a round.") from None


def _as_json(wager: Wager) -> dict[str, object]:
    return {"seat": wager.seat, "bet": str(wager.bet), "side": [str(s) for s in wager.side]}


def _from_json(keys: dict[str, Any]) -> Wager:
    side = tuple(read_tokens(stake) for stake in keys["side"])
    return Wager(whole(keys["seat"], "a seat", 0), read_tokens(keys["bet"]), side)
