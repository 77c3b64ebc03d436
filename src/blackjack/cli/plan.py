import sys
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from blackjack import Rules
from blackjack.cli.options import count_option, examples
from blackjack.cli.output import print_json
from blackjack.cli.run_options import (
    GameOptions,
    aim_options,
    end_if_stopped,
    game_options,
    read_money,
    rounds_option,
)
from blackjack.cli.table_options import TableCommand, announce_settings, chosen, rule_options
from blackjack.errors import InputError
from blackjack.files.paths import progress_path
from blackjack.program import command

if TYPE_CHECKING:
    from blackjack.planning.plan import Plan
    from blackjack.sim.approach import Approach


@click.command(
    cls=TableCommand,
    epilog=examples(
        "plan --bankroll 20,000 --risk 2% --min-bet 15 --max-bet 150",
        'plan --bankroll 5000 --rules "2D H17 65% min 10" --indices i18 --others 2 --save',
    ),
)
@click.option(
    "--bankroll", required=True, callback=read_money, metavar="N", help="All that you have to lose."
)
@aim_options
@click.option("--save", is_flag=True, help="Keep the bets and their game in your settings.")
@rounds_option("20M")
@count_option("hi-lo")
@game_options
@rule_options()
def plan(
    bankroll: float,
    risk: float,
    chip: int | None,
    two_hands_at: int | None,
    enter_at: int | None,
    save: bool,
    rounds: int,
    count: str | None,
    rules: Rules,
    **given: Any,
) -> None:
    """Find the bets that win most for your bankroll and risk.

    Give the table's limits with --min-bet and --max-bet.
    """
    options = GameOptions(**given)
    approach = options.approach(rules, chosen().count(count) or "hi-lo")
    announce_settings()

    from blackjack.planning.plan import Aim, make_plan

    with options.watching(rounds) as run:
        found = make_plan(rules, approach, Aim(bankroll, risk, chip, two_hands_at, enter_at), run)
    if options.as_json:
        print_json(_as_dict(found, options.rounds_per_hour))
    else:
        from blackjack.reports.console import show
        from blackjack.reports.plan import report
        from blackjack.wording.games import game_lines

        system = approach.system(has_ramp=True)
        lines = game_lines(rules, approach, system)
        count_name = system.count_name if system else ""
        show("\n".join(lines), *report(found, options.rounds_per_hour, count_name))
    end_if_stopped(run, found.result.rounds)
    if save:
        _save(found, rules, approach)


def _as_dict(found: "Plan", per_hour: int) -> dict[str, Any]:
    result = found.result
    return {
        "bets": [{"count": at, "hands": step.hands, "bet": step.bet} for at, step in found.bets],
        "win_per_hour": None if result.ev is None else result.ev * per_hour,
        "win_stderr": None if result.stderr is None else result.stderr * per_hour,
        "sd_per_hour": None if result.sd is None else result.sd * per_hour**0.5,
        "n0": result.n0,
        "score": result.score,
        "risk_of_ruin": result.risk_of_ruin,
        "meets_risk": found.meets_risk,
        "bankroll_needed": found.bankroll_needed,
        "played": result.played,
        "ramp": str(found.ramp),
        "rounds": result.rounds,
        "seed": result.seed,
    }


def _save(found: "Plan", rules: Rules, approach: "Approach") -> None:
    """Bets are right only for their own game, so that is saved with them."""
    from blackjack.store.database import Database
    from blackjack.store.profiles import ensure_profile, save_settings, settings_in

    if not found.bankroll_needed:
        raise InputError("bets that do not win are no plan, so nothing was saved.")
    with (
        closing(Database(progress_path(), writable=True)) as database,
        database.transaction(write=True) as sql,
    ):
        profile = ensure_profile(sql, chosen().profile)
        saved = replace(
            settings_in(sql, profile),
            rules=rules,
            ramp=str(found.ramp),
            count=str(approach.count),
            indices=approach.indices,
            others=approach.others,
            estimate=approach.estimate,
            leave_at=approach.leave_at,
            ace_side_count=approach.ace_side_count or None,
        )
        save_settings(sql, profile, saved)
    print(f"\nSaved, with its table and count. See: {command('settings')}", file=sys.stderr)
