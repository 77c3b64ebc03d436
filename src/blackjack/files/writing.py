"""Writing the files that users ask for, without harm to any other."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from blackjack.errors import InputError, OutputError, printable, reason
from blackjack.files.paths import lock_path, progress_path

_STDIN, _STDOUT, _STDERR = range(3)
_SQLITE_MARK = b"SQLite format 3\0"


class Output:
    """A file, pipe or device to write to. It is checked at once, so that a refusal comes before
    any work. It may not be the saved progress, one of the `inputs`, or read-only. Nor may it be any
    other database, unless the caller will look into one that `is_database`."""

    def __init__(
        self, path: Path, inputs: Iterable[Path] = (), *, may_be_a_database: bool = False
    ) -> None:
        self.name = printable(path)
        self.is_database = False
        self._path = path
        self._file: BinaryIO | None = None
        self.descriptor = _descriptor_of(path)
        """Where the shell already opened it for us, as with /dev/stdout."""
        with self._explained():
            self.is_stream = path.exists() and not (path.is_file() or path.is_dir())
            """Whether it is a pipe or a device, which can be written to but not replaced."""
            if _is_progress(path):
                raise InputError(f"{self.name} is your saved progress. Choose another file.")
            if not self.is_stream:
                with suppress(FileNotFoundError):
                    self._check_old_file(path.stat().st_mode, inputs)
        if self.is_database and not may_be_a_database:
            raise InputError(
                f"{self.name} is a database, like saved progress. Choose another file."
            )

    def write(self, contents: str | bytes) -> None:
        """Write the whole file. If that fails, an older one stays as it was."""
        data = contents.encode() if isinstance(contents, str) else contents
        if self.is_stream or self.descriptor is not None:
            self.append(data)
            self.close()
            return
        with self._explained():
            real = self._path.resolve()  # so that a link stays a link
            if real.exists() and (real.stat().st_nlink > 1 or not os.access(real.parent, os.W_OK)):
                _overwrite(real, data)
            else:
                replace_file(real, data)

    def append(self, data: bytes) -> None:
        """Add to the end. It stays open until `close`, or a pipe's reader would see its end."""
        with self._explained():
            if self.descriptor is not None:
                sys.stdout.flush()
            if self._file is None:
                target = self._path if self.descriptor is None else os.dup(self.descriptor)
                self._file = open(target, "ab", buffering=0)  # noqa: PTH123, SIM115
            size = os.fstat(self._file.fileno()).st_size
            try:
                while data:  # a disk that is filling up takes only a part
                    data = data[self._file.write(data) :]
            except OSError:
                with suppress(OSError):  # half a line would spoil the next one too
                    self._file.truncate(size)
                raise

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None

    def _check_old_file(self, mode: int, inputs: Iterable[Path]) -> None:
        path = self._path
        if stat.S_ISDIR(mode):
            raise OutputError(f"cannot write {self.name}: it is a folder.")
        with suppress(PermissionError), path.open("rb") as file:
            self.is_database = file.read(len(_SQLITE_MARK)) == _SQLITE_MARK
        if _is_same_file(path, _STDIN) or any(_is_same_file(path, read) for read in inputs):
            raise InputError(f"{self.name} is also read by this command. Choose another file.")
        # The system lets an administrator write to anything, so the mode is looked at too.
        is_writable = "w" in stat.filemode(mode) and os.access(path, os.W_OK)
        if self.descriptor is None and not is_writable:
            raise OutputError(f"cannot write {self.name}: it is read-only.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, BrokenPipeError) and self.descriptor == _STDOUT:
                raise  # as for any other output, its reader may stop when it has had enough
            raise OutputError(f"cannot write {self.name}: {reason(error)}.") from None


def replace_file(path: Path, data: bytes) -> None:
    """Put a new file in the old one's place in one step, with the old one's mode."""
    old_mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    draft = path.with_name(f".blackjack-{os.urandom(8).hex()}")
    draft.touch(0o666 if old_mode is None else 0o600, exist_ok=False)
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old_mode is not None:
            with suppress(OSError):  # not every disk has modes
                draft.chmod(old_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _overwrite(path: Path, data: bytes) -> None:
    """For a file that has another name too, or whose folder is read-only."""
    old = path.read_bytes()
    try:
        path.write_bytes(data)
    except OSError:
        path.write_bytes(old)
        raise


def _descriptor_of(path: Path) -> int | None:
    candidates = [_STDOUT, _STDERR]
    if path.parent.name == "fd" and path.name.isdecimal():
        candidates.insert(0, int(path.name))
    return next((number for number in candidates if _is_same_file(path, number)), None)


def _is_progress(path: Path) -> bool:
    """By name, since it may not exist yet. Some disks tell no capitals from small letters."""
    progress = progress_path()
    journal = Path(f"{os.path.realpath(progress)}-journal")
    locks = [lock_path(progress), *progress.parent.glob(f"{progress.stem}.*.lock")]
    names = [os.path.realpath(kept).casefold() for kept in (progress, journal, *locks)]
    return os.path.realpath(path).casefold() in names


def _is_same_file(path: Path, other: Path | int) -> bool:
    try:
        found = path.stat()
        # On Windows, every pipe and device has the number 0.
        return found.st_ino != 0 and os.path.samestat(found, os.stat(other))  # noqa: PTH116
    except (OSError, OverflowError):
        return False
