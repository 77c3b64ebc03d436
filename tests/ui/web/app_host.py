"""A static host for the phone's app, on loopback and under a path, and the app's saved files."""

import base64
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

from blackjack.files.paths import progress_path
from tests.support import profile

PLACE = "/some/where/"
AUTOPLAY = Path(__file__).with_name("autoplay.js").read_text()
_FILE = """async ([place, name, given]) => {
    const top = await navigator.storage.getDirectory();
    const own = `blackjack${encodeURIComponent(place)}`;
    const folder = await top.getDirectoryHandle(own, {create: true});
    const file = await folder.getFileHandle(name, {create: true});
    if (given) {
        const writing = await file.createWritable();
        await writing.write(Uint8Array.from(atob(given), (letter) => letter.charCodeAt(0)));
        await writing.close();
    }
    const bytes = new Uint8Array(await (await file.getFile()).arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}"""
_SAVE_EVEN_SO = """{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        post.call(this, message.kind === "start" ? {...message, saves: true} : message);
    };
}"""


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """A host may know only the commonest types."""
        is_known = path.endswith((".html", ".js", ".css", ".svg", ".png", ".webmanifest"))
        is_known = is_known or self.server.knows_every_type
        return super().guess_type(path) if is_known else "application/octet-stream"

    def do_GET(self):
        if self.server.drops(self.path):
            self.close_connection = True
        else:
            super().do_GET()

    def translate_path(self, path):
        is_inside = path.startswith(PLACE[:-1])
        return super().translate_path(path.removeprefix(PLACE[:-1]) if is_inside else "/nothing")

    def log_message(self, *_):
        pass


class Host:
    """Unlike the app itself, `open` can have both stacked cards and a save."""

    invitation = None

    def __init__(self, folder, *, offline=False, knows_every_type=False, **stacked):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder))
        self._server.knows_every_type = knows_every_type
        self.drop(lambda _: False)
        threading.Thread(target=self._server.serve_forever, args=[0.01]).start()
        self.address = f"http://127.0.0.1:{self._server.server_port}{PLACE}"
        self._query = f"?{urlencode(stacked)}" if stacked else ""
        self._goes_offline = offline
        self.opened = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def drop(self, paths):
        """From now on, the network fails for each path that passes this test."""
        self._server.drops = paths

    def page(self, path):
        return f"{self.address}{self._query}#{path}"

    def open(self, page, path="/"):
        """It starts with a copy of the terminal's progress."""
        self.opened = page
        if progress_path().exists():
            self.leave_the_app(page)
            given = base64.b64encode(progress_path().read_bytes()).decode()
            page.evaluate(_FILE, [PLACE, progress_path().name, given])
        page.context.add_init_script(_SAVE_EVEN_SO if self._query else "")
        page.goto(self.page(path))
        if self._goes_offline:
            page.wait_for_selector("html[data-offline=yes]", state="attached")
            self.stop()

    def leave_the_app(self, page):
        page.goto(f"{self.address}manifest.webmanifest")


def copy_to_the_terminal(page):
    """The very files, with any journal that a kill has left."""
    progress_path().parent.mkdir(exist_ok=True)
    for name in (progress_path().name, f"{progress_path().name}-journal"):
        saved = base64.b64decode(page.evaluate(_FILE, [PLACE, name, ""]))
        progress_path().with_name(name).write_bytes(saved)


@contextmanager
def as_the_server_would(folder, cards="", **settings):
    """With the arguments of `serving`. The host stops as soon as the app says that it may."""
    profile(saved=True).change(pace="instant", **settings)
    with Host(folder, offline=True, cards=cards, seed=1) as host:
        yield host
        host.leave_the_app(host.opened)
        copy_to_the_terminal(host.opened)
