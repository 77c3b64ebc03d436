"""Writing the files that users ask for, without harm to any other.

| The target | Is written by |
|---|---|
| An ordinary file | `replace_file`: all or nothing |
| A hard link, or a file in a read-only folder | `_overwrite`: in place |
| A pipe, a device, a log, or a file that the shell opened | `Output.append` |
"""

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
SQLITE_HEADER = b"SQLite format 3\0"


class Output:
    """A file, pipe or device to write to. It is checked on creation, before any slow work.

    It refuses the user's progress database, any of the `inputs`, a folder and a read-only file.
    Other SQLite files are refused too, unless it is created with `may_be_a_database`. The caller
    must then check the `is_database` attribute before writing.
    """

    def __init__(
        self, path: Path, inputs: Iterable[Path] = (), *, may_be_a_database: bool = False
    ) -> None:
        self.name = printable(path)
        self._path = path
        self._file: BinaryIO | None = None
        self.descriptor = _descriptor_of(path)
        """Its file descriptor, if the shell has already opened it, as with /dev/stdout."""
        with self._reporting_errors():
            self.is_stream = path.exists() and not (path.is_file() or path.is_dir())
            """Whether it is a pipe or a device, which can be written to but not replaced."""
            if _is_progress(path):
                raise InputError(f"{self.name} is your saved progress. Choose another file.")
            if not self.is_stream:
                with suppress(FileNotFoundError):
                    self._check_existing_file(inputs)
            self.is_database = not self.is_stream and _is_database(path)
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
        with self._reporting_errors():
            target = self._path.resolve()  # so that a symbolic link stays a link
            if _must_write_in_place(target):
                _overwrite(target, data)
            else:
                replace_file(target, data)

    def append(self, data: bytes) -> None:
        """Append the data. The file stays open until `close`, so a pipe's reader sees no EOF."""
        with self._reporting_errors():
            if self.descriptor is not None:
                sys.stdout.flush()
            if self._file is None:
                target = self._path if self.descriptor is None else os.dup(self.descriptor)
                self._file = open(target, "ab", buffering=0)  # noqa: PTH123, SIM115
            size = os.fstat(self._file.fileno()).st_size
            try:
                while data:  # a write can be partial, as when the disk is nearly full
                    data = data[self._file.write(data) :]
            except OSError:
                with suppress(OSError):  # half a line would spoil the next one too
                    self._file.truncate(size)
                raise

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None

    def _check_existing_file(self, inputs: Iterable[Path]) -> None:
        path, mode = self._path, self._path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise OutputError(f"cannot write {self.name}: it is a folder.")
        if _is_same_file(path, _STDIN) or any(_is_same_file(path, read) for read in inputs):
            raise InputError(f"{self.name} is also read by this command. Choose another file.")
        # `os.access` lets an administrator write to anything, so check the mode too.
        is_writable = "w" in stat.filemode(mode) and os.access(path, os.W_OK)
        if self.descriptor is None and not is_writable:
            raise OutputError(f"cannot write {self.name}: it is read-only.")

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, BrokenPipeError) and self.descriptor == _STDOUT:
                raise  # no error to report: a reader such as `head` may stop early
            raise OutputError(f"cannot write {self.name}: {reason(error)}.") from None


def replace_file(path: Path, data: bytes) -> None:
    """Replace a file atomically, by renaming a temporary one. The old file's mode is kept."""
    old_mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    temporary = path.with_name(f".blackjack-{os.urandom(8).hex()}")
    temporary.touch(0o666 if old_mode is None else 0o600, exist_ok=False)
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old_mode is not None:
            with suppress(OSError):  # not every file system has modes
                temporary.chmod(old_mode)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _must_write_in_place(path: Path) -> bool:
    """Whether a file can't be replaced by a rename: it has hard links, or a read-only folder."""
    return path.exists() and (path.stat().st_nlink > 1 or not os.access(path.parent, os.W_OK))


def _overwrite(path: Path, data: bytes) -> None:
    """Rewrite a file in place, and restore its contents if that fails."""
    old = path.read_bytes()
    try:
        path.write_bytes(data)
    except OSError:
        path.write_bytes(old)
        raise


def _descriptor_of(path: Path) -> int | None:
    """The open descriptor that a path refers to: stdout, stderr or /dev/fd/N. Otherwise None."""
    candidates = [_STDOUT, _STDERR]
    if path.parent.name == "fd" and path.name.isdecimal():
        candidates.insert(0, int(path.name))
    return next((number for number in candidates if _is_same_file(path, number)), None)


def _is_database(path: Path) -> bool:
    with suppress(FileNotFoundError, PermissionError), path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


def _is_progress(path: Path) -> bool:
    """Whether a path is the user's progress database, its journal or one of its lock files.

    Names are compared, since the file may not exist yet, and some file systems ignore case.
    """
    progress = progress_path()
    journal = Path(f"{os.path.realpath(progress)}-journal")
    locks = [lock_path(progress), *progress.parent.glob(f"{progress.stem}.*.lock")]
    names = [os.path.realpath(own).casefold() for own in (progress, journal, *locks)]
    return os.path.realpath(path).casefold() in names


def _is_same_file(path: Path, other: Path | int) -> bool:
    try:
        status = path.stat()
        # On Windows, every pipe and device has the inode 0.
        return status.st_ino != 0 and os.path.samestat(status, os.stat(other))  # noqa: PTH116
    except (OSError, OverflowError):
        return False
