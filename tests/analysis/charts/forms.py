"""One published chart, written in each of the ways that people write them."""

import json
from itertools import groupby, zip_longest

from blackjack import Rules
from tests.support import reference

RULES = Rules(surrender="late", hit_soft_17=True)
UPCARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
ROWS = [
    (row["table"], row["hand"], [row[upcard] for upcard in UPCARDS])
    for row in reference("charts.csv")
    if (row["decks"], row["hit_soft_17"]) == ("6", "true")
]
EXPECTED = {table: {} for table, _, _ in ROWS}
for _table, _hand, _codes in ROWS:
    EXPECTED[_table][_hand] = dict(zip(UPCARDS, _codes, strict=True))
HEADER = "hand," + ",".join(UPCARDS) + "\n"


def cards_label(table, hand, between=","):
    if table == "hard":
        return hand
    return f"A{between}{int(hand) - 11}" if table == "soft" else f"{hand}{between}{hand}"


def grid(label=lambda table, hand: f"{table} {hand}", code=str, heads=UPCARDS, rows=ROWS):
    return [["", *heads]] + [[label(t, hand), *map(code, codes)] for t, hand, codes in rows]


def joined(lines, between=",", end="\n"):
    return "".join(between.join(line) + end for line in lines)


def in_sections(title):
    lines = []
    for table in EXPECTED:
        part = grid(lambda _, hand: hand, rows=[row for row in ROWS if row[0] == table])
        lines += title(table, part)
    return lines


def side_by_side():
    blocks = [grid(lambda _, h: h, rows=[r for r in ROWS if r[0] == table]) for table in EXPECTED]
    titles = [cell for table in EXPECTED for cell in (table.upper(), *[""] * 11)]
    padded = [block + [[""] * 11] * (18 - len(block)) for block in blocks]
    return [titles] + [[*a, "", *b, "", *c] for a, b, c in zip(*padded, strict=True)]


def one_a_line():
    return [
        [table, cards_label(table, hand, ":"), code, upcard]
        for table, hand, codes in ROWS
        for upcard, code in zip(UPCARDS, codes, strict=True)
    ]


WORDS = {"H": "Hit", "S": "Stand", "P": "SP", "Dh": "D/H", "Ds": "Double or stand"}
WORDS |= {"Rh": "Uh", "Rs": "R/S", "Rp": "Usp"}
NAMES = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace"
ACE_FIRST = [[line[0], line[-1], *line[1:-1]] for line in grid()]
FORMS = {
    "commas": joined(grid()),
    "semicolons and bare returns": joined(grid(lambda t, h: cards_label(t, h, "")), ";", "\r"),
    "tabs and words": joined(grid(cards_label, WORDS.get), "\t"),
    "spaces and letters": joined(
        grid(lambda t, h: t[0] + h.replace("10", "T" if t == "pairs" else "10"), str.lower), "  "
    ),
    "run-on labels": joined(grid(lambda t, h: t.replace("pairs", "split") + h)),
    "pairs without quotes": joined(grid(cards_label)),
    "pairs in quotes": joined(grid(lambda t, h: f'"{cards_label(t, h)}"'), ", "),
    "hyphens": joined(grid(lambda t, h: cards_label(t, h, "-"))),
    "markdown": "# Mine\n\n"
    + joined(
        [
            ["", *line, ""]
            for line in grid(lambda t, h: f"**{cards_label(t, h)}**" + f" ({h})" * (t == "soft"))
        ],
        " | ",
    ),
    "thirteen named columns": joined(
        grid(heads=NAMES.split(), rows=[(t, h, c[:9] + c[8:9] * 3 + c[9:]) for t, h, c in ROWS])
    ),
    "ace first": joined(ACE_FIRST),
    "no header": joined(grid()[1:]),
    "no header and ace first": joined(ACE_FIRST[1:]),
    "titles above": joined(in_sections(lambda t, part: [[f"{t} totals"], *part, []])),
    "titles in the corner": joined(in_sections(lambda t, p: [[t, *UPCARDS], *p[1:]]), " "),
    "titles under one header": HEADER + joined(in_sections(lambda t, p: [[t], *p[1:]])),
    "titles in a first column": ","
    + HEADER
    + joined(in_sections(lambda t, p: [[t * (i == 0), *line] for i, line in enumerate(p[1:])])),
    "side by side": joined(side_by_side()),
    "labels last": joined(line[::-1] for line in grid()),
    "turned": joined(zip(*grid(), strict=True)),
    "one cell a line": joined([["Type", "Player", "Action", "Dealer"], *one_a_line()]),
    "one cell a line, bare": joined([[h, up, code] for _, h, code, up in one_a_line()]),
    "notes around": "Dealer hits soft 17\nLate surrender\n"
    + joined(grid(cards_label), ";")
    + "H = hit, S = stand, P = split, D = double\n",
}


def row(label, codes):
    return f"{label},{codes.replace(' ', ',')}\n"


def markdown(lines, rule="---"):
    head, *rest = lines
    return joined([["", *line, ""] for line in (head, [rule] * len(head), *rest)], "|")


def runs(cells):
    """Each run of equal cells, with its length."""
    return [(text, len(list(same))) for text, same in groupby(cells)]


def html(lines):
    def cells(line):
        spans = (f'<td colspan="{size}"><b>{text}</b>' for text, size in runs(line[1:]))
        return f"<tr><th>{line[0]}" + "".join(spans) + "\n"

    return "<table>\n" + "".join(map(cells, lines)) + "</table>\n"


def html_with_rowspans(lines):
    """A cell that is the same as the one above it is merged with that."""
    text = "<table>"
    for number, line in enumerate(lines):
        text += "<tr>"
        for column, cell in enumerate(line):
            if number == 0 or lines[number - 1][column] != cell:
                _, size = runs([below[column] for below in lines[number:]])[0]
                text += f"<td rowspan={size}>{cell}</td>"
    return text + "</table>"


def section(table):
    return grid(lambda _, hand: hand, rows=[row for row in ROWS if row[0] == table])


def as_total(table, hand):
    if table == "pairs":
        return "22" if hand == "A" else str(2 * int(hand))
    return hand


def suffixed(table, hand):
    return as_total(table, hand) + {"hard": "", "soft": "S", "pairs": "D"}[table]


def prefixed(table, hand):
    return table[0].upper() + (f"{hand},{hand}" if table == "pairs" else hand)


def padded(table, low, high):
    """A table as an array written out whole, with rows that are never played."""
    head, *rows = section(table)
    first, last = int(rows[0][0]), int(rows[-1][0])
    before = [
        [str(total), *"H" * 10] for total in range(low, min(first, 4 if table == "hard" else 12))
    ]
    after = [[str(total), *"S" * 10] for total in range(last + 1, high)]
    return [[table], head, *before, *rows, *after]


WHOLE = joined(grid())
TITLES = {
    "hard": "No ace in hand: hard",
    "soft": "My soft hands (6 decks)",
    "pairs": "When to split",
}
CHANGES = HEADER + row("11", "H " * 9 + "H") + row("A7", "S " * 9 + "S")
RECORDS = [
    dict(zip(["type", "hand", "move", "dealer"], line, strict=True)) for line in one_a_line()
]
FORMS |= {
    "markdown with a plain rule": markdown(grid(cards_label)),
    "markdown with a long rule": markdown(grid(cards_label), " -------- "),
    "markdown with no outer bars": "\n".join(
        line.strip("|") for line in markdown([["Hand", *UPCARDS], *grid()[1:]], "-").splitlines()
    ),
    "markdown in a quote": "> " + markdown(grid()).replace("\n|", "\n> |"),
    "markdown with links": markdown(grid(code=lambda code: f"[{code}](#key)")),
    "markdown sections": "".join(f"## {TITLES[t]}\n\n{markdown(section(t))}\n" for t in EXPECTED),
    "markdown with a fenced chart": markdown([["Rule", "Value"], ["Decks", "6"]])
    + f"\n```\n{joined(grid(cards_label), '  ')}```\n",
    "html with colspans": html(grid()),
    "html with rowspans": html_with_rowspans(grid()),
    "html with spanning titles": "".join(
        html([[title, *[""] * 10], *section(t)]).replace(f"<th>{title}", f"<th colspan=11>{title}")
        for t, title in zip(EXPECTED, ["Hard", "Soft", "Split"], strict=True)
    ),
    "html laid out in a table": f"<table><tr><td><h2>Mine</h2><td>{html(grid())}</table>",
    "html with footnotes": html(grid(code=lambda code: f"{code}<sup>1</sup>")),
    "json": json.dumps(EXPECTED),
    "json with other keys": json.dumps({"name": "Mine", "data": EXPECTED, "decks": 6}),
    "json by upcard": json.dumps(
        {
            f"{t}_totals": {up: {hand: row[up] for hand, row in hands.items()} for up in UPCARDS}
            for t, hands in EXPECTED.items()
        }
    ),
    "json of lists": json.dumps({f"{t} {hand}": codes for t, hand, codes in ROWS}),
    "json of rows": json.dumps(grid()),
    "json of records": json.dumps(RECORDS),
    "numbered lines": joined(
        [str(n) if n >= 0 else "", *line]
        for n, line in enumerate(grid(lambda t, h: cards_label(t, h, "")), -1)
    ),
    "suffixes": joined(grid(suffixed)),
    "prefixes and commas without quotes": joined(grid(prefixed)),
    "pairs by their totals": joined(
        line
        for t in EXPECTED
        for line in [[t], *grid(as_total, rows=[row for row in ROWS if row[0] == t])]
    ),
    "totals that never occur": joined(
        [*padded("hard", 0, 32), *padded("soft", 1, 24), ["pairs"], *section("pairs")]
    ),
    "columns that never occur": joined(
        [["", *map(str, range(15))], *([line[0], "", "", *line[1:]] for line in grid()[1:])]
    ),
    "a rule in words beside it": WHOLE + "Always split aces\nDouble 11 vs 10\nTT,Never split\n",
    "changes below it": WHOLE + "If the dealer stands on all 17s\n" + CHANGES,
    "changes above it": CHANGES + WHOLE,
    "values below it": WHOLE + HEADER + "".join(row(n, "-0.54 " * 9 + "0.1") for n in range(2, 23)),
    "indices below it": WHOLE + HEADER + row("16", "S S S S S H H 5 0 H"),
    "tags below it": WHOLE + "Card,2,3,4,5,6,7,8,9,T,A\nTag,1,1,1,1,1,0,0,0,-1,-1\n",
    "a list of indices below it": WHOLE + "Hand,Dealer,Index,Play\n16,10,0,Stand\n12,3,2,Stand\n",
    "grouped upcards below it": WHOLE + "Hand,2-6,7-A\n13-16,S,H\n",
}
NO_SURRENDER = [
    (t, h, [{"Rh": "H", "Rs": "S", "Rp": "P"}.get(c, c) for c in cs]) for t, h, cs in ROWS
]
SURRENDERS = [
    ["Surrender", "9", "10", "A"],
    ["15", "", "Y", "Y"],
    ["16", *"YYY"],
    ["17", "N", "N", "Y"],
    ["88", "", "", "Y"],
]
KEY = [["H", *["Hit"] * 10], ["S", *["Stand"] * 10], ["Insurance", *["No"] * 10]]
FORMS |= {
    "surrender under a few upcards": joined(grid(rows=NO_SURRENDER) + SURRENDERS),
    "markdown, and surrender under a few upcards": markdown(grid(rows=NO_SURRENDER))
    + "\n"
    + markdown(SURRENDERS),
    "html with a legend that spans": html(KEY + grid() + KEY),
    "html with every cell two wide": html(
        [[line[0], *(c for c in line[1:] for _ in "12")] for line in grid()]
    ),
    "html that says always": html(grid()).replace('"10"><b>H<', '"10"><b>Always hit<'),
    "markdown beside html": "<table><tr><td>Pays<td>3:2</table>\n\n" + markdown(grid()),
    "json with rules and a legend": json.dumps(
        {"rules": {"das": True, "decks": 6}, **EXPECTED, "legend": {"H": "hit"}}
    ),
    "json with lists in records": json.dumps(
        {t: [{"hand": h, "moves": cs} for kind, h, cs in ROWS if kind == t] for t in EXPECTED}
    ),
    "json by upcard and then kind": json.dumps(
        {
            up: {t: {h: row[up] for h, row in hs.items()} for t, hs in EXPECTED.items()}
            for up in UPCARDS
        }
    ),
    "json of strings": json.dumps({f"{t} {hand}": " ".join(codes) for t, hand, codes in ROWS}),
    "a legend to the right": joined(
        [*line, "", *key]
        for line, key in zip_longest(
            grid(code=lambda c: c.replace("P", "X")),
            [[], ["X", "Split"], ["H", "Hit"]],
            fillvalue=[],
        )
    ),
    "turned, with the kinds above": joined(
        zip(*[["", "", *UPCARDS], *([t, h, *cs] for t, h, cs in ROWS)], strict=True)
    ),
    "words that only look like a legend": WHOLE
    + "h=-0.84 (0.02) stand\nNote: S = 17 or more and never hit\n",
}
