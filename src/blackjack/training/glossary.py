"""The game's words, in the order in which the course explains them."""

GLOSSARY = {
    "total": "Your cards added up. A jack, queen or king is 10, and an ace is 1 or 11.",
    "bust": "To go over 21. A bust loses at once.",
    "soft": "A total with an ace that counts 11. No single card can bust it.",
    "hard": "A total with no ace that counts 11.",
    "dealer": "The one who deals, and plays the casino's hand by a fixed rule.",
    "upcard": "The dealer's card that is face up.",
    "hit": "To take another card.",
    "stand": "To take no more cards.",
    "push": "A tie. You keep your bet.",
    "blackjack": "An ace and a card worth 10, as the first two cards. It pays extra.",
    "chart": "The best move for every total against every upcard. Also called basic strategy.",
    "double": "To bet as much again on your first two cards, and take just one more.",
    "split": "To make two hands of two cards of the same value, with a second bet.",
    "surrender": "To give up your first two cards, and lose only half the bet.",
    "insurance": "A bet that the dealer has a blackjack, offered when the upcard is an ace.",
    "side bet": "A separate bet on the first cards, such as on a pair.",
    "house edge": "What you lose on average, as a share of your first bet.",
    "shoe": "The box that holds the cards still to be dealt, from one deck or several.",
    "chip": "A token that stands for money at the table.",
    "bankroll": "The money that you have set aside to play with.",
    "counting": "Keeping track of whether many high cards are left.",
    "running count": "The sum for the cards seen. Hi-Lo has +1 for 2 to 6, and -1 for 10 or ace.",
    "discard tray": "Where the used cards are stacked until the next shuffle.",
    "true count": "The running count divided by the decks that are left, rounded down.",
    "ramp": "What you bet at each count.",
    "index": "The count from which a move off the chart becomes right.",
    "cut card": "A marker in the shoe. After the round in which it comes out, there is a shuffle.",
    "peek": "The dealer's look at the face-down card for a blackjack, before anyone plays.",
    "box": "One place at the table, for one bet.",
    "Charlie": "A rare rule: so many cards without a bust win at once.",
    "rescue": "A rare rule: a hand that has doubled may give up half of its stake.",
    "redouble": "A rare rule: a hand that has doubled may double again, for another card.",
    "bonus": "A rare rule: some 21s, such as 7-7-7 or one of five cards, are paid more.",
    "free stake": "At Free Bet, one that the casino puts up. It can win, and costs you nothing.",
    "pitch": "A game from the dealer's hand, in which each player's first two cards lie face down.",
    "switch": "At Blackjack Switch, to swap the second cards of your two hands.",
    "Spanish decks": "Decks without the four 10s. Jacks, queens and kings stay.",
}


def glossary() -> tuple[tuple[str, str], ...]:
    words = sorted(GLOSSARY, key=str.lower)
    return tuple((word[0].upper() + word[1:], GLOSSARY[word]) for word in words)
