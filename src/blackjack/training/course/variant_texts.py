"""The text of the lessons on other games. A test holds each rule and figure to the solver."""

from blackjack.training.course.texts import Page

FREE_BET: tuple[Page, ...] = (
    (
        "At Free Bet the casino pays for your doubles on hard 9, 10 and 11, and for your splits of "
        "any pair but 10s. Such a free stake wins as yours does, and costs nothing if it loses.",
        "In return, a dealer who busts with exactly 22 only pushes. That takes back more than all "
        "the free stakes give: the house edge is 1.0%.",
    ),
    (
        "Take every free double, even against a 10 or an ace. Take every free split, but double "
        "a pair of 5s.",
        "The dealer's weak cards are less weak now. Hit hard 12 against a 4, and 13 against a 2. "
        "Pay for few soft doubles: never with soft 15 or less.",
        "A free hand, from a split, has nothing to lose, so a push is no good to it. Hit its "
        "hard 17 against a 7, 8 or 9.",
    ),
)
SPANISH_21: tuple[Page, ...] = (
    (
        "Spanish 21 is dealt without the 10s, though jacks, queens and kings stay. That helps the "
        "casino, and all else helps you. The house edge is 0.8%.",
        "Your 21 always wins. One of five cards or more pays a bonus, and so do 6-7-8 and 7-7-7, "
        "unless you have doubled.",
        "You may double on any number of cards. If that goes badly, a rescue gives up half of the "
        "doubled stake.",
    ),
    (
        "With fewer tens the dealer busts less, so hit more: hard 12 against any card, 13 "
        "against 2 to 5, and 14 against 2 or 3. Double hard 9 only against a 6.",
        "Hit hard 16 against a 10, where you might have surrendered, but surrender hard 17 against "
        "an ace. Rescue a doubled 12 to 16 against an 8 or more.",
        "The more cards you hold, the nearer a bonus is. So the chart has rows for longer hands.",
    ),
)
PITCH: tuple[Page, ...] = (
    (
        "In a pitch game the dealer holds one or two decks, and tosses your first two cards to you "
        "face down. The best play is the same as for so many decks dealt face up.",
        "Hold your cards in one hand. To hit, scrape the felt with them. To stand, tuck them under "
        "your bet. Lay them face up to double or split, or if you bust or have a blackjack.",
    ),
    (
        "For a counter, one habit is now wrong: you cannot count the whole table as it is dealt.",
        "Count your own cards, the upcard and each card that is hit. Count the others' first two "
        "when they are turned up, which for most is when the round is settled.",
    ),
)
DOUBLE_EXPOSURE: tuple[Page, ...] = (
    (
        "At Double Exposure both of the dealer's cards are face up. In return you lose ties, and a "
        "blackjack pays only 1 to 1. The house edge is 1.0%.",
        "So forget the upcard: play against the dealer's total. Each has a column in the chart.",
    ),
    (
        "Against 17 to 20 the dealer takes no card. Take cards until you have more than that, "
        "even on a hard 19. A tie loses.",
        "Against hard 12 to 16 it often busts. Stand on any hard 12 or more, and double 9, 10 and "
        "11. Against 13 to 16, split even a pair of 10s.",
    ),
)
SWITCH: tuple[Page, ...] = (
    (
        "At Switch you bet the same on two boxes, and may swap their second cards. So 10 and 6 "
        "beside 5 and 10 can become 20 and 11.",
        "In return, a blackjack pays only 1 to 1, and a dealer who busts with exactly 22 only "
        "pushes. A 21 that a switch has made is no blackjack. The house edge is 0.5% of each bet.",
    ),
    (
        "The dealer's weak cards are less weak, so double and split less. Hit 11 and a pair of 8s "
        "against a 10 or an ace. Hit hard 13 against a 2.",
        "The chart gives points for each two cards against each upcard. Add up those of your two "
        "hands, and switch if that gives more. It costs under 0.01% against the exact choice.",
    ),
)
