"""Builds the phone's app: a folder that any static HTTPS host can serve, under any path."""

import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import click
import resvg_py

from blackjack.analysis.counting.edges import can_be_beaten
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.counting.ranking import ranking_for
from blackjack.analysis.counting.systems import HI_LO
from blackjack.analysis.simulator.native import compiled_for
from blackjack.engine.rules import PRESETS
from blackjack.training.coach.coach import removal_effects
from blackjack.ui.web.templating import draw_for_the_app, render

ROOT = Path(__file__).resolve().parent.parent
SOURCE, PYODIDE = ROOT / "src" / "blackjack", ROOT / "node_modules" / "pyodide"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
NOT_ON_A_PHONE = (
    "__pycache__",
    "cli",
    "tui",
    "plain",
    "static",
    "reading",
    "kernel.py",
    "compiling.py",
    "native.py",
)
NOT_OF_NUMPY = "tests f2py fft polynomial testing include RECORD *.pyi *.a *.pxd"
NOT_OF_LIBRARIES = "*.so zoneinfo rrule.py"
NOT_OF_PYTHON = """_pyrepl unittest xml xmlrpc pydoc* doctest.py pdb.py bdb.py trace.py profile.py
    pstats.py cp[789]* cp1[01]* cp125[013-9].py mac_* windows_* _pydatetime.py _pyio.py optparse.py
    configparser.py modulefinder.py pickletools.py plistlib.py tarfile.py wave.py wsgiref server.py
    cookiejar.py ftplib.py imaplib.py smtplib.py mailbox.py managers.py handlers.py
    _header_value_parser.py"""
ROOM = "#0b1a14"
MANIFEST = {
    "name": "Blackjack",
    "description": "Play, learn and train, with an exact coach and no network.",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": ROOM,
    "theme_color": ROOM,
    "icons": [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ],
}


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--serve", is_flag=True, help="Then serve it on this machine, to try it.")
@click.option("--port", default=8022, type=click.IntRange(0, 65535), help="With --serve.")
def main(folder: Path, serve: bool, port: int) -> None:
    """Build the phone's app into FOLDER, which must be new, empty, or an earlier build."""
    if folder.is_dir() and any(folder.iterdir()) and not (folder / "offline.js").exists():
        raise click.ClickException(f"{folder} holds other files, and was left as it is.")
    try:
        with tempfile.TemporaryDirectory() as temporary:
            parts, built = Path(temporary, "parts"), Path(temporary, "app")
            make_parts(parts)
            assemble(parts, built)
            _replace(folder, built)
        print(f"Built the app in {folder}.", file=sys.stderr)
        if serve:
            _serve(folder, port)
    except (OSError, subprocess.CalledProcessError) as error:
        raise click.ClickException(str(error)) from None


def make_parts(parts: Path) -> None:
    """The simulator's kernel, and three archives of Python: the standard library, NumPy, and the
    game with its libraries."""
    unpacked = parts / "unpacked"
    _fetch_wheels(parts / "wheels")
    for wheel in (parts / "wheels").iterdir():
        shutil.unpack_archive(
            wheel, unpacked / ("numpy" if "numpy" in wheel.name else "game"), "zip"
        )
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", unpacked / "library")
    for name, unused in (
        ("numpy", NOT_OF_NUMPY),
        ("library", NOT_OF_PYTHON),
        ("game", NOT_OF_LIBRARIES),
    ):
        shutil.copytree(
            unpacked / name, parts / name, ignore=shutil.ignore_patterns(*unused.split())
        )
    ours = parts / "game" / "blackjack"
    shutil.copytree(SOURCE, ours, ignore=shutil.ignore_patterns(*NOT_ON_A_PHONE))

    script = ROOT / "scripts" / "precompile.mjs"
    with subprocess.Popen(["node", script, parts]) as compiling, ProcessPoolExecutor(2) as pool:
        kernel = pool.submit(compiled_for, "wasm")
        list(pool.map(partial(_work_ahead, parts / "game" / "cache"), PRESETS))
    if compiling.returncode:
        raise subprocess.CalledProcessError(compiling.returncode, script.name)
    (parts / "kernel.wasm").write_bytes(kernel.result())
    for name in ("library", "numpy", "game"):
        _zip(parts / name, parts / f"{name}.zip")


def assemble(parts: Path, app: Path) -> None:
    """Each folder is named for its contents, so no browser can mix the files of two versions."""
    runtime = _add_folder(app, "pyodide", [PYODIDE / name for name in RUNTIME])
    built = {"runtime": runtime}
    for name in ("library", "numpy", "game"):
        built[name] = f"{_add_folder(app, name, [parts / f'{name}.zip'])}/{name}.zip"
    built["kernel"] = f"{_add_folder(app, 'kernel', [parts / 'kernel.wasm'])}/kernel.wasm"
    counted = [parts / "library.zip", parts / "game.zip", *(PYODIDE / name for name in RUNTIME[2:])]
    about = built | {"bytesToStart": sum(file.stat().st_size for file in counted)}
    (parts / "built.js").write_text(f"export const BUILT = {json.dumps(about)};\n")
    scripts = [
        *(SOURCE / "ui" / "web" / "static").iterdir(),
        *(SOURCE / "ui" / "phone" / "static").iterdir(),
    ]
    pages = [file for file in scripts if file.suffix != ".ts" and file.name != "offline.js"]
    static = _add_folder(app, "pages", [*pages, parts / "built.js"])

    draw_for_the_app(static)
    (app / "index.html").write_text(render("starting", is_host=True), "utf-8")
    (app / "manifest.webmanifest").write_text(json.dumps(MANIFEST, indent=2))
    for size in (180, 192, 512):
        (app / f"icon-{size}.png").write_bytes(_icon(size))
    files = {name: _integrity(app / name) for name in _files_in(app)}
    version = _digest(json.dumps(files).encode())
    worker = (SOURCE / "ui" / "phone" / "static" / "offline.js").read_text("utf-8")
    head = f'const VERSION = "{version}";\nconst FILES = {json.dumps(files, indent=2)};\n\n'
    (app / "offline.js").write_text(head + worker, "utf-8")


def _fetch_wheels(folder: Path) -> None:
    asked = ["--python-version", "3.14", *(f"--platform={name}" for name in PLATFORMS)]
    pinned = ["--require-hashes", "--requirement", ROOT / "scripts" / "app-requirements.txt"]
    plainly = [
        "--quiet",
        "--quiet",
        "--disable-pip-version-check",
        "--no-deps",
        "--only-binary=:all:",
    ]
    pip = [sys.executable, "-m", "pip", "download", "--dest", folder]
    subprocess.run([*pip, *asked, *pinned, *plainly], check=True)


def _work_ahead(cache: Path, preset: str) -> None:
    """What would hold up a phone for seconds."""
    os.environ["BLACKJACK_CACHE"] = str(cache)
    if not why_no_indices(PRESETS[preset]):
        ranking_for(PRESETS[preset], HI_LO)
    can_be_beaten(PRESETS[preset], HI_LO)
    removal_effects(PRESETS[preset])


def _files_in(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _zip(folder: Path, archive: Path) -> None:
    """With no dates, so that what has not changed keeps its name, and is not fetched again."""
    with zipfile.ZipFile(archive, "w") as packed:
        for name in _files_in(folder):
            data = (folder / name).read_bytes()
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def _add_folder(app: Path, kind: str, files: list[Path]) -> str:
    contents = b"".join(file.name.encode() + file.read_bytes() for file in sorted(files))
    folder = app / f"{kind}-{_digest(contents)}"
    folder.mkdir(parents=True)
    for file in files:
        # Not every host knows that .mjs is JavaScript.
        shutil.copyfile(file, folder / file.name.replace(".mjs", ".js"))
    return folder.name


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _integrity(file: Path) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()}"


def _icon(size: int) -> bytes:
    """The chip on the felt, with room round it for a phone to cut its own shape."""
    chip = (SOURCE / "ui" / "web" / "static" / "icon.svg").read_text()
    roomy = chip.replace('viewBox="-16 -16 32 32"', 'viewBox="-21 -21 42 42"')
    return bytes(resvg_py.svg_to_bytes(svg_string=roomy, width=size, background="#0b5235"))


def _replace(folder: Path, built: Path) -> None:
    """Only an earlier build's own files go. A host's, such as CNAME, stay."""
    for kind in ("pyodide", "library", "numpy", "game", "kernel", "pages"):
        for outdated in folder.glob(f"{kind}-{'[0-9a-f]' * 12}"):
            shutil.rmtree(outdated)
    shutil.copytree(built, folder, dirs_exist_ok=True)


def _serve(folder: Path, port: int) -> None:
    handler = partial(SimpleHTTPRequestHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server, suppress(KeyboardInterrupt):
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main(prog_name="scripts/build-app")
