"""The web app's access keys, for links and cookies. All derive from one secret saved on disk."""

import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from blackjack.errors import StorageError, printable, reason
from blackjack.files.writing import replace_file
from blackjack.training.store.profiles import key_of

_SECRET_BYTES = 32
_KEY_BYTES = 18
_MARK_BYTES = 4
_BEFORE_THE_MARK = " (friend "
"""A pass holds a name and a random mark, so no name that is typed can open another's profile."""
_OWNER_ONLY = 0o600
_PASS = re.compile(r"((?:[0-9a-f]{2}){1,200})\.[\w-]+", re.ASCII)


class Role(Enum):
    HOST = auto()
    FRIEND = auto()
    INVITED = auto()
    """They have the invitation, and have yet to give a name."""


class Caller(NamedTuple):
    """Who sent a request: the host, a friend who is only invited, or a friend who has joined.

    Only a friend who has joined has a `profile` and a `name`.
    """

    role: Role
    profile: str = ""
    name: str = ""


HOST = Caller(Role.HOST)


class Keys:
    """Makes and checks a server's access keys. Friends' keys work only with `lets_friends_in`."""

    def __init__(self, path: Path, profile: str, *, lets_friends_in: bool) -> None:
        self.lets_friends_in = lets_friends_in
        self._path = path
        self._profile = key_of(profile)
        self._secret = secrets.token_bytes(_SECRET_BYTES)

    def load(self) -> None:
        """Read the secret that all access keys derive from, or save a new one if it is unreadable.

        Raise `StorageError` if saving fails. The keys then still work, until the server stops.
        """
        if saved := self._saved():
            self._secret = saved
        else:
            self.renew()

    def were_renewed(self) -> bool:
        """Reload the keys' secret from disk, and return whether another process has changed it."""
        before, self._secret = self._secret, self._saved() or self._secret
        return self._secret != before

    def renew(self) -> None:
        """Save a new secret, so that no earlier link, invitation or cookie works."""
        secret = secrets.token_bytes(_SECRET_BYTES)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(_OWNER_ONLY)
            self._path.chmod(_OWNER_ONLY)
            replace_file(self._path, secret)
        except OSError as error:
            place = printable(self._path)
            raise StorageError(
                f"cannot save the link's secret in {place}: {reason(error)}."
            ) from None
        self._secret = secret

    @property
    def cookie_name(self) -> str:
        """The name of the access key's cookie. It varies by profile, as all ports share cookies."""
        return f"blackjack-{self._signed('cookie')[:8]}"

    @property
    def root(self) -> str:
        """The secret URL prefix of every page. The access key's cookie is sent only under it.

        A server on another port cannot guess it, so cannot get a browser to hand over the key.
        """
        return f"/at/{self._signed('root')}"

    def path_inside(self, path: str) -> str | None:
        """Return `path` without the secret URL prefix, or None if it is not under that prefix."""
        start, rest = path[: len(self.root)], path[len(self.root) :]
        return rest if _is_same(start, self.root) and rest.startswith("/") else None

    @property
    def host_key(self) -> str:
        return self._signed("host")

    @property
    def invitation(self) -> str:
        return self._signed("invitation")

    def new_pass(self, name: str) -> str:
        """Return a new access key for a friend who joins, tied to a new profile of their own."""
        return self._pass(f"{name}{_BEFORE_THE_MARK}{secrets.token_hex(_MARK_BYTES)})")

    def caller(self, key: str) -> Caller | None:
        if _is_same(key, self.host_key):
            return HOST
        if not self.lets_friends_in:
            return None
        if _is_same(key, self.invitation):
            return Caller(Role.INVITED)
        if match := _PASS.fullmatch(key):
            profile = bytes.fromhex(match[1]).decode(errors="replace")
            if _is_same(key, self._pass(profile)):
                return Caller(Role.FRIEND, profile, profile.rpartition(_BEFORE_THE_MARK)[0])
        return None

    def _saved(self) -> bytes | None:
        try:
            with self._path.open("rb") as file:
                saved = file.read(_SECRET_BYTES + 1)
        except OSError:
            return None
        return saved if len(saved) == _SECRET_BYTES else None

    def _pass(self, profile: str) -> str:
        return f"{profile.encode().hex()}.{self._signed(f'friend {profile}')}"

    def _signed(self, what: str) -> str:
        message = repr((self._profile, what)).encode()
        return urlsafe_b64encode(hmac.digest(self._secret, message, "sha256")[:_KEY_BYTES]).decode()


def _is_same(given: str, key: str) -> bool:
    """Compare two keys in constant time."""
    return hmac.compare_digest(given.encode(errors="replace"), key.encode())
