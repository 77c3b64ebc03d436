from dataclasses import asdict

import click

from blackjack import Rules
from blackjack.cli.options import count_option, examples, json_option
from blackjack.cli.output import announce_compiling, print_json
from blackjack.cli.table_options import TableCommand, announce_settings, chosen, rule_options

_MOST_VALUABLE = 25


@click.command(
    cls=TableCommand,
    epilog=examples("indices", "indices --count zen --rules downtown --all"),
)
@count_option("hi-lo")
@click.option("--all", "everything", is_flag=True, help=f"Go past the best {_MOST_VALUABLE} plays.")
@json_option
@rule_options()
def indices(count: str | None, everything: bool, as_json: bool, rules: Rules) -> None:
    """Work out the count at which each play changes."""
    from blackjack import find_indices

    counted: str = chosen().take("count", count, "hi-lo")
    announce_settings()
    announce_compiling()
    found = find_indices(rules, counted)
    if as_json:
        print_json(asdict(found))
        return

    from blackjack.counting.deviations import cell_of
    from blackjack.counting.systems import as_system, signed, tags_text
    from blackjack.reports.console import show, table
    from blackjack.wording.figures import percent
    from blackjack.wording.rules import heading

    listed: list[tuple[float, str, str, str, int, str]] = [
        (p.worth, cell_of(p).row_name, p.upcard, p.action, p.index, p.below) for p in found.plays
    ]
    if found.insurance is not None:
        listed.append(
            (found.insurance_worth, "any hand", "A", "insure", found.insurance, "decline")
        )
    listed.sort(key=lambda row: -row[0])
    plays = table("Hand", "Against", "Play", ">From", "Below it", ">Worth")
    shown = listed if everything else listed[:_MOST_VALUABLE]
    for worth, hand, upcard, action, index, below in shown:
        plays.add_row(hand, upcard, action, signed(index), below, percent(worth, 4, sign=False))
    system = as_system(counted)
    more = len(listed) - len(shown)
    show(
        f"{heading(rules)}.\n{tags_text(system, rules.decks)}.\n"
        f"Betting correlation: {found.betting_correlation:.2f}. "
        f"Penetration: {rules.penetration:.0%}.",
        plays,
        f"Make the play from that {system.count_name} up. Worth is what it adds to a round\n"
        "at flat bets." + (f" --all shows {more} more." if more else ""),
        "Where a hand has several rows, they go in turn: surrender, split, double, stand.",
    )
