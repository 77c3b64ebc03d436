"""A program with one player sees just what it saw with release 1.0.0."""

import json

import pytest

from tests.released.transcript import after, new_dealer
from tests.support import DATA

GAMES = [json.loads(line) for line in (DATA / "released-games.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_each_call_gives_what_it_gave(number):
    dealer = new_dealer(GAMES[number])
    for call, seen in GAMES[number]["calls"]:
        assert (call, after(dealer, call)) == (call, seen)
