"""Describes in words what a progress file holds, and what merging it in would change."""

from collections.abc import Iterator, Sequence

from blackjack.analysis.counting.words import bets_text
from blackjack.analysis.sessions.session import Session
from blackjack.analysis.sessions.verdict import Career
from blackjack.engine.rule_words import summary
from blackjack.errors import StorageError, listed, printable
from blackjack.report.figures import counted
from blackjack.training.money import in_money, show_money
from blackjack.training.progress.sessions import hours_text, up_or_down
from blackjack.training.store.backups import Backup
from blackjack.training.store.database import Store
from blackjack.training.store.holdings import Holding, holdings
from blackjack.training.store.merging import Change
from blackjack.training.store.profiles import DEFAULT_PROFILE, key_of
from blackjack.training.store.settings import FIRST_BANKROLL, GAME, GROUPS, USUAL_PACE, Settings

NOTHING_NEW = "The file has nothing that is not here already."
_THINGS = {
    "rounds": "round",
    "choices": "answer",
    "exercises": "counting exercise",
    "exams": "exam",
    "open_attempts": "half-done test",
    "checkouts": "checkout",
    "days": "finished day",
    "top_ups": "buy-in",
}
_SETTINGS = {
    GAME: "Table",
    "others": "Other players",
    "buy_in": "Buy-in",
    "pace": "Pace",
    "judge": "The coach judges by",
    "level": "Level",
    "trip_date": "Your trip",
    "currency": "Currency",
    "usual_bet": "Usual bet",
    "minutes": "Minutes a day",
    "hide_totals": "Totals",
}


def whose(holding: Holding) -> str:
    """Return the person's printable name, or "" for the default profile."""
    return "" if key_of(holding.name) == DEFAULT_PROFILE else printable(holding.name)


def holding_line(holding: Holding) -> str:
    things = _things(holding.counts, len(holding.lessons), holding.sessions)
    things += [f"an open round of {show_money(bet)}" for bet in holding.bets.values()]
    last = f" Last played on {holding.last_played}." if holding.last_played else ""
    return f"{listed([in_money(holding.bankroll), *things])}.{last}"


def backup_name(backup: Backup) -> str:
    made = backup.made
    return f"the backup of {made:%Y-%m-%d} at {made:%H:%M}" if made else "the oldest backup"


def backup_contents(backup: Backup) -> str:
    try:
        held = holdings(Store(backup.path))
    except StorageError:
        return "It cannot be read."
    lines = (f"{whose(it) or 'It'} has {holding_line(it)}" for it in held)
    return " ".join(lines) or "It has no progress."


def change_lines(change: Change) -> list[str]:
    """Describe what a merge does for one person. The words suit both a preview and a report."""
    lines = [*_news(change), *_on_both(change), *_money(change), *_settings(change)]
    if change.is_any and not lines:
        return ["Some details are brought up to date."]
    return lines


def stranger_line(change: Change) -> str:
    who = whose(change.after)
    here = f"{who}'s progress here" if who else "the progress here"
    return f"The file and {here} have no past in common, so they may be two people's."


def _things(counts: dict[str, int], lessons: int, sessions: Sequence[Session]) -> list[str]:
    things = [counted(counts[table], it) for table, it in _THINGS.items() if counts[table] > 0]
    if lessons:
        things.append(counted(lessons, "lesson"))
    return [*things, _sessions(sessions)] if sessions else things


def _sessions(sessions: Sequence[Session]) -> str:
    career = Career.of(sessions)
    result = f"{up_or_down(career.net).lower()} in {hours_text(career.hours)}"
    return f"{counted(len(sessions), 'real session')} ({result})"


def _news(change: Change) -> Iterator[str]:
    before, after = change.before, change.after
    if key_of(change.in_file.name) != key_of(after.name) and change.is_any:
        yield f"In the file, this is {whose(change.in_file) or 'its own player'}."
    had, has = ({session.id for session in it.sessions} for it in (before, after))
    more = {table: after.counts[table] - before.counts[table] for table in _THINGS}
    new_sessions = [session for session in after.sessions if session.id not in had]
    new = _things(more, len(after.lessons - before.lessons), new_sessions)
    opened = [bet for deal, bet in after.bets.items() if deal not in before.bets]
    new += [f"an open round of {show_money(bet)}" for bet in opened]
    if new:
        yield f"New: {listed(new)}."
    if more["rounds"] and change.in_file.last_played:
        yield f"The file's last round was on {change.in_file.last_played}."
    if gone := [session for session in before.sessions if session.id not in has]:
        yield f"Removed, as in the file: {_sessions(gone)}."
    if closed := len(before.bets.keys() - after.bets.keys()):
        yield f"Finished in the file, and so no longer open: {counted(closed, 'round')}."


def _on_both(change: Change) -> Iterator[str]:
    if change.finished_twice and change.is_any:
        rounds = counted(change.finished_twice, "round")
        yield f"Finished on both devices, so only the earlier finish counts: {rounds}."
    kept = {session.id: _about(session) for session in change.after.sessions}
    for session in (*change.before.sessions, *change.in_file.sessions):
        if (dropped := _about(session)) not in kept.get(session.id, dropped):
            yield (
                f"Both have a session of {session.date or 'no date'} with the same hours and net, "
                f'which counts once. It keeps "{kept[session.id]}", and not "{dropped}".'
            )


def _about(session: Session) -> str:
    return printable(": ".join(filter(None, (session.casino, session.note))))


def _money(change: Change) -> Iterator[str]:
    before, after = change.before.bankroll, change.after.bankroll
    if before != after:
        yield f"Bankroll: from {show_money(before)} to {in_money(after)}."
        if change.shortfall:
            yield (
                f"Both copies lost the same tokens, so {show_money(change.shortfall)} "
                "counts as bought in. A bankroll stops at 0."
            )


def _settings(change: Change) -> Iterator[str]:
    """Yield a line for each group of settings that differs between two files, with both values.

    The merge keeps whichever was changed later.
    """
    ours, theirs, after = change.before.settings, change.in_file.settings, change.after.settings
    for name in GROUPS:
        here, there = _setting(ours, name), _setting(theirs, name)
        if after.group(name) != ours.group(name):
            instead = f" It takes the place of: {here}." if ours.group(name) else ""
            yield f"{_SETTINGS[name]}, from the file: {there}.{instead}"
        elif theirs.group(name) not in ({}, ours.group(name)):
            yield f"{_SETTINGS[name]}, kept as it is here: {here}. The file has: {there}."


def _setting(settings: Settings, name: str) -> str:
    if name != GAME:
        return {
            "buy_in": in_money(settings.buy_in or FIRST_BANKROLL),
            "pace": settings.pace or USUAL_PACE,
            "judge": f"the {settings.judged_by}",
            "hide_totals": "hidden" if settings.hide_totals else "shown",
        }.get(name, str(settings.chosen.get(name, "not given")))
    counter, parts = settings.counter, [", ".join(summary(settings.table))]
    if settings.count or settings.indices:
        parts.append(f"{printable(counter.system.title)} with {counter.indices}")
    if counter.ramp:
        parts.append(
            f"{'a plan that bets' if settings.plan else 'bets of'} {bets_text(counter.ramp)}"
        )
    return "; ".join(parts)
