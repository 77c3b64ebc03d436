import sys
import threading
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

import click

from blackjack import Rules
from blackjack.analysis.counting.ramps import check_limits
from blackjack.engine.dealer import Dealer
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import StorageError
from blackjack.files.paths import progress_path, secret_path
from blackjack.program import command
from blackjack.report.charset import can_show
from blackjack.report.figures import as_sentence
from blackjack.training.store.database import DiskError, Store
from blackjack.training.store.profiles import Profile
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.counter_options import coach_options
from blackjack.ui.cli.options import (
    cards_option,
    examples,
    others_option,
    pace_option,
    seed_option,
    whole_number,
)
from blackjack.ui.cli.saved import saved_store
from blackjack.ui.cli.table_options import (
    TableCommand,
    announce_settings,
    preferences,
    rule_options,
    table_flags,
)

if TYPE_CHECKING:
    from blackjack.training.table.table import Setup
    from blackjack.ui.web.addresses import Listening
    from blackjack.ui.web.keys import Keys

_LAST_PORT = 65535
_PATIENCE = 0.5  # seconds for a busy saved file, during which no page is served
_SWITCH_INTERVAL = 0.0005  # seconds for which the coach's thread may keep a move waiting


@click.command(
    cls=TableCommand,
    epilog=examples("web", "web --share", 'web --rules "6D H17 6:5 min 15 21+3" --others 2'),
)
@click.option(
    "--port",
    **whole_number(0, _LAST_PORT),
    help="0 is any free one.  [default: 8021, or the next that is free]",
)
@click.option("--open/--no-open", "opens", default=True, help="Whether to open the browser.")
@click.option("--share", is_flag=True, help="Let in phones and friends on the same network.")
@click.option("--address", metavar="IP", help="With --share: which of this machine's to use.")
@click.option("--renew", is_flag=True, help="Make new links. The old ones stop working.")
@others_option
@pace_option
@click.option("--guest", is_flag=True, help="Practise: nothing is saved.")
@click.option(
    "--bankroll", "buy_in", **whole_number(1, MOST_TOKENS), help="Practise with this many tokens."
)
@seed_option
@cards_option
@coach_options
@rule_options()
def web(
    port: int | None, opens: bool, share: bool, address: str | None, renew: bool, **table: Any
) -> None:
    """Play, learn and train in a browser or on a phone.

    It has the terminal's saved progress, unless you give --guest, --bankroll, --seed or --cards.
    """
    from blackjack.ui.web.addresses import listen
    from blackjack.ui.web.limits import Limits
    from blackjack.ui.web.lobby import Lobby
    from blackjack.ui.web.server import Server

    if address is not None and not share:
        raise click.UsageError("--address goes with --share.")
    setup = _setup(**table)
    with closing(listen(port, _address_to_share(address) if share else None)) as listening:
        keys = _keys(setup.profile.name, share=share, renew=renew)
        server = Server(Lobby(setup, Limits()), keys, listening, Limits())
        _announce(listening, keys)
        if opens:  # in a thread, since a browser that runs in the terminal would not return
            link = listening.link(keys.host_key)
            threading.Thread(target=_open_browser, args=[link], daemon=True).start()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        server.serve_until_stopped()


def _setup(
    rules: Rules, guest: bool, seed: int | None, cards: str, coach: bool, **given: Any
) -> "Setup":
    """Build the table's setup, so that bad input is refused now and not later in a page."""
    from blackjack.training.table.seating import Patience
    from blackjack.training.table.table import Setup

    Dealer(rules, cards=cards)
    together = preferences().saved.overlaid(rules=rules, **given)
    if given["ramp"] and together.counter.ramp:
        check_limits(together.counter.ramp, rules)
    if guest or cards or seed is not None or given["buy_in"]:
        profile = Profile(Store(), preferences().profile, together)
    else:
        flags = Settings(rules=rules if table_flags() else None, **given)
        profile = Profile(saved_store(_PATIENCE), preferences().profile, flags)
        if progress_path().is_file():  # an older format is brought up to date now, not by each page
            with suppress(DiskError), profile.store.transaction(write=True):
                pass
    return Setup(profile, profile.settings(), (), Patience(), seed, cards, is_muted=not coach)


def _address_to_share(typed: str | None) -> str | None:
    from blackjack.ui.web.addresses import home_address, own_addresses, read_address

    address = home_address(own_addresses()) if typed is None else read_address(typed)
    if not address:
        print("This machine is on no private network, so no phone can reach it.", file=sys.stderr)
    return address


def _keys(profile: str, *, share: bool, renew: bool) -> "Keys":
    from blackjack.ui.web.keys import Keys

    keys = Keys(secret_path(), profile, lets_friends_in=share)
    if renew:
        keys.renew()
        return keys
    try:
        keys.load()
    except StorageError as error:
        print(f"{as_sentence(error)} This link works only until you stop.", file=sys.stderr)
    return keys


def _announce(listening: "Listening", keys: "Keys") -> None:
    """Print the links. The first line of standard output is the host's link alone."""
    print(listening.link(keys.host_key))
    if keys.lets_friends_in:
        own = listening.link(keys.host_key, shared=True)
        print(f"\nFor your own phone, with your progress:\n{own}")
        if can_show("▀▄█", sys.stdout.encoding):
            import segno

            segno.make(own).terminal(compact=True, border=2)
        print("For friends (its QR code is on the Friends page):")
        print(listening.link(keys.invitation, shared=True))
    sys.stdout.flush()
    announce_settings(aside=True)
    trust = f" For your phone, or for friends: {command('web --share')}"
    if keys.lets_friends_in:
        trust = " It is plain HTTP, for a network that you trust."
    print(f"The game is open until you press Ctrl-C.{trust}", file=sys.stderr)


def _open_browser(link: str) -> None:
    import webbrowser

    if not webbrowser.open(link):
        print("No browser was found. Open the link in one.", file=sys.stderr)
