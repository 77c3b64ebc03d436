"""The browser's server, on loopback: its first pages, its pages over a million saved rounds, a
live plan, and seven people who never stop to think.

python benchmarks/web.py [ROUNDS]

ROUNDS are those of the seven. With 0, only the plan is timed.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from importlib.resources import files
from random import Random
from urllib.parse import urlencode, urlsplit

from saves import BLACKJACK, fill
from timing import wall_time

ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 10_000
SAVED_ROUNDS = 1_000_000
LOADS = 30
"""Of each page."""
SIGNS = ["6D H17 LS", "2D H17", "8D S17", "6D S17 RSA"]
GAMES = ["H17", "S17 LS", "H17 RSA NDAS", "spanish-21", "free-bet"]
CHANGES, TABS = 200, 3
STALE = 409
"""The question changed while its answer was on the way."""
FRIENDS = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
PAGES = ["/", "/table", "/learn", "/lesson", "/drills", "/drill/strategy", "/progress", "/rules"]


@contextmanager
def server(**env):
    """Gives its process id, the host's link and the invitation."""
    command = [BLACKJACK, "web", "--no-open", "--port", "0", "--share", "--address", "127.0.0.1"]
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"BLACKJACK_HOME": home, "XDG_CACHE_HOME": home} | env
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
            links = []
            while len(links) < 3:
                links += re.findall(r"http://\S+", process.stdout.readline())
            try:
                yield process.pid, links[0], links[2]
            finally:
                process.terminate()


class Person:
    """Does what a page's script does."""

    def __init__(self, link):
        address = urlsplit(link)
        self._place = address.netloc
        self._headers = {"Origin": f"http://{self._place}"}
        self._connection = HTTPConnection(self._place)
        self._news = threading.Condition()
        self.turn = self.controls = self.felt = ""
        self.moves_seen = 0
        self._root, self._sent_to = "", f"/?{address.query}"
        while not self._root:
            self.ask(self._sent_to)

    def ask(self, path, **fields):
        body = urlencode(fields).encode() or None
        self._connection.request(
            "POST" if fields else "GET", self._root + path, body, self._headers
        )
        response = self._connection.getresponse()
        self.was_stale = response.status == STALE
        assert response.status < 400 or self.was_stale, response.status
        self._sent_to = response.getheader("Location")
        for cookie in response.headers.get_all("Set-Cookie", [])[-1:]:
            self._headers["Cookie"] = cookie.partition(";")[0]
            self._root = re.search("Path=([^;]*)", cookie)[1]
        return response.read()

    def sit_down(self):
        self.ask("/table")
        stream = HTTPConnection(self._place)
        stream.request("GET", f"{self._root}/table/events?page=1", headers=self._headers)
        threading.Thread(target=self._listen, args=[stream.getresponse()], daemon=True).start()
        self.wait_until(lambda: self.turn)

    def wait_until(self, is_so):
        with self._news:
            assert self._news.wait_for(is_so, timeout=60)

    def answer(self, command):
        asked = self.turn
        # A move says that its page is there, so one who never stops need not call as well.
        self.ask("/table/send?page=1", command=command, turn=asked)
        self.wait_until(lambda: self.turn != asked)

    def _listen(self, stream):
        for line in stream:
            if line.startswith(b"data: {"):
                update = json.loads(line[5:])
                with self._news:
                    self.controls = update["regions"].get("controls", self.controls)
                    self.felt = update["regions"].get("felt", self.felt)
                    if "felt" in update["regions"] and "Waiting for" not in self.felt:
                        self.moves_seen += 1
                    self.turn = update["turn"]
                    self._news.notify_all()

    def choice(self):
        """The least bet, and then as the house would play. None if nothing is asked."""
        offered = re.findall(r'data-command="(\w+)"', self.controls)
        if 'class="bet"' in self.controls:
            return "1"
        if "stand" in offered:
            total = re.search(r'in-play.*?class="total">\D*(\d+)', self.felt, re.DOTALL)
            return "hit" if int(total[1]) < 17 else "stand"
        return next((each for each in offered if each in ("decline", "yes")), None)


def time_a_move(mover, everyone):
    """The seconds until the mover has the answer, and until everyone has."""
    command = mover.choice()
    is_dealt = command != "1" or sum(person.choice() == "1" for person in everyone) == 1
    seen = [person.moves_seen for person in everyone]
    start = time.perf_counter()
    mover.answer(command)
    answered = time.perf_counter() - start
    if is_dealt and not mover.was_stale:
        for person, before in zip(everyone, seen, strict=True):
            person.wait_until(lambda person=person, before=before: person.moves_seen > before)
    return answered, time.perf_counter() - start


def play_a_round(everyone):
    times = []
    for person in everyone:
        if person.choice() == "yes":  # to a new bankroll
            person.answer("yes")
    for person in everyone:
        times.append(time_a_move(person, everyone))
    while movers := [each for each in everyone if each.choice() not in (None, "1", "yes")]:
        times.append(time_a_move(movers[0], everyone))
    return times


def megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def percentiles(name, seconds):
    cuts = statistics.quantiles(seconds, n=100)
    print(f"{name:34}" + "".join(f"{1000 * cuts[at - 1]:8.1f}" for at in (50, 95, 99)))


def first_pages():
    """A page is counted with every script and style that there is."""
    static = sum(
        len(file.read_bytes()) for file in (files("blackjack.ui.web") / "static").iterdir()
    )
    with server() as (_, link, _):
        host = Person(link)
        for path in PAGES:
            start = time.perf_counter()
            size = len(host.ask(path)) + static
            print(f"{path:18}{time.perf_counter() - start:6.2f} s{size / 1000:6.0f} KB")


def load_pages(link):
    """The seconds that each page took, each time."""
    reader, times = Person(link), {path: [] for path in PAGES}
    for _ in range(LOADS):
        for path in PAGES:
            times[path].append(wall_time(reader.ask, path))
            time.sleep(0.07)  # the server takes 30 requests a second from one person
    return times


def long_history():
    """One person plays, while their other tab loads every page in turn."""
    with tempfile.TemporaryDirectory() as home:
        choices = fill(home, SAVED_ROUNDS)
        with server(BLACKJACK_HOME=home) as (_, link, _), ThreadPoolExecutor(1) as other_tab:
            host, moves = Person(link), []
            first = {path: wall_time(host.ask, path) for path in PAGES}
            host.sit_down()
            loading = other_tab.submit(load_pages, link)
            while not loading.done():
                moves += [answered for answered, _ in play_a_round([host])]
                time.sleep(0.2)
    print(f"With {SAVED_ROUNDS:,} rounds and {choices:,} choices saved")
    print(f"{'Milliseconds':34}   first  median   worst")
    for path, times in loading.result().items():
        first_median_worst(path, [first[path], *times])
    first_median_worst(f"A move, of {len(moves):,} meanwhile", moves)


def first_median_worst(name, seconds):
    figures = seconds[0], statistics.median(seconds), max(seconds)
    print(f"{name:34}" + "".join(f"{1000 * figure:8.1f}" for figure in figures))


def full_table():
    with server() as (pid, link, invitation):
        everyone = [Person(link), *(Person(invitation) for _ in FRIENDS)]
        for friend, name in zip(everyone[1:], FRIENDS, strict=True):
            friend.ask("/join", name=name)
        for person in everyone:
            person.sit_down()
        times, empty = [], []
        for played in range(1, ROUNDS + 1):
            times += play_a_round(everyone)
            empty.append(wall_time(everyone[0].ask, "/alive"))
            if played % (ROUNDS // 10) == 0:
                print(f"After {played:6,} rounds{megabytes(pid):7.1f} MB", flush=True)
    print(f"{f'Milliseconds, of {len(times):,} moves':34}  median    95th    99th")
    percentiles("An empty request", empty)
    percentiles("A move, until it is answered", [answered for answered, _ in times])
    percentiles("A move, until all seven have it", [shown for _, shown in times])


def ask_for_a_plan(planner, **changes):
    """The answer for one game, and its seconds."""
    fields = {"bankroll": 20_000, "least1": 15, "others1": 2} | changes
    time.sleep(0.04)  # the server takes 30 requests a second from one person
    start = time.perf_counter()
    return json.loads(planner.ask("/plan/figures", **fields)), time.perf_counter() - start


def time_a_new_game(planner, sign):
    """The seconds until it has a plan, and until all its rounds are dealt."""
    answer, first = ask_for_a_plan(planner, sign1=sign)
    start = time.perf_counter()
    while not answer["is_sharp"]:
        answer, _ = ask_for_a_plan(planner, sign1=sign)
    return first, first + time.perf_counter() - start


def drag_sliders(planner):
    rng = Random(1)
    moves = [{"sign1": SIGNS[n // 25], "bankroll": rng.randrange(5000, 90_000)} for n in range(100)]
    return [ask_for_a_plan(planner, **moved)[1] for moved in moves]


def change_games(link, tab):
    planner, rng = Person(link), Random(tab)
    for _ in range(tab, CHANGES, TABS):
        sign = f"{rng.choice(GAMES)} {rng.randrange(1, 9)}D {rng.randrange(50, 86)}%"
        answer, _ = ask_for_a_plan(planner, sign1=sign, indices=rng.choice(["", "none", "none"]))
        assert answer["parts"]["1"]


def many_games():
    with server() as (pid, link, _), ThreadPoolExecutor(TABS) as tabs:
        changing, sizes = [tabs.submit(change_games, link, tab) for tab in range(TABS)], []
        while not all(tab.done() for tab in changing):
            sizes.append(megabytes(pid))
            time.sleep(0.5)
        for tab in changing:
            tab.result()
    print(f"{CHANGES} games in {TABS} tabs: {sizes[-1]:.0f} MB, at most {max(sizes):.0f} MB")


def live_plan():
    """With the simulator compiled. The sliders move while someone plays."""
    with server() as (_, link, _), ThreadPoolExecutor(1) as other_tab:
        planner, moves = Person(link), []
        time_a_new_game(planner, "4D")
        print(f"{'Seconds, for a new game':34}   first   whole")
        for sign in SIGNS:
            print(f"{sign:34}" + "".join(f"{it:8.2f}" for it in time_a_new_game(planner, sign)))
        host = Person(link)
        host.sit_down()
        dragging = other_tab.submit(drag_sliders, planner)
        while not dragging.done():
            moves += [answered for answered, _ in play_a_round([host])]
            time.sleep(0.3)
    print(f"{'Milliseconds':34}  median    95th    99th")
    percentiles("A slider", dragging.result())
    percentiles("A move meanwhile", moves)


live_plan()
many_games()
if ROUNDS:
    first_pages()
    long_history()
    full_table()
