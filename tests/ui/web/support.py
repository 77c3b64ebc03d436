"""A server on loopback, and someone who talks to it as a page's script does."""

import json
import re
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlencode

import lxml.html

from blackjack.files.paths import secret_path
from blackjack.training.store.settings import Settings
from blackjack.training.table.seating import Patience
from blackjack.training.table.table import Setup
from blackjack.ui.web.addresses import listen
from blackjack.ui.web.keys import Keys
from blackjack.ui.web.limits import Limits
from blackjack.ui.web.lobby import Lobby
from blackjack.ui.web.server import Server
from tests.support import profile

NO_HURRY = Patience(bet=600, move=600, absent=600, seat=600)
_PAGE_NAMES = count()


@contextmanager
def serving(cards="", *, port=0, share=True, saved=True, patience=NO_HURRY, **given):
    """In a thread. Unlike the command, it can have both stacked cards and a save.

    `given` are settings and limits. No clock runs out, unless they say so.
    """
    limits = Limits(burst=10**6, silence=600, grace=600)
    limits = limits._replace(**{key: given.pop(key) for key in Limits._fields if key in given})
    host = profile(saved)
    host.given = Settings(pace="instant", **given)
    keys = Keys(secret_path(), host.name, lets_friends_in=share)
    keys.load()
    listening = listen(port, None)
    lobby = Lobby(Setup(host, host.settings(), (), patience, 1, cards), limits)
    server = Server(lobby, keys, listening, limits)
    thread = threading.Thread(target=server.serve_until_stopped)
    thread.start()
    address = f"http://127.0.0.1:{listening.port}"
    try:
        yield SimpleNamespace(
            port=listening.port,
            key=keys.host_key,
            invitation=keys.invitation,
            address=address,
            root=keys.root,
            page=lambda path: address + keys.root + path,
        )
    finally:
        server.stop()
        thread.join()


def until(is_so, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def words(html):
    return " ".join(" ".join(lxml.html.fromstring(f"<div>{html}</div>").itertext()).split())


def filled_in(html, **changes):
    """What a browser would send of the page's forms."""
    forms = lxml.html.fromstring(html).xpath("//form[@id='table' or @id='trip']")
    sent = [pair for form in forms for pair in form.form_values() if pair[0] not in changes]
    return [*sent, *changes.items(), *(("changed", name) for name in changes)]


def worked_out(host, path, fields):
    while (answer := host.ask(path, fields, {"Accept": "*/*"})).status == 202:
        pass
    return json.loads(answer.text)


class Visitor:
    """It follows its link, and then no other redirect. It asks for paths under the `root` that its
    cookie is for."""

    def __init__(self, port, key=None):
        self.port = port
        self.cookie = self.root = ""
        path = f"/?key={key}"
        while key and not self.cookie:
            answer = self.ask(path)
            assert answer.status == 303
            path = answer.onward

    def connect(self, path, fields=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        sent = {"Cookie": self.cookie, "Accept": "text/html"}
        if fields is not None:
            sent["Origin"] = f"http://127.0.0.1:{self.port}"
        sent = {name: value for name, value in (sent | (headers or {})).items() if value}
        body = None if fields is None else urlencode(fields, doseq=True)
        path = self.root + path.removeprefix(self.root)
        connection.request("GET" if fields is None else "POST", path, body, sent)
        return connection

    def ask(self, path, fields=None, headers=None):
        connection = self.connect(path, fields, headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", [])[-1:]:
            self.cookie, self.root = cookie.partition(";")[0], re.search("Path=([^;]*)", cookie)[1]
        onward = response.headers.get("Location", "").removeprefix(self.root)
        return SimpleNamespace(
            status=response.status, text=text, headers=response.headers, onward=onward
        )

    def open(self, path="/table"):
        assert self.ask(path).status == 200
        return Page(self, path)


def friend(server, name):
    visitor = Visitor(server.port, server.invitation)
    assert visitor.ask("/join", {"name": name}).status == 303
    return visitor


class Page:
    """An activity's page, with its stream of updates."""

    def __init__(self, visitor, path, seen=""):
        self.visitor = visitor
        self._path, _, query = path.partition("?")
        self._query = f"{query}&page={next(_PAGE_NAMES)}"
        self._connection = visitor.connect(f"{self._path}/events?{self._query}&seen={seen}")
        self._stream = self._connection.getresponse()
        self.regions, self.frames, self.heard = {}, [], []
        self.turn = self.trouble = None
        self.read()

    def read(self):
        """The next update, or None if the stream has ended."""
        kind, deadline = None, time.monotonic() + 90
        while line := self._stream.readline().decode():
            assert time.monotonic() < deadline, self.text  # it is only being kept alive
            if line.startswith("event:"):
                kind = line.split()[1]
            elif line.startswith("data:") and kind == "trouble":
                self.trouble = json.loads(line[5:])
            elif line.startswith("data:") and kind is None:
                self.heard.append(line)
                update = json.loads(line[5:])
                self.regions |= update["regions"]
                self.frames += update["frames"]
                self.turn = update["turn"]
                return update
            elif not line.strip():
                kind = None
        return None

    def until(self, text):
        deadline = time.monotonic() + 90
        while text not in self.text:
            assert self.read(), self.text
            assert time.monotonic() < deadline, self.text

    def post(self, command, turn=None, **fields):
        fields = {"command": command, "turn": turn or self.turn} | fields
        return self.visitor.ask(f"{self._path}/send?{self._query}", fields).status

    def answer(self, *commands, **fields):
        for command in commands:
            before = self.turn
            assert self.post(command, **fields) == 204
            while self.turn == before:
                assert self.read()

    @property
    def text(self):
        return words("".join(self.regions.values()))

    @property
    def cards(self):
        return re.findall(r'data-face="(?:\w+-)?(\w+)"', self.regions["felt"])

    def call(self):
        """Say that it is still there, as a page does every few seconds."""
        return self.visitor.ask(f"/table/here?{self._query}", {}).status

    def leave(self):
        """Say goodbye, as a page does when it is closed or hidden."""
        assert self.visitor.ask(f"/table/here?{self._query}&bye", {}).status == 204
        self.close()

    def close(self):
        self._stream.close()
        self._connection.close()
