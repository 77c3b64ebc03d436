import datetime
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from blackjack import Rules
from blackjack.analysis.sessions import dates
from blackjack.analysis.sessions.export import sessions_as_csv
from blackjack.analysis.sessions.headings import IGNORE, ROLES
from blackjack.analysis.sessions.session import Expectation, Session, read_hours
from blackjack.analysis.sessions.verdict import Career
from blackjack.engine.amounts import read_money
from blackjack.errors import InputError, printable, quoted, unknown
from blackjack.files.text import naming, read_bytes
from blackjack.files.writing import Output
from blackjack.program import command
from blackjack.report.figures import counted, exact_money
from blackjack.training.progress import sessions as words
from blackjack.training.store import sessions as saved
from blackjack.training.store.facts import new_stamp
from blackjack.training.store.plans import expectation, plan_line
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.file_options import FILE
from blackjack.ui.cli.options import all_of, examples, json_option, others_option
from blackjack.ui.cli.output import announce_compiling, print_json
from blackjack.ui.cli.run_options import read_money as read_bet
from blackjack.ui.cli.run_options import speed_option
from blackjack.ui.cli.saved import saved_profile
from blackjack.ui.cli.table_options import (
    TableCommand,
    preferences,
    profile_flag,
    profile_name,
    profile_option,
    rule_options,
    table_flags,
)
from blackjack.ui.plain.lines import show

if TYPE_CHECKING:
    from rich.console import RenderableType

    from blackjack.analysis.sessions.reading import Log

_ROWS_SHOWN = 5


@click.group(
    invoke_without_command=True,
    epilog=examples(
        "sessions add --hours 4 --net -800 --casino Mirage",
        "sessions import log.xlsx --bet 25 --dry-run",
        "sessions",
    ),
)
@click.option("--export", type=FILE, metavar="FILE", help="Write them as CSV.")
@json_option
@profile_option
@click.pass_context
def sessions(ctx: click.Context, export: Path | None, as_json: bool, profile: str | None) -> None:
    """Log real play, and see whether its results are luck."""
    if ctx.invoked_subcommand:
        if export or as_json:
            raise click.UsageError(f"--export and --json do not go with {ctx.invoked_subcommand}.")
        ctx.default_map = {ctx.invoked_subcommand: {"profile": profile}}
        return
    whose = saved_profile(profile_name(profile))
    output, played = Output(export) if export else None, saved.read_sessions(whose)
    if output:
        output.write(sessions_as_csv(played))
        print(f"Wrote {counted(len(played), 'session')} to {output.name}.", file=sys.stderr)
    if as_json:
        career = Career.of(played)
        listed = [_as_json(number, session) for number, session in enumerate(played, start=1)]
        print_json(
            {"sessions": listed, **career._asdict(), "chance_this_low": career.chance_this_low}
        )
    elif played and not output:
        show(_listing(played), *words.verdict_report(played, whose))
    elif not output:
        how = command("sessions add --hours 4 --net -200") + profile_flag(whose.name)
        print(f"No sessions are logged yet. Add one with: {how}")


_game_options = all_of(
    click.option(
        "--bet",
        callback=read_bet,
        metavar="N",
        help="Your flat bet.  [default: your saved plan's bets]",
    ),
    others_option,
    speed_option,
    click.option(
        "--dates",
        "order",
        type=click.Choice(dates.ORDERS, case_sensitive=False),
        help="For a date such as 03/04/2026.",
    ),
    rule_options(),
)


@sessions.command(cls=TableCommand)
@click.option("--hours", required=True, metavar="N", help="Such as 4, 4.5 or 4:30.")
@click.option("--net", required=True, metavar="N", help="What you won. A loss is below zero.")
@click.option("--date", metavar="DATE", help="[default: today]")
@click.option("--casino", default="", metavar="TEXT")
@click.option("--note", default="", metavar="TEXT")
@_game_options
def add(
    hours: str, net: str, date: str | None, casino: str, note: str, order: str | None, **game: Any
) -> None:
    """Add one session, at your saved plan's game or at a flat --bet."""
    day = datetime.date.today()
    if date is not None:
        day = dates.read_date(date, dates.order_of([date], order) or dates.DAY_FIRST)
    session = Session(day, read_hours(hours), read_money(net), casino, note).checked()
    _add([session], [session], since=new_stamp().time, **game)


def _read_pairs(
    _ctx: click.Context, option: click.Parameter, typed: tuple[str, ...]
) -> list[tuple[str, str]]:
    pairs = []
    for text in typed:
        if "=" not in text:
            raise click.UsageError(
                f"{option.opts[0]} is like {option.metavar}, not {quoted(text)}."
            )
        if option.name == "roles":
            heading, _, role = text.rpartition("=")
            if role.strip().lower() not in ROLES:
                raise unknown("role", role, ROLES)
            pairs.append((heading, role.strip().lower()))
        else:
            heading, _, wanted = text.partition("=")
            pairs.append((heading, wanted.strip()))
    return pairs


@sessions.command("import", cls=TableCommand)
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Only show how it is read.")
@click.option(
    "--column",
    "roles",
    multiple=True,
    callback=_read_pairs,
    metavar='"HEADING=ROLE"',
    help=f"What a column holds: {', '.join(ROLES)}. Repeat it for several.",
)
@click.option(
    "--where",
    multiple=True,
    callback=_read_pairs,
    metavar='"HEADING=TEXT"',
    help="Take only such rows, as for one game or one currency.",
)
@_game_options
def import_file(
    file: Path,
    dry_run: bool,
    roles: list[tuple[str, str]],
    where: list[tuple[str, str]],
    order: str | None,
    **game: Any,
) -> None:
    """Add a spreadsheet's sessions, but for those that are there already.

    FILE is CSV or .xlsx. It has the hours or the start and end, and the net or the buy-in and the
    cash-out. Where anything is in doubt, nothing is added, and you are told which flag settles it.
    """
    from blackjack.analysis.sessions.reading import read_log
    from blackjack.analysis.sessions.tables import LARGEST, LogOptions

    with naming(file):
        log = read_log(read_bytes(file, LARGEST.megabytes), LogOptions(order, roles, where))
        if dry_run:
            _show_reading(log)
        if log.trouble:
            raise log.trouble
    new = saved.not_yet_in(preferences().whose(), log.sessions)
    if dry_run:
        print("", *log.notes, words.log_totals(log.sessions, len(new)), sep="\n")
        print("Nothing was added.")
        return
    if skipped := [
        column.heading for column in log.columns if column.role == IGNORE and column.heading
    ]:
        log.notes.append(f"Skipped the columns {', '.join(map(quoted, skipped))}.")
    _add(log.sessions, new, *log.notes, **game)


def _show_reading(log: "Log") -> None:
    headings = [printable(column.heading)[:40] for column in log.columns]
    width = max(map(len, headings), default=0)
    for name, column in zip(headings, log.columns, strict=True):
        print(f"{name:<{width}}  {column.role or 'in doubt'}")
    if log.sessions:
        print(f"\n{'Date':<12}{'Hours':>7}{'Net':>12}  Casino and note")
    for session in log.sessions[:_ROWS_SHOWN]:
        about = printable(": ".join(filter(None, (session.casino, session.note))))[:45]
        date, hours = str(session.date or "No date"), round(session.hours, 2)
        print(f"{date:<12}{hours:>7g}{session.net:>+12,.10g}  {about}")


@sessions.command()
@click.argument("number", type=int, metavar="N")
@profile_option
def remove(number: int, profile: str | None) -> None:
    """Remove a session, by its number in the list."""
    whose = saved_profile(profile_name(profile))
    played = saved.read_sessions(whose)
    if not 1 <= number <= len(played):
        raise InputError(f"there is no session {number}: the list has {len(played)}.")
    gone = played[number - 1]
    saved.remove_session(whose, gone.id)
    what = [str(gone.date or ""), printable(gone.casino), words.hours_text(gone.hours)]
    print(f"Removed: {', '.join(filter(None, what))}, {words.up_or_down(gone.net).lower()}.")


def _add(read: list[Session], new: list[Session], *notes: str, since: int = 0, **game: Any) -> None:
    """Save casino sessions, then print whether the logged results could be luck.

    `read` is every session that the user gave, and `new` is those of them not yet in the log.
    """
    whose = preferences().whose()
    settings = whose.settings()
    if not all(session.expectation.game for session in new):
        expected = _expectation(settings, **game)
        read, notes = words.with_expectation(read, expected), (*notes, f"{expected.game}.")
        if game["bet"] is None and settings.changed_since_the_plan:
            notes = *notes, f"That is your plan as it was made. {plan_line(settings)}"
    added = saved.add_sessions(whose, read, since) if new else 0
    print(*notes, words.imported(added, len(read)), sep="\n")
    print("", *words.verdict(saved.read_sessions(whose), settings.plan)[:1], sep="\n")


def _expectation(settings: Settings, rules: Rules, bet: float | None, **speed: Any) -> Expectation:
    if bet is None and (table_flags() or any(value is not None for value in speed.values())):
        raise click.UsageError("a table or a speed of its own needs --bet too.")
    expected = expectation(settings.overlaid(rules=rules, **speed), bet)
    if isinstance(expected, Expectation):
        return expected
    announce_compiling()
    return expected()


def _listing(played: list[Session]) -> "RenderableType":
    from blackjack.report.terminal import table

    listed = table(">#", "Date", "Casino", ">Hours", ">Net", ">Expected", "Note")
    for number, session in enumerate(played, start=1):
        figures = (
            f"{round(session.hours, 2):g}",
            exact_money(session.net, "+,.10g"),
            exact_money(session.expected, "+,.0f"),
        )
        casino, note = (
            printable(" ".join(text.split())) for text in (session.casino, session.note)
        )
        listed.add_row(str(number), str(session.date or ""), casino, *figures, note)
    for column in listed.columns:
        column.no_wrap = column.header not in ("Casino", "Note")
    return listed


def _as_json(number: int, session: Session) -> dict[str, object]:
    return {
        "number": number,
        "date": session.date and session.date.isoformat(),
        "casino": session.casino,
        "hours": session.hours,
        "net": session.net,
        "note": session.note,
        "game": session.expectation.game,
        "expected": session.expected,
        "sd": session.variance**0.5,
    }
