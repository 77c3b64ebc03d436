"""The phone's app in Chromium, on loopback, with the processor as it is and slowed fourfold.

    python -m benchmarks.app APP [ROUNDS]

APP is what scripts/build-app made. Memory is watched over ROUNDS rounds. It needs Linux.
"""

import gzip
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from benchmarks.saves import fill
from benchmarks.timing import cpu_time
from blackjack import Rules
from blackjack.analysis.simulator.dealing import Dealing
from blackjack.analysis.simulator.loading import LOADER
from blackjack.analysis.simulator.scenario import Scenario
from tests.analysis.simulator.in_node import InNode
from tests.support import ROOT, profile
from tests.ui.web import app_host, chromium

APP = Path(sys.argv[1])
ROUNDS = int(sys.argv[2]) if sys.argv[2:] else 2000
STARTS, TIMED_ROUNDS, KERNEL_ROUNDS = 5, 60, 5_000_000
PLAN_SECONDS = 15
THINKING = 150  # milliseconds between taps, which is quicker than any person
SIGNS = ("5D H17 LS", "3D NDAS RSA 6:5", "7D ENHC D9")
UNATTENDED = """<iframe src="./#/table" width="360" height="640"></iframe><script type="module">
while (!frames[0].document.getElementById("stage")) await new Promise((go) => setTimeout(go, 50));
const document = frames[0].document;
const play = %s
play({rounds: Infinity, pause: %d});
</script>"""
ADDED = {
    "unattended.html": UNATTENDED % (app_host.AUTOPLAY, THINKING),
    "bare.html": '<script>new Worker("bare.js", {type: "module"}).onmessage = () => '
    "document.title = performance.now()</script>",
    "bare.js": 'await (await import("./pyodide/pyodide.mjs")).loadPyodide(); postMessage("")',
}
DEAL = """new MutationObserver((_, watcher) => {
    if (document.querySelector(".own .card")) {
        document.documentElement.dataset.dealt = performance.now();
        watcher.disconnect();
    }
    document.querySelector("#stage[aria-busy=false] .bet .primary")?.click();
}).observe(document, {attributes: true, childList: true, subtree: true})"""


def renderers():
    """The browser's processes that run pages and their workers, among this one's descendants."""
    found, waiting = [], [os.getpid()]
    while waiting:
        for children in Path(f"/proc/{waiting.pop()}/task").glob("*/children"):
            with suppress(OSError):
                for child in map(int, children.read_text().split()):
                    waiting.append(child)
                    if b"--type=renderer" in Path(f"/proc/{child}/cmdline").read_bytes():
                        found.append(child)
    return found


@contextmanager
def slowed(times):
    """Chromium's own throttle leaves workers alone. So its processes run 1 ms in each `times`."""
    done = threading.Event()

    def throttle():
        while not done.is_set():
            processes = renderers()
            for _ in range(50):
                for number, seconds in ((signal.SIGSTOP, times - 1), (signal.SIGCONT, 1)):
                    for process in processes:
                        with suppress(OSError):
                            os.kill(process, number)
                    time.sleep(seconds / 1000)

    throttling = threading.Thread(target=throttle if times > 1 else None)
    throttling.start()
    yield
    done.set()
    throttling.join()


def megabytes():
    """Of the page's process, without the browser's own program, as its task manager counts."""
    sizes = [Path(f"/proc/{process}/smaps_rollup").read_text() for process in renderers()]
    return max(int(re.search(r"Anonymous: +(\d+)", text)[1]) for text in sizes) / 1000


def play(page, rounds, **how):
    page.wait_for_selector("#stage")
    return page.evaluate(app_host.AUTOPLAY, {"rounds": rounds} | how)


def starts(context, host):
    bare, ours = [], []
    for _ in range(STARTS):
        with context.new_page() as page:
            page.goto(f"{host.address}bare.html")
            page.wait_for_function("document.title")
            bare.append(float(page.title()) / 1000)
        with context.new_page() as page:
            page.add_init_script(DEAL)
            page.goto(host.page("/table"))
            ours.append(float(page.get_attribute("html[data-dealt]", "data-dealt")) / 1000)
            play(page, 0)
    return statistics.median(bare), statistics.median(ours)


def new_charts(page, host):
    seconds = []
    for sign in SIGNS:
        start = time.perf_counter()
        page.goto(host.page(f"/rules?sign={sign}"))
        page.locator("summary", has_text="Its chart").click()
        page.wait_for_selector(
            f"#chart[aria-busy=false]:has-text('{sign[0]} decks')", state="attached"
        )
        seconds.append(time.perf_counter() - start)
    return max(seconds)


def first_plan(page, host):
    """The seconds from opening its page to its first figures, and to its last."""
    start = time.perf_counter()
    page.goto(host.page("/plan"))
    page.get_by_text("Win an hour").wait_for()
    first = time.perf_counter() - start
    page.wait_for_selector("#headlines[aria-busy=false]")
    return first, time.perf_counter() - start


def open_today(browser, host, folder, answers):
    """The seconds from a start of the app to the first question of the day."""
    os.environ["BLACKJACK_HOME"] = home = f"{folder}/{answers}"
    if answers:
        fill(home, answers)
    profile(saved=True).change(level="plays")
    seconds = []
    with chromium.with_a_disk(browser, f"{home}/browser") as context:
        with context.new_page() as page:
            host.open(page)
            page.wait_for_selector("html[data-offline=yes]")
        for _ in range(STARTS):
            with context.new_page() as page:
                start = time.perf_counter()
                page.goto(host.page("/today"))
                page.wait_for_selector("#stage[aria-busy=false] #controls button")
                seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def kernel_against_native(folder):
    dealing, seed = Dealing(Scenario.of(Rules(), ramp="2:2,3:4,4:6,5:8")), np.random.SeedSequence(1)
    native = min(cpu_time(dealing.play_chunk, seed, KERNEL_ROUNDS) for _ in range(3))
    LOADER.kernel = phones = InNode(next(APP.glob("kernel-*/kernel.wasm")), folder)
    times = []
    for _ in range(3):
        dealing.play_chunk(seed, KERNEL_ROUNDS)
        times.append(phones.seconds)
    print(f"In Node, its kernel has {native / min(times):.2f} of the native one's speed")


def measure(context, host):
    bare, ours = starts(context, host)
    print(f"  bare Pyodide starts in {bare:.2f} s")
    print(f"  a later start reaches a dealt hand in {ours:.2f} s: {ours / bare:.2f} times that")
    with context.new_page() as page:
        page.goto(host.page("/table"))
        for kind, times in play(page, TIMED_ROUNDS, advises=True, pause=THINKING).items():
            *_, slow = statistics.quantiles(times, n=20)
            middle, worst = statistics.median(times), max(times)
            print(f"  {kind}: median {middle:.0f} ms, 95% {slow:.0f} ms, worst {worst:.0f} ms")
        first, whole = first_plan(page, host)
        print(f"  a first plan: {first:.2f} s, or {first / bare:.2f} times bare Pyodide's start")
        print(f"  it is whole after {whole:.1f} s")
        print(f"  a new table's chart: {new_charts(page, host):.2f} s at worst")


@contextmanager
def unattended(address, folder):
    """The browser with no debugger, which would keep a copy of all that the page fetches."""
    flags = ["--headless", "--no-sandbox", "--force-prefers-reduced-motion", *chromium.QUIETLY]
    staying_open = ["--remote-debugging-port=0", "--enable-logging=stderr"]
    command = [chromium.PATH, *flags, *staying_open, f"--user-data-dir={folder}", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as running:
        try:
            yield running
        finally:
            os.killpg(running.pid, signal.SIGTERM)


def watch_memory(host, folder):
    with unattended(host.page("/plan"), folder):
        sizes = []
        for _ in range(PLAN_SECONDS * 10):
            time.sleep(0.1)
            sizes += [megabytes()] if renderers() else []
        print(f"While it plans: most {max(sizes):.0f} MB")
    with unattended(f"{host.address}unattended.html", folder) as running:
        sights = filter(None, (re.search(r'"dealt":(\d+)', line) for line in running.stderr))
        for quarter in range(1, 5):
            sizes, rounds = [], quarter * ROUNDS // 4
            while int(next(sights)[1]) < rounds:
                sizes.append(megabytes())
            middle = statistics.median(sizes)
            print(f"To round {rounds:,}: median {middle:.0f} MB, most {max(sizes):.0f} MB")


files = [path for path in APP.rglob("*") if path.is_file()]
print(f"{sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6:.1f} MB compressed")
with tempfile.TemporaryDirectory() as folder, chromium.chromium() as browser:
    os.environ["BLACKJACK_HOME"] = folder
    kernel_against_native(folder)
    profile(saved=True).change(buy_in=1_000_000)
    site = shutil.copytree(APP, Path(folder, "site"))
    shutil.copytree(ROOT / "node_modules" / "pyodide", site / "pyodide")
    for name, text in ADDED.items():
        (site / name).write_text(text)
    host = app_host.Host(site, knows_every_type=True)
    with host, chromium.with_a_disk(browser, f"{folder}/browser") as context:
        context.set_default_timeout(120_000)
        with context.new_page() as first:
            host.open(first)
            first.wait_for_selector("html[data-offline=yes]")
        for slowness in (1, 4):
            print(f"With the processor slowed {slowness} times:")
            with slowed(slowness):
                measure(context, host)
        context.close()
        for answers in (0, 100_000):
            seconds = open_today(browser, host, folder, answers)
            print(f"With {answers:,} answers saved, Today opens in {seconds:.2f} s")
        watch_memory(host, f"{folder}/browser")
