"""Feeds the chart, index and rule readers damaged and outsize files. Each must be read or refused.

    python -m tests.files.fuzz [SECONDS [SEED]]

Run like that, it also fails if any file takes over two seconds or 300 MB.
"""

import io
import resource
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import openpyxl

from blackjack import InputError, Rules, load_rules, read_chart
from blackjack.analysis.counting.index_sets import as_index_set
from blackjack.files.rules import to_toml
from tests.analysis.charts.forms import FORMS, HEADER, grid, markdown
from tests.analysis.counting.test_index_files import SAME_FOUR

PIECES = [
    *"<>|,;\t\n \"'#=-.[]{}&*_`\\(/)\0\x1b²٣ﷺ",
    *("<tr>", "<td>", "<table>", "</table>", "<![foo", "<!--", "&#", "<td colspan=999>S"),
    *("<td rowspan=0>H", "|---|", "> ", "- ", "a.", "[[", "0x", "9", "1e999", "a=1\n", "x=x "),
    *("A", "10", "S", "H", "2-21", "8,8", "soft", "split", "S = hit ", "hit 9 vs ", "(3+ cards)"),
    HEADER,
    "4+ (3+ cards),H,H,H,H,H,H,H,H,H,H\n",
]
XML_PIECES = [
    *('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "<row/>", "<c/>", "<xf/>", "99999"),
    *('<mergeCell ref="A1:XFD1048576"/>', '<sheet name="a" sheetId="1" r:id="rId1"/>', "<f>1</f>"),
    *('<!DOCTYPE a [<!ENTITY b "c">]>', "<si><t>a</t></si>", '<col min="1" max="16384"/>'),
]
SIZES = [1, 1, 1, 1, 2, 30, 300, 3000, 25_000, 300_000]
LARGEST = 990_000


def outsize_texts():
    """Kinds of small file that once took minutes or gigabytes, or crashed."""
    yield "a." * 20_000 + "a = 1"
    yield "decks" + ".a" * 2000 + " = 1"
    yield "decks = 0x" + "f" * 5000
    yield "decks = " + "[" * 400 + "]" * 400
    yield "<table><tr><td>16</td></tr><![odd section]>"
    yield "<table><tr><td>&#" + "9" * 5000 + ";"
    yield "<table><tr><td " + " ".join(f"a{n}=1" for n in range(90_000)) + ">"
    yield "<tr>" + "<div>" * 5000
    yield ",".join(["S"] * 40_000)
    yield markdown([["2"] * 300, *[["S"]] * 4000])
    yield '{"a":' * 100_000


def workbook_parts():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for line in grid():
        book.active.append(line)
    book.active.merge_cells("B2:K4")
    book.save(data)
    with zipfile.ZipFile(data) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def sparse_workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for _ in range(45):
        sheet = book.create_sheet()
        sheet["A1000000"] = sheet["XFD1"] = "S"
    book.save(data)
    return data.getvalue()


def damaged(text, pieces, rng, starts=""):
    """The text with a few cuts, repeats and insertions, which follow one of `starts` if given."""
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(text) + 1)
        if starts:
            at = text.find(starts, at) + 1
        end = at + rng.choice([0, 1, 5, 60])
        piece = rng.choice([*pieces, text[at:end], text[at:end], "", ""])
        if rng.random() < 0.2:
            piece += rng.choice(pieces)
        times = min(rng.choice(SIZES), max(LARGEST - len(text), 0) // (len(piece) + 1))
        # Numbered, so that no cache is of any use.
        numbers = range(times) if rng.random() < 0.2 else [""] * times
        added = "".join(f"{piece}{number}" for number in numbers)[:LARGEST]
        text = text[:at] + added + text[at if starts else end :]
    return text


def files(seed):
    """Each file's reader and contents, for ever."""
    for text in outsize_texts():
        yield read_chart, text.encode()
        yield as_index_set, text.encode()
        yield load_rules, text.encode()
    yield read_chart, sparse_workbook()
    rng, parts = Random(seed), workbook_parts()
    read_names = [name for name in parts if "theme" not in name and "docProps" not in name]
    while True:
        kind = rng.random()
        if kind < 0.2:
            yield load_rules, damaged(to_toml(Rules()), PIECES, rng).encode()
        elif kind < 0.4:
            name = rng.choice([*read_names, *["xl/worksheets/sheet1.xml"] * 4])
            yield read_chart, zipped(parts | {name: damaged(parts[name], XML_PIECES, rng, ">")})
        elif kind < 0.6:
            yield as_index_set, damaged(rng.choice(list(SAME_FOUR.values())), PIECES, rng).encode()
        else:
            text = damaged(rng.choice(list(FORMS.values())), PIECES, rng)
            yield read_chart, text.encode(rng.choice(["utf-8"] * 9 + ["utf-16"]))


def is_read(reader, data, path):
    path.write_bytes(data)
    with suppress(InputError):
        reader(path)
        return True
    return False


def main(seconds=180, seed=1):
    path = Path(tempfile.mkdtemp(), "mine.txt")
    is_read(read_chart, FORMS["commas"].encode(), path)  # so that loading the solver is not timed
    end, slowest, read = time.monotonic() + seconds, 0, 0
    for tried, (reader, data) in enumerate(files(seed), start=1):
        start = time.process_time()
        read += is_read(reader, data, path)
        slowest = max(slowest, time.process_time() - start)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        figures = f"{tried} files, {read} read, slowest {slowest:.2f} s, peak {megabytes} MB"
        if slowest > 2 or megabytes > 300:
            sys.exit(f"{figures}. The last is {path}.")
        if time.monotonic() > end:
            print(figures)
            return


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
