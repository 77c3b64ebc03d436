import textwrap
from typing import Any

import click

from blackjack import Rules
from blackjack.analysis.counting.systems import signed
from blackjack.analysis.counting.words import bets_text
from blackjack.analysis.sessions.dates import one_date
from blackjack.engine.rule_words import heading, phrase
from blackjack.engine.seats import MOST_BOXES
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import printable
from blackjack.program import command
from blackjack.report.figures import Currency, as_sentence, counted, exact_money
from blackjack.training.coach.topics import LEVELS
from blackjack.training.money import in_money
from blackjack.training.store.plans import plan_line
from blackjack.training.store.profiles import profile_names
from blackjack.training.store.settings import FIRST_BANKROLL, NOT_GIVEN, USUAL_PACE, Settings
from blackjack.ui.cli.counter_options import (
    ace_side_count_option,
    count_option,
    estimate_option,
    indices_option,
    judge_option,
    leave_at_option,
    ramp_option,
    rounding_option,
    start_option,
)
from blackjack.ui.cli.options import (
    examples,
    json_option,
    minutes_option,
    pace_option,
    whole_number,
)
from blackjack.ui.cli.output import print_json
from blackjack.ui.cli.run_options import move_option, speed_option
from blackjack.ui.cli.table_options import TableCommand, preferences, rule_options, table_flags


def _read_trip_date(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
    return text if text in (None, NOT_GIVEN) else one_date(text or "").isoformat()


@click.command(
    cls=TableCommand,
    epilog=examples(
        "settings",
        'settings --rules "6D H17 DAS 6:5 min 15 21+3" --buy-in 300',
        "settings --profile Ann --others 3 --count ko",
    ),
)
@click.option(
    "--others",
    **whole_number(0, MOST_BOXES - 1, or_else=NOT_GIVEN),
    help=f"The players who sit before you, which sets the speed too. To undo it: {NOT_GIVEN}.",
)
@speed_option
@pace_option
@click.option(
    "--buy-in",
    "--bankroll",
    **whole_number(1, MOST_TOKENS),
    help="The tokens that you start with, and start again with.  [default: 100]",
)
@count_option()
@ramp_option("Your bets by the count.")
@indices_option
@rounding_option
@start_option
@judge_option
@estimate_option
@leave_at_option
@move_option
@ace_side_count_option
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="How much you know, which sets the path of your daily practice.",
)
@click.option(
    "--trip-date",
    metavar="DATE",
    callback=_read_trip_date,
    help=f"The day of your trip, such as 2027-03-14. To undo it: {NOT_GIVEN}.",
)
@click.option("--currency", metavar="SIGN", help=f"Such as €. For tokens again: {NOT_GIVEN}.")
@click.option(
    "--usual-bet",
    **whole_number(1, MOST_TOKENS, or_else=NOT_GIVEN),
    help="Your bet at a real table, by which mistakes are priced.  [default: 10]",
)
@minutes_option
@click.option(
    "--hide-totals/--show-totals", default=None, help="Add up the hands yourself, as in a casino."
)
@click.option("--reset", is_flag=True, help="Forget the settings. The bankroll and history stay.")
@json_option
@rule_options(saved=False)
def settings(reset: bool, as_json: bool, rules: Rules, **given: Any) -> None:
    """Show your settings, or save those that you give.

    Other commands then use them. Given --json, all but `today` ignore them.
    """
    profile, flags = preferences().whose(), table_flags()
    is_changed = reset or bool(flags) or any(value is not None for value in given.values())
    saved = profile.settings()
    if flags:
        if saved.rules and "rules" not in flags and not reset:  # flags alone change the saved table
            rules = saved.table.replace(**{key: getattr(rules, key) for key in flags})
        given["rules"] = rules
    if is_changed:
        saved = profile.change(afresh=reset, **given)
    if as_json:
        print_json({"profile": profile.name, **saved.as_json()})
        return
    with profile.store.transaction() as sql:
        _show(profile.name, saved, profile_names(sql), is_changed)


def _show(name: str, saved: Settings, names: list[str], is_changed: bool) -> None:
    rules, counter = saved.table, saved.counter
    Currency.use(saved.currency)
    shown = [
        ("Table", heading(rules), saved.rules),
        ("Dealt", phrase(rules, "penetration"), True),
        ("Others", str(saved.others or 0), saved.others),
        ("Pace", saved.pace or USUAL_PACE, saved.pace),
        ("Buy-in", in_money(saved.buy_in or FIRST_BANKROLL), saved.buy_in),
        ("Count", " ".join(printable(saved.count or counter.system.name).split()), saved.count),
        ("Judge", saved.judged_by, saved.judge),
        (
            "Bets",
            bets_text(counter.ramp.within(rules)) if counter.ramp else "the usual ramp",
            saved.ramp,
        ),
        (
            "Indices",
            f"{as_sentence(counter.indices)}. {counter.indices.warning_at(rules)}".rstrip(". "),
            saved.indices,
        ),
    ]
    lines = {"Profile": printable(name)}
    lines |= {label: f"{text} (not set)" if value is None else text for label, text, value in shown}
    if saved.estimate:
        lines["Estimate"] = saved.estimate
    if saved.rounding:
        lines["Rounding"] = saved.rounding
    if saved.start is not None:
        lines["Start"] = signed(saved.start)
    if saved.rounds_per_hour:
        lines["Speed"] = f"{saved.rounds_per_hour:,} rounds an hour"
    if saved.plan:
        lines["Plan"] = plan_line(saved)
    if saved.move_minutes is not None:
        lines["A move"] = f"{saved.move_minutes:g} minutes"
    if counter.leave_at is not None:
        lines["Leave at"] = signed(counter.leave_at)
    if saved.ace_side_count:
        lines["Aces"] = f"{saved.ace_side_count:g} each, on the side"
    personal = {
        "Level": saved.level,
        "Trip": saved.trip_date,
        "Currency": saved.currency,
        "Usual bet": saved.usual_bet and exact_money(saved.usual_bet),
        "Practice": saved.minutes and f"{counted(saved.minutes, 'minute')} a day",
        "Totals": saved.hide_totals and "hidden",
    }
    lines |= {label: str(text) for label, text in personal.items() if text}
    if len(names) > 1:
        lines["Profiles"] = ", ".join(printable(name) for name in names)
    for label, value in lines.items():
        print(textwrap.fill(f"{label:<10}{value}", 79, subsequent_indent=" " * 10))
    if is_changed:
        print(f"\nSaved. Commands now use these, as in: {command('play')}")
    else:
        print(f"\nTo change them: {command('settings --help')}")
