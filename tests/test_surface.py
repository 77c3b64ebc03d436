"""What is promised to stay. `data/surface.txt` may gain lines, but never lose or change one."""

import dataclasses
import enum
import inspect

import numpy as np
import pytest

import blackjack
import blackjack.env
from blackjack import Card, Dealer, Deck, InputError, Rules, Shark
from blackjack.cli.main import COMMANDS
from blackjack.cli.main import blackjack as group
from tests.support import DATA, run


def arguments(name, function):
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if argument.kind is argument.KEYWORD_ONLY else place
        default = "" if argument.default is argument.empty else f" = {argument.default!r}"
        if argument.name != "self":
            yield f"{name}({where}: {argument.name}{default})"


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("blackjack")]
    found = {key for base in ours for key in vars(base)}
    if dataclasses.is_dataclass(kind):
        found |= {field.name for field in dataclasses.fields(kind)}
    for key in sorted(key for key in found if not key.startswith("_")):
        yield f"{name}.{key}"
        if callable(member := getattr(kind, key, None)) and not issubclass(kind, enum.Enum):
            yield from arguments(f"{name}.{key}", member)
    if "__init__" in found and (kind in (Card, Rules) or not dataclasses.is_dataclass(kind)):
        yield from () if issubclass(kind, enum.Enum) else arguments(name, kind.__init__)


def surface():
    for module in (blackjack, blackjack.env):
        for name in module.__all__:
            yield name
            if inspect.isclass(value := getattr(module, name)):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from arguments(name, value)
    rule_flags = {field.name for field in dataclasses.fields(Rules)}
    for name in COMMANDS:
        options = [p for p in group.get_command(None, name).params if p.name not in rule_flags]
        yield from (
            f"blackjack {name} {flag}" for p in options for flag in p.opts + p.secondary_opts
        )
    yield from (f"blackjack stats --json {key}" for key in run("stats", "--json").json)


def test_the_public_surface_is_as_promised():
    assert sorted(set(surface())) == (DATA / "surface.txt").read_text().splitlines()


@pytest.mark.parametrize(
    "call",
    [
        lambda: blackjack.hand_value("T 6", "T", seen=None),
        lambda: blackjack.table_value("standard", "mine.csv"),
        lambda: blackjack.table_value("mine.toml"),
        lambda: blackjack.find_mistakes(None),
        lambda: blackjack.load_rules(None),
        lambda: blackjack.read_chart(["a.csv"]),
        lambda: blackjack.simulate(count=True),
        lambda: blackjack.simulate(ramp=[(2, 2)]),
        lambda: blackjack.simulate(bankroll="100"),
        lambda: blackjack.simulate(rounds=True),
        lambda: blackjack.play_blackjack("standard"),
        lambda: blackjack.play_blackjack(bet="10"),
        lambda: Dealer({"decks": 2}),
        lambda: Dealer("standard", "Tim"),
        lambda: Dealer().turn("player"),
        lambda: Deck(rng=42),
        lambda: setattr(Dealer(), "bet", -10),
        lambda: setattr(Dealer().player, "tokens", 100.0),
    ],
)
def test_a_wrong_kind_of_argument_is_an_input_error(call):
    with pytest.raises(InputError):
        call()


def test_arguments_of_a_near_enough_kind_are_taken():
    assert repr(Rules(decks=np.int64(2), penetration=np.float64(0.5))) == repr(
        Rules(decks=2, penetration=0.5)
    )
    assert blackjack.hand_value(["T", Card("♥", "6")], 10) == blackjack.hand_value("T 6", "T")
    dealer = Dealer("Standard", Shark("Shark"), seed=np.int64(3), cards=["T", "9", "6", "T"])
    dealer.deal()
    assert dealer.player.will_hit("T")
    assert blackjack.simulate(rounds=np.int64(10), ramp={}).mean_bet == 1
    assert blackjack.simulate(rounds=10, ramp={-99.0: 2}).mean_bet == 2


def test_every_error_has_the_one_base():
    errors = [getattr(blackjack, name) for name in blackjack.__all__ if name.endswith("Error")]
    assert len(errors) > 2
    assert all(issubclass(error, blackjack.BlackjackError) for error in errors)
