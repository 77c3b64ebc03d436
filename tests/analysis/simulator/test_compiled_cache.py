"""Compiled code that is damaged, out of date or unwritable never changes an answer."""

import pytest

from blackjack.analysis.simulator import native
from tests.support import run_apart


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """Gives the code, and whether it was compiled. The compiler is a stand-in, which is quick."""
    for name in ("native.py", "kernel.py", "layout.py", "compiling.py"):
        (tmp_path / name).write_text("first")
    monkeypatch.setattr(native, "__file__", str(tmp_path / "native.py"))
    monkeypatch.setattr(native, "compiled_for", lambda _: (tmp_path / "kernel.py").read_bytes())
    monkeypatch.setenv("BLACKJACK_CACHE", str(tmp_path / "cache"))

    def code():
        told = []
        return native.cached_code(lambda: told.append(True)), bool(told)

    return code


def test_damaged_code_is_compiled_again(compiled, tmp_path):
    assert [compiled(), compiled()] == [(b"first", True), (b"first", False)]
    (kept,) = tmp_path.rglob("*.o")
    kept.write_bytes(b"firs")
    assert compiled() == (b"first", True)


def test_changed_source_is_compiled_again(compiled, tmp_path):
    compiled()
    (tmp_path / "kernel.py").write_text("second")
    assert [compiled(), compiled()] == [(b"second", True), (b"second", False)]


def test_a_package_that_cannot_be_written_to_keeps_it_in_the_users_cache(compiled, tmp_path):
    (tmp_path / "__pycache__").write_text("no folder")
    assert [compiled(), compiled()] == [(b"first", True), (b"first", False)]
    assert list((tmp_path / "cache").glob("*.o"))


def test_code_that_is_kept_needs_no_numba(tmp_path):
    flags = ["simulate", "--rounds", 1000, "--seed", 1, "--json"]
    first = run_apart(*flags)
    (tmp_path / "numba.py").write_text("import os; os._exit(9)")
    assert run_apart(*flags, PYTHONPATH=str(tmp_path)).json == first.json
