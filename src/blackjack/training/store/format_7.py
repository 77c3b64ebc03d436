"""Migrates a progress file to format 7, whose rows have ids that let two files be merged.

An old row's id is a hash of its content and the previous row's id. So two copies of one old file
get the same ids for the history that they share, and different ids after they diverge.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from blackjack.training.store.facts import as_time, id_of

_STAMP = "profile INTEGER NOT NULL, time INTEGER NOT NULL, id INTEGER NOT NULL, utc_offset INTEGER"
_FACTS = {
    "rounds": """deal INTEGER NOT NULL, rules_id INTEGER NOT NULL, bet INTEGER NOT NULL,
        boxes INTEGER NOT NULL, hands TEXT NOT NULL, house TEXT NOT NULL, moves TEXT NOT NULL,
        side_bets TEXT NOT NULL, net TEXT NOT NULL""",
    "ungraded": """seat INTEGER NOT NULL, tokens TEXT NOT NULL, record TEXT NOT NULL,
        unchosen TEXT NOT NULL""",
    "reviews": "round INTEGER NOT NULL, expected REAL NOT NULL, side_expected REAL NOT NULL",
    "choices": """review INTEGER, game TEXT NOT NULL, kind TEXT NOT NULL, hand INTEGER NOT NULL,
        upcard INTEGER NOT NULL, taken TEXT NOT NULL, better TEXT, cost REAL NOT NULL,
        tests_chart INTEGER NOT NULL""",
    "top_ups": "amount TEXT NOT NULL",
    "lessons": "name TEXT NOT NULL, asked INTEGER, missed INTEGER",
    "exercises": """kind TEXT NOT NULL, is_right INTEGER NOT NULL, seconds REAL, subject TEXT,
        details TEXT""",
    "exams": """attempt INTEGER NOT NULL, asked INTEGER NOT NULL, missed INTEGER NOT NULL,
        cost REAL NOT NULL, chart_ev REAL NOT NULL, bet INTEGER NOT NULL, study TEXT, least REAL,
        most REAL, has_gap INTEGER NOT NULL, game TEXT NOT NULL, topic TEXT""",
    "checkouts": "attempt INTEGER NOT NULL, details TEXT NOT NULL",
    "open_attempts": """attempt INTEGER NOT NULL, kind TEXT NOT NULL, answers INTEGER NOT NULL,
        details TEXT NOT NULL""",
    "days": "day TEXT NOT NULL",
    "sessions": """session INTEGER NOT NULL, date TEXT, hours REAL NOT NULL, net REAL NOT NULL,
        casino TEXT NOT NULL, note TEXT NOT NULL, game TEXT NOT NULL, win_per_hour REAL NOT NULL,
        sd_per_hour REAL NOT NULL""",
    "removals": "removed INTEGER NOT NULL",
    "settings": "name TEXT NOT NULL, value TEXT NOT NULL",
}
_OTHERS = {
    "profiles": """id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
        shown_name TEXT, is_friend INTEGER NOT NULL DEFAULT 0,
        first_bankroll TEXT NOT NULL DEFAULT '100', bankroll TEXT NOT NULL DEFAULT '100',
        last_bet TEXT, sitting TEXT, is_chosen INTEGER NOT NULL DEFAULT 0""",
    "open_rounds": """deal INTEGER PRIMARY KEY, time INTEGER NOT NULL, seats TEXT NOT NULL,
        tokens TEXT NOT NULL, record TEXT NOT NULL, unchosen TEXT NOT NULL""",
}
_CONVERTED = (*_OTHERS, "rounds", "choices", "top_ups", "lessons", "exercises", "exams", "sessions")
_DROPPED = ("recall", "nets", "numbering", "tallies", "skills")
_TRIGGERS = ("round_added", "round_reviewed", "choice_added", "exercise_added")
_APART_FROM_THE_GAME = ("others", "buy_in", "pace", "judge")
_OLD_SPEED, _OLD_DECKS = 100, 6
_OLD_PAYS = {
    "perfect-pairs": "perfect-pairs:25,12,6",
    "lucky-lucky": "lucky-lucky:200,100,50,30,15,3,2,2",
    "match-the-dealer": "match-the-dealer:11,4",
}
_BETWEEN_ROUNDS = 1000
"""Microseconds. Old rounds have only their second, and this keeps those of one second in order."""

_Row = tuple[Any, ...]


class _Round(NamedTuple):
    time: int = 0
    id: int = 0


def format_7(sql: sqlite3.Connection) -> None:
    for trigger in _TRIGGERS:
        sql.execute(f"DROP TRIGGER IF EXISTS {trigger}")
    for name in _CONVERTED:
        sql.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    for name, columns in _OTHERS.items():
        sql.execute(f"CREATE TABLE {name} ({columns})")
    for name, columns in _FACTS.items():
        key = "profile, game, time, id" if name == "choices" else "profile, time, id"
        sql.execute(f"CREATE TABLE {name} ({_STAMP}, {columns}, PRIMARY KEY ({key})) WITHOUT ROWID")
    sql.execute("CREATE INDEX exercises_of_a_kind ON exercises (profile, kind, time)")
    sql.execute(
        """INSERT INTO profiles
        SELECT id, key, name, shown_name, is_friend, first_bankroll, bankroll, last_bet, NULL, 0
        FROM old_profiles"""
    )
    for (profile,) in sql.execute("SELECT id FROM profiles").fetchall():
        _Conversion(sql, profile).run()
    _convert_open_rounds(sql)
    for name in (*(f"old_{name}" for name in _CONVERTED), *_DROPPED):
        sql.execute(f"DROP TABLE IF EXISTS {name}")


class _Conversion:
    """Migrates one profile's rows to format 7. Undated rows get stable times in their old order."""

    def __init__(self, sql: sqlite3.Connection, profile: int) -> None:
        self._sql = sql
        self._profile = profile
        self._rounds: dict[int, _Round] = {}
        """Each migrated round's time and id, by its old row number."""

    def run(self) -> None:
        self._insert("rounds", self._played())
        self._insert("reviews", self._reviews())
        self._insert("choices", self._choices())
        self._insert("top_ups", self._top_ups())
        lessons = self._old("lessons", "name")
        self._insert("lessons", ((0, id_of(name), name, None, None) for (name,) in lessons))
        exercises = self._old("exercises", "kind, is_right, seconds, subject, NULL")
        self._insert("exercises", _chained(exercises))
        exams = self._old(
            "exams", "asked, missed, cost, chart_ev, bet, study, least, most, has_gap, game, topic"
        )
        self._insert("exams", ((time, id_, id_, *exam) for time, id_, *exam in _chained(exams)))
        self._insert("sessions", self._sessions())
        self._insert("settings", self._settings())
        self._insert("open_attempts", self._open_exam())

    def _old(self, table: str, columns: str) -> Iterable[_Row]:
        return self._sql.execute(
            f"SELECT {columns} FROM old_{table} WHERE profile = ? ORDER BY rowid", (self._profile,)
        )

    def _insert(self, table: str, rows: Iterable[_Row]) -> None:
        """Insert rows for this profile. Each is a time, an id, and then the table's own columns."""
        own = ", ?" * (_FACTS[table].count(",") + 1)
        self._sql.executemany(
            f"INSERT INTO {table} VALUES ({self._profile}, ?, ?, NULL{own})", rows
        )

    def _played(self) -> Iterator[_Row]:
        last, last_second = _Round(), ""
        for number, second, rules, *played in self._old(
            "rounds", "id, played_at, rules_id, bet, boxes, hands, house, moves, side_bets, net"
        ):
            bet, _, hands, house, *_ = played
            deal = _deal(last, str(bet), hands.split()[0], house.split()[:2])
            time = last.time + _BETWEEN_ROUNDS
            if second != last_second:
                time = as_time(datetime.fromisoformat(second))
            last, last_second = _Round(time, id_of(last.id, second, *played)), second
            self._rounds[number] = last
            yield *last, deal, rules, *played

    def _reviews(self) -> Iterator[_Row]:
        for number, expected, side_expected in self._old("rounds", "id, expected, side_expected"):
            if expected is not None:
                time, id_ = self._rounds[number]
                yield time, id_, id_, expected, side_expected

    def _choices(self) -> Iterator[_Row]:
        """Yield the old file's graded moves as rows of the new `choices` table.

        A move at the table gets its round's time. One in a drill is timed just after the last move.
        """
        time = id_ = 0
        of_a_round: Counter[int] = Counter()
        for number, *choice in self._old(
            "choices", "round_id, game, kind, hand, upcard, taken, better, cost, tests_chart"
        ):
            if number is None:
                time, id_, review = time + 1, id_of(id_, *choice), None
            else:
                time, review = self._rounds[number]
                id_ = review + of_a_round[number]
                of_a_round[number] += 1
            yield time, id_, review, *choice

    def _top_ups(self) -> Iterator[_Row]:
        after_a_round: Counter[int] = Counter()
        for number, amount in self._old("top_ups", "after_round, amount"):
            after_a_round[number] += 1
            time, id_ = self._rounds[number] if number else _Round()
            yield time + after_a_round[number], id_of(id_, amount), amount

    def _sessions(self) -> Iterator[_Row]:
        ranks: Counter[_Row] = Counter()
        for number, *session in self._old(
            "sessions", "id, date, hours, net, casino, note, game, win_per_hour, sd_per_hour"
        ):
            day, hours, net, *_ = session
            alike = day, f"{hours:.3f}", f"{net + 0.0:.2f}"
            session_id = id_of(*alike, ranks[alike])
            yield number, id_of(session_id, *session), session_id, *session
            ranks[alike] += 1

    def _settings(self) -> Iterator[_Row]:
        game = json.loads(self._of_the_profile("settings"))
        _keep_its_meaning(game)
        if plan := game.get("plan"):
            of_the_plan = game.keys() - {"plan", "buy_in", "pace", "judge"}
            plan["made_for"] = {name: game[name] for name in of_the_plan} | {"move_minutes": 0}
            # A plan named the last session before it by a number, which was this copy's alone.
            day = date.fromordinal(max(int(plan.get("day", 0)), 1)).isoformat()
            earlier = self._sql.execute(
                "SELECT session FROM sessions WHERE profile = ? AND time <= ? AND date >= ?",
                (self._profile, plan.pop("last_session", 0), day),
            )
            plan["earlier_sessions"] = sorted(session for (session,) in earlier)
        settings = {name: {name: game.pop(name)} for name in _APART_FROM_THE_GAME if name in game}
        for name, keys in (settings | {"game": game}).items():
            if keys:
                value = json.dumps(keys, sort_keys=True)
                yield 0, id_of(name, value), name, value

    def _open_exam(self) -> Iterator[_Row]:
        if text := self._of_the_profile("open_exam"):
            exam = json.loads(text)
            attempt = id_of(exam["seed"], exam["length"], exam["weak"])
            yield 0, id_of(text), attempt, "exam", len(exam["answers"]), text

    def _of_the_profile(self, column: str) -> Any:
        query = f"SELECT {column} FROM old_profiles WHERE id = ?"
        return self._sql.execute(query, (self._profile,)).fetchone()[0]


def _keep_its_meaning(settings: dict[str, Any]) -> None:
    """Update old settings in place to spell out the defaults that have since changed."""
    for name in [name for name, value in settings.items() if value is None]:
        del settings[name]
    if settings.get("others") == 0:
        del settings["others"]
    speed = int(settings.get("plan", {}).get("rounds_per_hour", _OLD_SPEED))
    if "plan" in settings and (speed != _OLD_SPEED or "others" in settings):
        settings["rounds_per_hour"] = speed
    rules = settings.get("rules", {})
    has_counts = settings.keys() & {"ramp", "leave_at"} or isinstance(settings.get("indices"), dict)
    is_kiss = str(settings.get("count")).strip().lower() == "kiss-3"
    if has_counts and is_kiss and not rules.get("spanish_decks"):
        settings["start"] = -2 * (rules.get("decks", _OLD_DECKS) - 1)


def _with_their_pays(text: str) -> str:
    """Return an unfinished round's JSON with its side bets' old default pay tables spelt out."""
    record = json.loads(text)
    bets = record["rules"].get("side_bets", [])
    if not _OLD_PAYS.keys() & bets:
        return text
    record["rules"]["side_bets"] = [_OLD_PAYS.get(bet, bet) for bet in bets]
    return json.dumps(record)


def _chained(rows: Iterable[_Row]) -> Iterator[_Row]:
    """Yield (position, id, *row) for each row. The id is a hash of all the rows so far."""
    id_ = 0
    for place, row in enumerate(rows):
        id_ = id_of(id_, *row)
        yield place, id_, *row


def _deal(before: _Round, bet: str, first_card: str, house: list[str]) -> int:
    """Return an id for an old file's round, the same whether or not the round was finished."""
    return id_of(before.id, bet, first_card, house)


def _convert_open_rounds(sql: sqlite3.Connection) -> None:
    bankrolls = dict(sql.execute("SELECT id, bankroll FROM profiles"))
    for seats, text, unchosen in sql.execute(
        "SELECT seats, record, unchosen FROM old_open_rounds"
    ).fetchall():
        record = json.loads(text)
        wagers, shoe = record["wagers"], record["shoe"].split()
        with_a_bet = {wager["seat"] for wager in wagers}
        people = [it if seat in with_a_bet else None for seat, it in enumerate(json.loads(seats))]
        box = next(box for box, wager in enumerate(wagers) if people[wager["seat"]])
        seat = wagers[box]["seat"]
        last = sql.execute(
            "SELECT time, id FROM rounds WHERE profile = ? ORDER BY time DESC LIMIT 1",
            (people[seat],),
        ).fetchone()
        before = _Round(*last or ())
        bet = sum(int(wager["bet"]) for wager in wagers if wager["seat"] == seat)
        house = shoe[len(wagers) : 2 * len(wagers) + 2 : len(wagers) + 1]
        tokens = [bankrolls.get(profile) for profile in people]
        deal = _deal(before, str(bet), "".join(shoe[box : box + 1]), house)
        sql.execute(
            "INSERT INTO open_rounds VALUES (?, ?, ?, ?, ?, ?)",
            (
                deal,
                before.time,
                json.dumps(people),
                json.dumps(tokens),
                _with_their_pays(text),
                unchosen,
            ),
        )
