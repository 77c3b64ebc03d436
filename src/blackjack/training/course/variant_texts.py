"""The text of the lessons on other games. A test checks each rule and figure against the solver."""

from blackjack.analysis.charts.chart import DOUBLED_HARD, FREE_HARD, HARD, PAIRS, SOFT
from blackjack.training.course.pages import Page

FREE_BET = (
    Page(
        "At Free Bet the casino pays for your doubles on two cards of hard 9, 10 and 11, and for "
        "your splits of any pair but 10s. Such a free stake wins as yours does, and costs nothing.",
        "6h 4s: Free double | 9d 9c: Free split",
    ),
    Page(
        "In return, a dealer who busts with exactly 22 only pushes, unless you have a blackjack. "
        "That takes back more than all the free stakes give: the house edge is 1.0%.",
        "Ts 6d 6c: 22 pushes",
    ),
    Page(
        "Take every free double, even against a 10 or an ace. Take every free split, but double a "
        "pair of 5s.",
        rows=(PAIRS, (4, 5, 9, 10)),
    ),
    Page(
        "The dealer's weak cards are less weak now. Hit hard 12 against 2 to 4, and 13 against "
        "a 2.",
        rows=(HARD, (12, 13, 14)),
    ),
    Page("Pay for few soft doubles: never with soft 15 or less.", rows=(SOFT, (15, 16, 17, 18))),
    Page(
        "A free hand, from a split, has nothing to lose, so a push is no good to it. Hit its hard "
        "17 against a 7, 8, 9 or ace, and its hard 14 against a 2.",
        rows=(FREE_HARD, (14, 15, 17)),
    ),
)
SPANISH_21 = (
    Page(
        "Spanish 21 is dealt without the 10s, though jacks, queens and kings stay. That helps the "
        "casino, and all else helps you. The house edge is 0.8%.",
        "Th: Gone | Jc Qh Ks: Still there",
    ),
    Page(
        "Your 21 always wins. Unless you have doubled, a long one pays a bonus: 3 to 2 for five "
        "cards, 2 to 1 for six, and 3 to 1 for seven or more.",
        "2h 3s 4d 5c 7h: Pays 3 to 2",
    ),
    Page(
        "So do 6-7-8 and 7-7-7: 3 to 2 in mixed suits, 2 to 1 in one suit, and 3 to 1 in spades.",
        "6h 7h 8h: 2 to 1 | 7s 7s 7s: 3 to 1",
    ),
    Page(
        "With fewer tens the dealer busts less, so hit more: hard 12 against any card, 13 against "
        "2 to 5, and 14 against 2 or 3. Surrender only 16 and 17, against an ace.",
        rows=(HARD, range(12, 18)),
    ),
    Page(
        "You may double on any number of cards. Double hard 9 only against a 6.",
        rows=(HARD, (9, 10, 11)),
    ),
    Page(
        "If a double goes badly, a rescue gives up half of its stake. Rescue up to 16 against an 8 "
        "or more, and 17 against an ace.",
        rows=(DOUBLED_HARD, (16, 17)),
    ),
    Page(
        "The exceptions are hands that are near a bonus. Hit those more, and double them less. "
        "The chart has rows for each.",
        "6s 8s: Always hit | 2h 3d 4c 2s 3h: Always hit",
    ),
)
PITCH = (
    Page(
        "In a pitch game the dealer holds one or two decks, and tosses your first two cards to you "
        "face down. The best play is the same as for so many decks dealt face up.",
        "? ?: As they land",
    ),
    Page(
        "Hold your cards in one hand. To hit, scrape the felt with them. To stand, tuck them under "
        "your bet. Lay them face up to double or split, or if you bust or have a blackjack."
    ),
    Page(
        "A counter cannot count the whole table as it is dealt. Count your own cards, the upcard "
        "and each card that is hit. Count the others' first two when they are turned up.",
        "? ? 5d: Count only the 5",
    ),
)
DOUBLE_EXPOSURE = (
    Page(
        "At Double Exposure both of the dealer's cards are face up. In return you lose ties, and a "
        "blackjack pays only 1 to 1. The house edge is 1.0%.",
        "Ks 8h: You lose | 9d 9c: Dealer",
    ),
    Page(
        "So play against the dealer's total. Against 17 to 20 the dealer takes no card. Take cards "
        "until you have more than that, even on a hard 19.",
        "Ks 9h: Hit | Td 9c: Dealer 19",
    ),
    Page(
        "Against hard 12 to 16 the dealer often busts. Stand on any hard 12 or more, and double 9, "
        "10 and 11. Against 13 to 16, split even a pair of 10s.",
        "Ks Qh: Split | Td 5c: Dealer 15",
    ),
    Page("Against a lower or a soft total there are many exceptions. Each total has its column."),
)
SWITCH = (
    Page(
        "At Switch you bet the same on two boxes, and may swap their second cards. So these can "
        "become 20 and 11.",
        "Th 6s: 16 | 5d Kc: 15",
    ),
    Page(
        "In return, a blackjack pays only 1 to 1, and a dealer who busts with exactly 22 pushes "
        "all but a blackjack. A switch makes no blackjack. The house edge is 0.5% of each bet.",
        "Ts 6d 6c: 22 pushes",
    ),
    Page(
        "The dealer's weak cards are less weak, so double and split less. Hit 11 and a pair of 8s "
        "against a 10 or an ace. Hit hard 13 against a 2.",
        rows=(HARD, range(9, 14)),
    ),
    Page(
        "The chart gives points for each two cards against each upcard. Add up those of your two "
        "hands, and switch if that gives more. It costs under 0.01% against the exact choice."
    ),
)
