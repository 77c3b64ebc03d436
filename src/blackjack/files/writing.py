"""Writing the files that users ask for, without harm to any other."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from blackjack.errors import InputError, OutputError, printable, reason
from blackjack.files.paths import lock_path, progress_path

_STDIN, _STDOUT, _STDERR = range(3)
_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_SQLITE_MARK = b"SQLite format 3\0"
_BINARY = getattr(os, "O_BINARY", 0)  # or Windows would change the line ends


class Output:
    """A file, pipe or device to write to. It is checked at once, so that a refusal comes before
    any work. It may not be the saved progress, one of the `inputs`, or read-only."""

    def __init__(self, path: Path, inputs: Iterable[Path] = ()) -> None:
        self.name = printable(path)
        self._path = path
        self._appending: int | None = None
        with self._explained():
            self._found = _status(path)
            self._refuse_progress()
            if self._found and not self.is_stream:
                self._refuse_inputs(self._found, inputs)
                self._refuse_unwritable(self._found)

    @property
    def is_stream(self) -> bool:
        """Whether it is a pipe or a device, which can be written to but not replaced."""
        if not self._found:
            return False
        return not (stat.S_ISREG(self._found.st_mode) or stat.S_ISDIR(self._found.st_mode))

    @property
    def descriptor(self) -> int | None:
        """Where the shell already opened it for us, as with /dev/stdout."""
        candidates = [_STDOUT, _STDERR]
        if self._path.parent.name == "fd" and self._path.name.isdecimal():
            candidates.insert(0, int(self._path.name))
        for descriptor in candidates:
            if self._found and _is_open_as(self._found, descriptor):
                return descriptor
        return None

    def write(self, text: str) -> None:
        """Write the whole text. If that fails, an older file stays as it was."""
        with self._explained():
            if self.is_stream or self.descriptor is not None:
                self.append(text)
                self.close()
            elif self._found and not self._can_be_replaced(self._found):
                _overwrite(self._path, text.encode())
            else:
                replace_file(_real(self._path), text.encode())

    def append(self, text: str) -> None:
        """Add to the end. It stays open until `close`, or a pipe's reader would see its end."""
        with self._explained():
            if self._appending is None:
                self._appending = self._open_to_append()
            if self.descriptor is not None:
                sys.stdout.flush()
            before = os.fstat(self._appending)
            try:
                _write_all(self._appending, text.encode())
            except OSError:
                with suppress(OSError):  # half a line would spoil the next one too
                    os.ftruncate(self._appending, before.st_size)
                raise

    def close(self) -> None:
        if self._appending is not None:
            os.close(self._appending)
            self._appending = None

    def _open_to_append(self) -> int:
        if self.descriptor is not None:
            return os.dup(self.descriptor)
        return os.open(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | _BINARY, 0o666)

    def _refuse_progress(self) -> None:
        """By name, since it may not exist yet, and by content, since it may have other names."""
        progress = progress_path()
        journal = Path(f"{_real(progress)}-journal")
        locks = [lock_path(progress), *progress.parent.glob(f"{progress.stem}.*.lock")]
        for kept in (progress, journal, *locks):
            if _is_same_file(self._path, kept):
                raise InputError(f"{self.name} is your saved progress. Choose another file.")
        if self._found and not self.is_stream and _is_database(self._path):
            raise InputError(
                f"{self.name} is a database, like saved progress. Choose another file."
            )

    def _refuse_inputs(self, found: os.stat_result, inputs: Iterable[Path]) -> None:
        if _is_open_as(found, _STDIN) or any(_is_same_file(self._path, read) for read in inputs):
            raise InputError(f"{self.name} is also read by this command. Choose another file.")

    def _refuse_unwritable(self, found: os.stat_result) -> None:
        if stat.S_ISDIR(found.st_mode):
            raise OutputError(f"cannot write {self.name}: it is a folder.")
        is_writable = found.st_mode & _ANYONE_WRITES and os.access(self._path, os.W_OK)
        if self.descriptor is None and not is_writable:
            raise OutputError(f"cannot write {self.name}: it is read-only.")

    def _can_be_replaced(self, found: os.stat_result) -> bool:
        """A new file would lose the old one's other names and its owner."""
        is_ours = sys.platform == "win32" or found.st_uid == os.geteuid()
        return is_ours and found.st_nlink == 1 and os.access(_real(self._path).parent, os.W_OK)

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
    old = _status(path)
    draft = path.with_name(f".blackjack-{os.urandom(8).hex()}")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, mode)
    try:
        try:
            _write_all(descriptor, data)
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
        if old:
            with suppress(OSError):  # not every disk has groups and modes
                if sys.platform != "win32":
                    os.chown(draft, -1, old.st_gid)
            with suppress(OSError):
                draft.chmod(mode)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(path: Path, data: bytes) -> None:
    """Write in place. The file grows first, so that a full disk is met before anything is lost."""
    descriptor = os.open(path, os.O_WRONLY | _BINARY)
    try:
        size = os.lseek(descriptor, 0, os.SEEK_END)
        try:
            _write_all(descriptor, data[size:])
        except OSError:
            os.ftruncate(descriptor, size)
            raise
        os.lseek(descriptor, 0, os.SEEK_SET)
        _write_all(descriptor, data[:size])
        os.ftruncate(descriptor, len(data))
    finally:
        os.close(descriptor)


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        written = os.write(descriptor, data)
        data = data[written:]


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike Path.resolve, it never raises


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    # Some disks tell no capitals from small letters.
    return str(_real(one)).casefold() == str(_real(other)).casefold()


def _is_open_as(found: os.stat_result, descriptor: int) -> bool:
    try:
        # On Windows, every pipe and device has the number 0.
        return found.st_ino != 0 and os.path.samestat(found, os.fstat(descriptor))
    except (OSError, OverflowError):
        return False


def _is_database(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_MARK)) == _SQLITE_MARK
    except OSError:
        return False
