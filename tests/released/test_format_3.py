"""The round that release 1.1.0 left open goes on, and its links still let people in."""

import json
from contextlib import closing

import pytest

from blackjack.training.store.database import Database
from blackjack.training.table.seating import Patience
from blackjack.training.table.table import Setup, Table
from blackjack.ui.web.keys import HOST, Keys, Role
from tests.support import DATA, ByHand, finish, in_the_save, profile, said, send, stats

THEN = json.loads((DATA / "progress-v3-rich.json").read_text())
ANN, OTHER_ANN = "Ann (friend 0a1b2c3d)", "Ann (friend 99887766)"


@pytest.fixture(params=["as it was", "migrated"])
def saved(request, format_3):
    if request.param == "migrated":
        Database(format_3, writable=True).close()


def test_its_links_and_cookies_still_work(tmp_path):
    (tmp_path / "secret").write_bytes(bytes(range(32)))
    keys = Keys(tmp_path / "secret", "default", lets_friends_in=True)
    keys.load()
    assert keys.cookie_name == "blackjack-Org4O42Q"
    assert keys.caller("d0oPEQ-aGrVre_RM40XvPALf") == HOST
    assert keys.caller("sfrK-goOC_zp2FFOSMAzw2sv").role is Role.INVITED
    assert keys.caller(f"{ANN.encode().hex()}.1UdZ427RgC1xkc_aX6Ugxz12").profile == ANN


def test_its_open_round_is_played_on_by_the_host_and_both_friends(saved):
    """The host split 8s and doubled the first to 20. The second is 10, and the dealer has 17."""
    scheduler, host = ByHand(), profile(saved=True)
    with closing(Table(Setup(host, host.settings(), patience=Patience()), scheduler)) as game:
        game.enter(game.host)
        second, first = game.join(OTHER_ANN, "Ann"), game.join(ANN, "Ann")
        game.enter(second)
        game.enter(first)
        assert "Host bet 15, Ann bet 20, Ann 2 bet 15" in said(send(game))
        assert "It is Host's turn" in said(send(first, "s"))
        send(game, "d")  # 19
        assert "It is Ann's turn" in said(send(second, "s"))
        send(first, "s")  # 20
        send(second, "h", "s")  # 15
        finish(game)
    assert in_the_save("SELECT count(*) FROM open_rounds") == [(0,)]
    # The host wins two doubled bets of 10, and loses a side bet of 5.
    bankrolls = [stats("--profile", name)["bankroll"] for name in ("default", ANN, OTHER_ANN)]
    assert bankrolls == [1885 + 20 + 20 - 5, 110 + 20, 110 - 15]
    assert stats()["rounds"] == THEN["default"]["stats"]["rounds"] + 1
