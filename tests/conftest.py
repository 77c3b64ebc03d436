import gc
import os
import shutil
import signal
import subprocess
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from hypothesis import settings

# As the command does for itself. The first counts only before NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(300_000)

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A job in the background ignores these, and so would every program that a test sends them to.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# Those that run servers, kill processes, install wheels, or work long for a precise figure.
SLOW = (
    "analysis/counting/test_counting",
    "analysis/planning/",
    "analysis/simulator/",
    "analysis/solver/test_side_bets",
    "analysis/solver/test_values",
    "files/test_fuzz",
    "test_agreement",
    "test_docs",
    "training/coach/test_reasons",
    "training/store/test_kills",
    "training/store/test_merge_laws",
    "training/store/test_sessions",
    "training/store/test_trouble",
    "training/test_checkout",
    "training/test_exam",
    "training/test_playout",
    "training/test_today",
    "training/test_variants",
    "ui/cli/test_settings",
    "ui/cli/test_wheel",
    "ui/tui/",
    "ui/web/",
)


def pytest_configure():
    """A player keeps to a table or two, but the tests come back to the same few dozen."""
    from blackjack.analysis.charts import best
    from blackjack.training.coach import hands

    best.solve_play = lru_cache(40)(best.Solution)
    hands.candidates = lru_cache(20)(hands.candidates.__wrapped__)
    hands.unlike_blackjack = lru_cache(20)(hands.unlike_blackjack.__wrapped__)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests often wait for a browser, a terminal or an index."""
    return min(os.cpu_count() or 1, 8) + 1


def pytest_collection_modifyitems(items):
    """The browser's tests go first, so that one worker has them while the rest compute."""
    items.sort(key=lambda item: "browser" not in item.fixturenames)
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def cache_home(tmp_path_factory):
    """One for the whole run, since indices take seconds to work out."""
    folder = tmp_path_factory.getbasetemp()
    return (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "cache"


@pytest.fixture(scope="session")
def built_app(cache_home):
    """Built once for all the test workers, unless $BUILT_APP names one."""
    from tests.support import ROOT, require

    require(shutil.which("npm"), "npm")
    folder = Path(os.environ.get("BUILT_APP") or cache_home.parent / "app")
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            subprocess.run([ROOT / "scripts" / "build-app", folder], check=True)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, cache_home, monkeypatch):
    """No test touches the saved progress or the cache of whoever runs it."""
    monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_home))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR", "BLACKJACK_CACHE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _only_the_usual_side_bets():
    """A test may define one of its own."""
    from blackjack.engine.side_bet_kinds import KINDS

    usual = set(KINDS)
    yield
    for name in KINDS.keys() - usual:
        del KINDS[name]


@pytest.fixture(scope="session")
def _known_choices():
    from blackjack.analysis.solver.values import _choice

    @cache
    def known(asked):
        values = cache(lambda: _choice(asked).values())
        house = cache(lambda: _choice(asked).house())
        return SimpleNamespace(values=lambda: dict(values()), house=lambda: dict(house()))

    return known


@pytest.fixture
def hands_solved_once(_known_choices, monkeypatch):
    """Drills ask the same hands again and again, and the solver keeps only its last few."""
    monkeypatch.setattr("blackjack.analysis.solver.values._choice", _known_choices)


@pytest.fixture
def deals_alike(monkeypatch):
    """A deal's id is random, so two tables would otherwise never show quite the same."""
    monkeypatch.setattr("blackjack.training.table.game.new_id", lambda: 1)


def _as_saved(name, home):
    home.mkdir()
    return Path(shutil.copy(Path(__file__).parent / "data" / name, home / "progress.sqlite"))


@pytest.fixture
def format_1(home):
    """The saved progress is a copy of what release 1.0.0 saved in several sittings."""
    return _as_saved("progress-v1-rich.sqlite", home)


@pytest.fixture
def format_3(home):
    """The same, of release 1.1.0."""
    return _as_saved("progress-v3-rich.sqlite", home)


@pytest.fixture
def text_file(tmp_path):
    def save(text, name="mine.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save
