"""The table's colours."""

from blackjack.training.state import Tone

FELT = "#0c4a2f"
BAR = "#10231a"
LINE = "#2f7050"
INK = "#e9f2ea"
FAINT = "#8fb9a1"
GOLD = "#ffd75f"
TONES = {
    Tone.PLAIN: INK,
    Tone.FAINT: FAINT,
    Tone.CALL: GOLD,
    Tone.GOOD: "#9ff0a8",
    Tone.BAD: "#ffaaa0",
}
CHIPS = {1000: "#ffd75f", 500: "#c79bff", 100: "#b8b8c4", 25: "#5fe08a", 5: "#ff6b6b", 1: "#ffffff"}
"""Chip colours by value, as in most casinos, but light enough to be seen on the felt."""
