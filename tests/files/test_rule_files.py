from random import Random

import pytest

from blackjack import InputError, Rules
from blackjack.files.rules import load_rules, to_toml
from tests.support import random_rules, run

TEXT = '# Café\ndecks = 2\nsurrender = "late"\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "table.toml"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert load_rules(path) == Rules(decks=2, surrender="late")


@pytest.mark.parametrize(
    "text",
    [
        'surrender = "Late"\npeek = false\ndouble = "None"\nside_bets = ["Perfect-Pairs"]',
        'SURRENDER = "LATE"\nPeek = False\nDouble = "NONE"\nSide_Bets = "PERFECT-PAIRS"',
    ],
)
def test_capitals_make_no_difference(text_file, text):
    expected = Rules(surrender="late", peek=False, double="none", side_bets=["perfect-pairs"])
    assert load_rules(text_file(text)) == expected
    assert Rules(surrender="Early-Ten").surrender == "early-ten"


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("策略、表", "shift_jis"), ("Ѓ Стратегия", "cp1251"), ("½ °", "cp1252")],
)
def test_a_comment_in_any_encoding_does_no_harm(text_file, comment, encoding):
    assert load_rules(text_file(f"# {comment}\ndecks = 2", encoding=encoding)).decks == 2


def test_rules_go_to_toml_and_back(tmp_path):
    rng, path = Random(1), tmp_path / "table.toml"
    for _ in range(30):
        rules = random_rules(rng)
        path.write_text(to_toml(rules))
        assert load_rules(path) == rules


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hit_soft17 = true", ['"hit_soft17"', 'Did you mean "hit_soft_17"?']),
        ("self = 1", ['unknown rule "self"']),
        ('decks = "six"', ["decks", "from 1 to 8", '"six"']),
        ("decks = true", ["decks", "from 1 to 8"]),
        ("decks = 9", ["decks", "from 1 to 8", "9"]),
        ("peek = 1", ["peek", "true or false"]),
        ("charlie = 4", ["charlie", "5, 6 or 7"]),
        ("penetration = nan", ["penetration", "0.95"]),
        ('blackjack_pays = "3:0"', ["blackjack_pays", "6:5"]),
        ('surrender = "yes"', ['"none", "late", "early" or "early-ten"']),
        ("decks = 2\ndecks", ["line 2"]),
        ("", ["no rules"]),
        ("decks" + ".a" * 2000 + " = 1", ["line 1", "far too long"]),
        ("decks" + ".a" * 200 + " = 1", ["decks", "type dict"]),
        ("decks = 0x" + "f" * 400, ["decks", "a very long number"]),
        ('surrender = "\\u001b[31m"', ['"?[31m"']),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_with_what_is_allowed(tmp_path, text, words):
    path = tmp_path / "table.toml"
    path.write_text(text + "\n")
    assert run("rules", path).refused("table.toml", *words)


def test_a_missing_file_and_an_unknown_preset(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load_rules(tmp_path / "none.toml")
    with pytest.raises(InputError, match='Did you mean "european"'):
        load_rules("europe")


def test_flags_override_the_file(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(TEXT)
    shown = run("rules", "--rules", path, "--decks", 4, "--no-peek", "--json").json
    assert Rules(**shown) == Rules(decks=4, surrender="late", peek=False)


def test_the_presets_are_listed_and_put_in_words():
    assert "downtown 2 decks, dealer hits soft 17" in run("rules").words
    assert len(run("rules", "--json").json) == 12
    european = run("rules", "european").words
    assert "does not peek" in european
    assert "double on a hard 9-11" in european
    assert "up to 2 hands" in european
    assert 'blackjack_pays = "6:5"' in run("rules", "single-deck", "--toml").out
