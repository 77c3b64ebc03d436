"""One person's rounds as CSV."""

import csv
import io
import json
import re
from functools import lru_cache

from blackjack.engine.rules import PRESETS, Rules, changes_from
from blackjack.engine.tokens import as_number, read_tokens
from blackjack.training.store.bankroll import bankrolls
from blackjack.training.store.facts import Stamp
from blackjack.training.store.profiles import Profile, find_profile
from blackjack.training.store.values import saved_count, saved_number, saved_rules

_COLUMNS = (
    "round,played_at,rules,bet,hands,house_cards,moves,net,bankroll,expected,mistake_cost,"
    "boxes,side_bets,side_bets_expected"
)
_PLAIN_TEXT = re.compile(r"[0-9A-Za-z][-0-9A-Za-z :|]*|")
"""The characters of cards and moves. Nothing else may reach a spreadsheet."""


def rounds_as_csv(whose: Profile) -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(_COLUMNS.split(","))
    with whose.store.transaction() as sql:
        profile = find_profile(sql, whose.name)
        names = {
            id_: _name(saved_rules(keys)) for id_, keys in sql.execute("SELECT id, keys FROM rules")
        }
        costs = dict(
            sql.execute(
                "SELECT review, total(cost) FROM choices WHERE profile = ? GROUP BY 1", (profile,)
            )
        )
        rounds = sql.execute(
            """SELECT rounds.time, reviews.id, rules_id, bet, hands, house, moves, net, expected,
                boxes, side_bets, side_expected
            FROM rounds LEFT JOIN reviews
                ON (reviews.profile, reviews.time, round) = (rounds.profile, rounds.time, rounds.id)
            WHERE rounds.profile = ? ORDER BY rounds.time, rounds.id""",
            (profile,),
        )
        after_each = (bankroll for bankroll, is_round in bankrolls(sql, profile) if is_round)
        for number, (row, bankroll) in enumerate(zip(rounds, after_each, strict=True), start=1):
            time, review, rules, bet, *played, net, expected, boxes, side, side_expected = row
            is_reviewed = expected is not None
            table.writerow(
                [
                    number,
                    f"{Stamp(time, 0, 0).local_time:%Y-%m-%dT%H:%M:%SZ}",
                    names[rules],
                    saved_count(bet),
                    *map(_text, played),
                    _amount(net),
                    as_number(bankroll),
                    _rounded(expected) if is_reviewed else "",
                    _rounded(costs.get(review, 0.0)) if is_reviewed else "",
                    saved_count(boxes),
                    _amount(side),
                    _rounded(side_expected) if is_reviewed else "",
                ]
            )
    return text.getvalue()


def _text(value: str) -> str:
    if not _PLAIN_TEXT.fullmatch(value):
        raise ValueError(value)
    return value


@lru_cache(maxsize=4096)
def _amount(value: str) -> int | float:
    return as_number(read_tokens(value))


def _rounded(value: object) -> float:
    return round(saved_number(value), 6)


def _name(rules: Rules) -> str:
    """Return the name of the preset with these rules, or else a list of the non-default rules."""
    for name, preset in PRESETS.items():
        if preset == rules:
            return name
    changed = changes_from(rules, Rules())
    return "; ".join(f"{key}={json.dumps(value)}" for key, value in changed.items())
