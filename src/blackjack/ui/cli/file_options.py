"""The options that name a user's files."""

import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from blackjack.files.paths import as_path
from blackjack.ui.cli.options import Command

if TYPE_CHECKING:
    from blackjack.files.writing import Output

_INPUTS = "blackjack.inputs"


class _File(click.Path):
    """A path that Click does not check, since the code that opens it gives a better error."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return as_path(value)


FILE = _File()


def files_read() -> list[Path]:
    """The user's files that the running command has read, and so must not write to."""
    read: list[Path] = click.get_current_context().meta.setdefault(_INPUTS, [])
    return read


def chart_option(purpose: str) -> Callable[[Command], Command]:
    return click.option(
        "--chart",
        "chart_files",
        multiple=True,
        type=FILE,
        metavar="FILE",
        help=f"{purpose} Repeat it for a chart in several files.",
    )


def write_output(file: "Output", contents: str) -> None:
    file.write(contents)
    print(f"Wrote {file.name}.", file=sys.stderr)


def output_file(path: Path | None, endings: Collection[str]) -> tuple["Output | None", str]:
    """Return the file for `--output`, and the extension that sets its format. A pipe gets CSV."""
    from blackjack.files.writing import Output  # most commands write no file

    if not path:
        return None, ""
    file = Output(path, files_read())
    if path.suffix.lower() in endings:
        return file, path.suffix.lower()
    if not file.is_stream and file.descriptor is None:
        raise click.UsageError(
            f"cannot tell how to write {file.name}. End it in {', '.join(endings)}."
        )
    return file, ".csv"
