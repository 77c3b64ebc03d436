import click

from blackjack import Dealer, Rules, play_blackjack
from blackjack.engine.seats import usual_bet
from blackjack.ui.cli.options import cards_option, examples, seed_option, whole_number
from blackjack.ui.cli.table_options import TableCommand, rule_options


@click.command(
    cls=TableCommand,
    epilog=examples("watch", "watch --player shark --rounds 5 --bet 20"),
)
@click.option(
    "--player",
    type=click.Choice(["house", "shark"], case_sensitive=False),
    default="house",
    show_default=True,
    help="Play by the house's rule, or by the best chart for the table.",
)
@click.option("--rounds", **whole_number(1), default=1, help="Rounds.  [default: 1]")
@click.option("--bet", **whole_number(1), help="Tokens.  [default: 10, or the table's limit]")
@seed_option
@cards_option
@rule_options("charlie", saved=False)
def watch(
    player: str, rounds: int, bet: int | None, seed: int | None, cards: str, rules: Rules
) -> None:
    """Watch the house play a computer player."""
    dealer = Dealer(rules, seed=seed, cards=cards)
    if player == "shark":
        from blackjack import Shark

        dealer.player = Shark("Shark")
    play_blackjack(dealer, bet=bet or usual_bet(rules), rounds=rounds)
