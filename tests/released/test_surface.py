"""What is promised to stay. `data/surface.txt` may gain lines, but never lose or change one."""

import dataclasses
import enum
import inspect
import json

import gymnasium

import blackjack
import blackjack.env
from blackjack import Card, Rules
from blackjack.ui.cli.main import COMMANDS
from blackjack.ui.cli.main import blackjack as group
from blackjack.ui.web.app import ROUTES
from blackjack.ui.web.routes import friends
from tests.support import DATA, run

SAMPLES = [
    blackjack.Player("Ann"),
    blackjack.House("House"),
    blackjack.Shark("Shark"),
    blackjack.Dealer(),
    blackjack.Deck(),
]
RULE_KEYS = [field.name for field in dataclasses.fields(Rules)]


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
    settable = {key for sample in SAMPLES if type(sample) is kind for key in vars(sample)}
    for key in sorted(key for key in found | settable if not key.startswith("_")):
        member = getattr(kind, key, None)
        yield f"{name}.{key}"
        if key in settable or (isinstance(member, property) and member.fset):
            yield f"{name}.{key} can be set"
        if issubclass(kind, enum.Enum):
            yield f"{name}.{key} is {member.value!r}"
        elif callable(member):
            yield from arguments(f"{name}.{key}", member)
    for place, key in enumerate(getattr(kind, "__match_args__", ())):
        if not key.startswith("_"):
            yield f"{name} matches {place}: {key}"
    if issubclass(kind, Exception | blackjack.Player):
        yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-1])
    if "__init__" in found and (kind in (Card, Rules) or not dataclasses.is_dataclass(kind)):
        yield from () if issubclass(kind, enum.Enum) else arguments(name, kind.__init__)


def library():
    for module in (blackjack, blackjack.env):
        for name in module.__all__:
            yield name
            if inspect.isclass(value := getattr(module, name)):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from arguments(name, value)


def flags():
    yield from (f"blackjack {flag}" for option in group.params for flag in option.opts)
    commands = {name: group.get_command(None, name) for name in COMMANDS}
    for parent in ("sessions", "progress"):
        commands |= {f"{parent} {name}": it for name, it in commands[parent].commands.items()}
    for name, command in commands.items():
        options = command.params
        for option in options:
            is_rule = option.name in RULE_KEYS
            for flag in option.opts + option.secondary_opts:
                yield f"rule flag {flag}" if is_rule else f"blackjack {name} {flag}"
            for choice in getattr(option.type, "choices", ()):
                yield f"blackjack {name} {option.opts[0]} {choice}"
        if set(RULE_KEYS) <= {option.name for option in options}:
            yield f"blackjack {name} takes every rule flag"


def presets():
    for name, keys in run("rules", "--json").json.items():
        yield from (f"preset {name} {key} = {json.dumps(value)}" for key, value in keys.items())


def keys_of(value, depth=9):
    """The path of every key in some JSON, such as `habits[].cost`."""
    if isinstance(value, list):
        yield from (f"[].{path}" for item in value for path in keys_of(item, depth))
    elif isinstance(value, dict) and depth:
        for key, inner in value.items():
            yield key
            for path in keys_of(inner, depth - 1):
                yield key + path if path.startswith("[") else f"{key}.{path}"


def outputs(folder):
    chart, log, export = folder / "chart.txt", folder / "log", folder / "rounds.csv"
    chart.write_text("16 S S S S S S S S S S\nhard 12 (4 cards) S S S S S S S S S S\n")
    run("play", "--guest", "--players", "A,B", "--cards", "T 9 T T", "--log", log, typed="10 0 s")
    yield from (f"log {key}" for key in keys_of(json.loads(log.read_text())))
    run("sessions", "add", "--hours", 1, "--net", 5, "--bet", 5)
    run("stats", "--export", export)
    columns = export.read_text().splitlines()[0].split(",")
    yield from (f"export {place}: {column}" for place, column in enumerate(columns))
    for depth, *args in (
        (9, "stats"),
        (9, "hand", "8 8", "A", "--surrender", "early"),
        (1, "chart", "--rules", "charlie"),
        (9, "edge", "--rules", "charlie", "--chart", chart),
        (9, "simulate", "--rounds", "100", "--count", "ko"),
        (9, "plan", "--rounds", "100", "--bankroll", "9"),
        (9, "trip", "--hours", "0.01"),
        (9, "compare", "--rounds", "100", "--count", "ko", "--count", "zen"),
        (9, "indices", "--rules", "classic"),
        (9, "rules", "standard"),
        (1, "settings"),
        (9, "sessions"),
        (2, "side-bet", "21+3"),
    ):
        for key in keys_of(run(*args, "--json").json, depth):
            if not key.startswith("outcomes.nets."):  # those keys are the nets that came up
                yield f"blackjack {args[0]} --json {key}"


def environment():
    for count in (None, "hi-lo"):
        env = gymnasium.make("blackjack.env:CasinoBlackjack-v0", count=count)
        yield f"CasinoBlackjack-v0 with count {count} observes {env.observation_space}"
        yield f"CasinoBlackjack-v0 acts {env.action_space}"
    yield from (f"CasinoBlackjack-v0 reset info {key}" for key in env.reset(seed=1)[1])
    env.reset(options={"cards": "T 9 T T"})
    yield from (f"CasinoBlackjack-v0 step info {key}" for key in env.step(0)[4])


def addresses():
    """Any page may have been bookmarked."""
    routes = *ROUTES, *friends.ROUTES
    return [f"route {route.path}" for route in routes]


def test_the_public_surface_is_as_promised(tmp_path, format_1):
    surface = {*library(), *flags(), *presets(), *outputs(tmp_path), *environment()}
    surface |= set(addresses())
    now = tmp_path / "surface.txt"
    now.write_text("".join(f"{line}\n" for line in sorted(surface)))
    promised = (DATA / "surface.txt").read_text().splitlines()
    assert not set(promised) - surface, "These were promised, and are gone."
    assert sorted(surface) == promised, f"To promise the new names too, copy {now} to {DATA}."
