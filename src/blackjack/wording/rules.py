"""A table's rules in words."""

from dataclasses import fields

from blackjack.engine.rules import PRESETS, Rules


def table_name(rules: Rules) -> str:
    """A table keeps its name wherever the cut card is."""
    dealt_alike = {name: p.replace(penetration=rules.penetration) for name, p in PRESETS.items()}
    return next((name for name, preset in dealt_alike.items() if preset == rules), "custom")


def summary(rules: Rules) -> list[str]:
    """What a sign on the table would say: the usual rules briefly, and all unusual ones."""
    standard, splits = Rules(), rules.split_hands > 1
    said = [phrase(rules, "decks"), phrase(rules, "hit_soft_17")]
    if rules.naturals:
        said.append(phrase(rules, "blackjack_pays"))
    moot = {"penetration", "decks", "hit_soft_17", "blackjack_pays"}
    moot |= set() if splits else {"double_after_split", "resplit_aces", "hit_split_aces"}
    moot |= set() if rules.naturals else {"peek", "insurance"}
    for rule in fields(rules):
        if rule.name not in moot and getattr(rules, rule.name) != getattr(standard, rule.name):
            said.append(phrase(rules, rule.name))
    return said


def heading(rules: Rules) -> str:
    return f"{table_name(rules).capitalize()} table: {', '.join(summary(rules))}"


def phrase(rules: Rules, key: str) -> str:
    """One rule in a few words."""
    value = getattr(rules, key)
    either = {
        "decks": ("1 deck", f"{value} decks", value == 1),
        "hit_soft_17": ("house hits soft 17", "house stands on soft 17", value),
        "double": ("no doubling", f"double on {value}".replace("any", "any two"), value == "none"),
        "double_after_split": ("double after split", "no double after split", value),
        "split_hands": ("no splitting", f"split to {value} hands", value == 1),
        "resplit_aces": ("resplit aces", "no resplit of aces", value),
        "hit_split_aces": ("hit split aces", "one card on split aces", value),
        "surrender": ("no surrender", f"{value} surrender", value == "none"),
        "blackjack_pays": (f"blackjack pays {value}", "", True),
        "naturals": ("blackjacks count", "no blackjacks", value),
        "peek": ("house peeks", "no peek", value),
        "insurance": ("insurance", "no insurance", value),
        "ties": ("ties push", "house wins ties", value == "push"),
        "charlie": (f"{value} cards win", "no Charlie", value),
        "house_max_cards": (f"house stops at {value} cards", "house has no card limit", value),
    }
    first, second, use_first = either[key]
    return first if use_first else second


def sentences(rules: Rules) -> list[str]:
    """All the rules in full, for someone who has not met them."""
    share = f"after {rules.penetration * 100:g}% is dealt" if rules.penetration else "every round"
    said = [f"The shoe holds {phrase(rules, 'decks')}, shuffled {share}."]
    limit = f", or holds {rules.house_max_cards} cards" if rules.house_max_cards else ""
    soft = "hits" if rules.hit_soft_17 else "stands on"
    said.append(f"The house draws until it has 17{limit}. It {soft} a soft 17.")
    said += _blackjacks(rules)
    said.append("A tie is a push." if rules.ties == "push" else "The house wins ties.")
    if rules.charlie:
        said.append(f"{rules.charlie} cards without a bust win at once.")
    doubles = {"any": "any two cards", "none": ""}.get(rules.double, f"a hard {rules.double}")
    after = "also" if rules.double_after_split else "but not"
    after = f", {after} after a split" if rules.split_hands > 1 else ""
    said.append(f"You may double on {doubles}{after}." if doubles else "You may not double.")
    said += _splits(rules)
    surrenders = {
        "none": "You may not surrender.",
        "late": "You may surrender two cards for half the bet, unless the house has a blackjack.",
        "early": "You may surrender two cards for half the bet, even against a house blackjack.",
    }
    return [*said, surrenders[rules.surrender]]


def _blackjacks(rules: Rules) -> list[str]:
    if not rules.naturals:
        return ["21 on two cards is a plain 21, and a win pays 1:1."]
    return [
        f"A blackjack pays {rules.blackjack_pays}. Two blackjacks push.",
        "The house peeks for a blackjack before you play."
        if rules.peek
        else "The house does not peek: its blackjack takes doubles and splits too.",
        "Insurance against an ace costs half the bet and pays 2:1."
        if rules.insurance
        else "There is no insurance.",
    ]


def _splits(rules: Rules) -> list[str]:
    if rules.split_hands == 1:
        return ["You may not split."]
    cards = "may take more cards" if rules.hit_split_aces else "get one card each"
    again = "may" if rules.resplit_aces and rules.split_hands > 2 else "may not"
    return [
        f"You may split pairs, up to {rules.split_hands} hands.",
        f"Split aces {cards}, and {again} be split again.",
    ]
