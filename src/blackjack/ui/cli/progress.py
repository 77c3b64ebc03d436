import sys
import textwrap
from pathlib import Path

import click

from blackjack.errors import InputError, printable
from blackjack.files.text import naming
from blackjack.files.writing import Output
from blackjack.program import command
from blackjack.report.figures import as_sentence
from blackjack.training.progress import merging as words
from blackjack.training.store import backups, copies, merging
from blackjack.training.store.database import Store
from blackjack.training.store.holdings import holdings
from blackjack.training.store.profiles import as_name
from blackjack.ui.cli.file_options import FILE
from blackjack.ui.cli.options import examples
from blackjack.ui.cli.saved import saved_store

_LINE = 79


@click.group(
    invoke_without_command=True,
    epilog=examples(
        "progress export laptop.sqlite", "progress merge phone.sqlite", "progress restore"
    ),
)
@click.pass_context
def progress(ctx: click.Context) -> None:
    """Sync your progress between devices, or restore a backup.

    With no command, show what is saved, and the backups.
    """
    if not ctx.invoked_subcommand:
        store = saved_store()
        _show_holdings(store)
        _show_backups(store)


@progress.command()
@click.argument("file", type=FILE)
def export(file: Path) -> None:
    """Write all the progress as one file, even while a game is open.

    An earlier copy is written over only if it has nothing that this one lacks.
    """
    store = saved_store()
    output = Output(file, may_be_a_database=True)
    if output.is_database:
        with naming(file), copies.offered(file) as old:
            if any(change.is_any for change in merging.preview(store, old)):
                raise InputError(
                    "it has progress that is not here. Merge it first, or name another."
                )
    output.write(copies.as_file(store))
    print(f"Wrote your progress to {output.name}.", file=sys.stderr)


@progress.command()
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Only say what it would change.")
@click.option("--as", "name", metavar="NAME", help="Keep the file's player apart, by this name.")
def merge(file: Path, dry_run: bool, name: str | None) -> None:
    """Add what a file of progress has and this computer lacks.

    Nothing is replaced, lost or counted twice, and a backup is made first.
    """
    name = None if name is None else as_name(name)
    with naming(file), copies.offered(file) as other:
        changes = (merging.preview if dry_run else merging.merge)(saved_store(), other, name)
    is_any = any(change.is_any for change in changes)
    print(("Merging would change this:" if dry_run else "Merged.") if is_any else words.NOTHING_NEW)
    for change in changes:
        _show_change(change, is_one_of_several=len(changes) > 1)
    for change in changes:
        if change.is_stranger and change.is_any and name is None:
            first = "" if dry_run else "restore the backup and "
            _say(f"{words.stranger_line(change)} To keep them apart, {first}merge with --as NAME.")
    if is_any and not dry_run:
        print(f"To undo it: {command('progress restore')}")


@progress.command()
@click.argument("number", type=int, default=1, metavar="[N]")
def restore(number: int) -> None:
    """Go back to a backup: the latest, or the Nth that `progress` lists.

    What it replaces becomes the latest backup, so this can be undone too.
    """
    store = saved_store()
    kept = backups.backups(store)
    if not kept:
        raise InputError("there is no backup. One is made before each merge that changes anything.")
    if not 1 <= number <= len(kept):
        raise InputError(f"there is no backup {number}: there are {len(kept)}.")
    backup = kept[number - 1]
    with naming(backup.path), copies.offered(backup.path) as old:
        backups.replace(store, old)
    print(f"Went back to {words.backup_name(backup)}.")
    _show_holdings(store)
    print(f"What it replaced is the latest backup now. To undo this: {command('progress restore')}")


def _say(text: str, indent: str = "") -> None:
    print(
        textwrap.fill(
            text, _LINE, initial_indent=indent, subsequent_indent=indent + "  " * bool(indent)
        )
    )


def _show_holdings(store: Store) -> None:
    held = holdings(store)
    for holding in held:
        who = words.whose(holding)
        _say(f"{who + ' has' if who else 'You have'} {words.holding_line(holding)}")
    if not held:
        print("No progress is saved yet.")


def _show_backups(store: Store) -> None:
    if kept := backups.backups(store):
        print(f"\nIn {printable(kept[0].path.parent)}:")
        for number, backup in enumerate(kept, start=1):
            name = as_sentence(words.backup_name(backup))
            _say(f"{number}  {name}. {words.backup_contents(backup)}", " ")


def _show_change(change: merging.Change, *, is_one_of_several: bool) -> None:
    lines, who = words.change_lines(change), words.whose(change.after)
    if lines and (who or is_one_of_several):
        print(f"{who or 'The default profile'}:")
    for line in lines:
        _say(line, "  ")
