"""The named rule sets, such as "vegas-strip", each as its differences from the default rules."""

from collections.abc import Mapping
from typing import Any

from blackjack.engine.bonuses import BONUSES

PRESET_KEYS: Mapping[str, Mapping[str, Any]] = {
    "standard": {},
    "classic": {
        "decks": 1,
        "double": "none",
        "split_hands": 1,
        "naturals": False,
        "peek": False,
        "insurance": False,
        "blackjack_pays": "1:1",
        "penetration": 0,
    },
    "charlie": {
        "decks": 1,
        "split_hands": 1,
        "insurance": False,
        "blackjack_pays": "1:1",
        "ties": "house",
        "charlie": 5,
        "house_max_cards": 5,
        "penetration": 0,
    },
    "vegas-strip": {"decks": 4},
    "downtown": {"decks": 2, "hit_soft_17": True, "penetration": 0.65},
    "atlantic-city": {"decks": 8, "surrender": "late"},
    "european": {"peek": False, "double": "9-11", "split_hands": 2},
    "single-deck": {
        "decks": 1,
        "hit_soft_17": True,
        "double_after_split": False,
        "blackjack_pays": "6:5",
        "penetration": 0.5,
    },
    "spanish-21": {
        "spanish_decks": True,
        "hit_soft_17": True,
        "surrender": "late",
        "resplit_aces": True,
        "hit_split_aces": True,
        "double_any_cards": True,
        "rescue": True,
        "twenty_one_wins": True,
        "blackjack_ties": "player",
        "bonuses": tuple(BONUSES),
    },
    "free-bet": {
        "hit_soft_17": True,
        "resplit_aces": True,
        "house_22_pushes": True,
        "free_doubles": True,
        "free_splits": True,
    },
    "double-exposure": {
        "house_shows": 2,
        "ties": "house",
        "blackjack_ties": "player",
        "blackjack_pays": "1:1",
        "double": "9-11",
        "double_after_split": False,
        "split_hands": 2,
    },
    "switch": {
        "switch": True,
        "hit_soft_17": True,
        "house_22_pushes": True,
        "blackjack_pays": "1:1",
    },
}
