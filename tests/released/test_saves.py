"""What release 1.0.0 saved opens whole."""

import json

import pytest

from tests.support import DATA, run


def test_its_figures_are_the_same(format_1):
    then, now = (
        json.loads((DATA / "progress-v1-rich.json").read_text()),
        run("stats", "--json").json,
    )
    assert {key: now[key] for key in then} == then


def test_its_export_is_the_same(format_1, tmp_path):
    run("stats", "--export", tmp_path / "rounds.csv")
    assert (tmp_path / "rounds.csv").read_text() == (DATA / "progress-v1-rich.csv").read_text()


def test_its_split_is_played_on_from_the_second_hand(format_1):
    out = run("play", typed="s h s").out.replace("\ufe0e", "")
    assert "Hand 2: ♥8 ♦K (18) against ♣7." in out
    assert "Hand 1: ♠8 ♠3 ♥9 (20).\nHand 2: ♥8 ♦K (18).\nHand 3: ♦8 ♣2 ♦5 (15).\n" in out
    assert "You win 20." in out
    after = run("stats", "--json").json
    assert (after["rounds"], after["bankroll"]) == (10, pytest.approx(153.4))
    assert (after["topped_up"], after["choices"]) == (99.5, 26 + 6)
