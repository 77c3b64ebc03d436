"""The course's text.

No lesson uses a word of the glossary before one has explained it. A test checks each rule and
figure against the solver or the simulator.
"""

from blackjack.analysis.charts.chart import HARD, PAIRS, SOFT
from blackjack.engine.cards import ACE, TEN
from blackjack.training.course.pages import Page

CARDS = (
    Page(
        "The aim is to hold cards that add up to near 21, without going over. Their sum is your "
        "total.",
        "7h 5s: 12 | 9c 8d 3h: 20",
    ),
    Page(
        "A 2 to a 10 is worth its number. A jack, a queen or a king is worth 10. Suits do not "
        "matter.",
        "4d: 4 | Jc: 10 | Qh: 10 | Ks: 10",
    ),
    Page("Going over 21 is called a bust.", "Th 6s 8d: 24, a bust"),
)
ACES = (
    Page(
        "An ace is worth 11, unless that would bust you. Then it is worth 1.",
        "As 8h: 19 | Ad 8c 7s: 16",
    ),
    Page(
        "While an ace counts 11, the total is soft. No single card can bust it, because the ace "
        "just drops to 1. Any other total is hard.",
        "Ah 6c: Soft 17 | Td 7s: Hard 17",
    ),
)
ROUND = (
    Page(
        "You play against the dealer. You bet, and you each get two cards. One of the dealer's is "
        "face down. The other is the upcard.",
        "9h 4s: You | ? 7d: Dealer",
    ),
    Page(
        "You go first. To hit is to take a card, and you may hit again and again. To stand is to "
        "stop. If you bust, you lose at once.",
        "9h 4s 6c: Hit to 19, then stand",
    ),
    Page(
        "Then the dealer turns that card, and must draw until the total is 17 or more.",
        "8s 7d 3h: 15, so one more: 18",
    ),
)
WINNING = (
    Page(
        "You win as much as you bet if the dealer busts, or if your total is the higher. A tie is "
        "a push, and you keep your bet.",
        "Kh 9s: You win with 19 | Tc 8d: Dealer 18",
    ),
    Page(
        "An ace and a card worth 10 as your first two is a blackjack. It usually wins 15 for a bet "
        "of 10.",
        "As Kh: Blackjack",
    ),
    Page("Now play three rounds, any way that you like."),
)
HIT = (
    Page(
        "With 11 or less, no card can bust you, so never stand. With hard 17 or more, stand.",
        "5h 3s: Hit | Kd 7c: Stand",
    ),
    Page(
        "From 12 to 16, look at the upcard. A 2 to a 6 is weak: the dealer must draw, and often "
        "busts. So mostly stand.",
        "Ts 4h: Stand | ? 5d: Weak",
    ),
    Page("A 7 to an ace is strong, so you must hit to keep up.", "Ts 4h: Hit | ? 9c: Strong"),
)
CHART = (
    Page(
        "The best move for every hand makes a small grid, the chart. Find your total on the left, "
        "and the upcard along the top.",
        rows=(HARD, range(12, 18)),
    ),
)
DOUBLE = (
    Page(
        "On your first two cards you may double: bet as much again, and take just one more card.",
        "6h 5s: 11, so double",
    ),
    Page(
        "Nearly a third of all cards are worth 10, so a 9, 10 or 11 often becomes a fine hand.",
        "6h 5s Qd: 21",
    ),
    Page(
        "Double 11 against 2 to 10. Double 10 against 2 to 9. Double 9 against 3 to 6. Some tables "
        "have a few more. Otherwise, hit.",
        rows=(HARD, (9, 10, 11)),
    ),
)
SPLIT = (
    Page(
        "Two cards of the same value are a pair, and you may split them. You put up a second bet, "
        "and each card starts a hand of its own.",
        "8s 3d: First hand | 8h Kc: Second hand",
    ),
    Page(
        "Split aces, since each may make 21. Split 8s, since 16 is the worst total. Keep 10s and "
        "5s together.",
        rows=(PAIRS, (ACE, 8, TEN, 5)),
    ),
    Page(
        "Most other pairs split against a 5 or a 6, and some against more.",
        rows=(PAIRS, (2, 3, 4, 6, 7, 9)),
    ),
)
SOFT_HANDS = (
    Page(
        "A soft hand cannot bust on one card, so be bold with it. Never stand on soft 17 or less.",
        "Ah 6c: Soft 17 | Ah 6c Ks: Still 17",
    ),
    Page(
        "Against a 5 or a 6, double any soft total up to 18. Soft 17 and 18 double against a 3 or "
        "a 4 too.",
        rows=(SOFT, range(13, 19)),
    ),
    Page(
        "Soft 18 is the hand that most people get wrong. It looks good, but it is behind a 9 or a "
        "10, so hit it against those.",
        "Ad 7s: Hit | ? 9h: Dealer",
    ),
)
SURRENDER = (
    Page("Some tables let you surrender your first two cards, and lose only half the bet."),
    Page(
        "That is right for just the few hands that would lose more than half, such as hard 16 "
        "against a 10.",
        "Td 6c: Surrender | ? Ks: Dealer",
    ),
)
INSURANCE = (
    Page(
        "When the upcard is an ace, you are offered insurance: half your bet again, which wins 2 "
        "to 1 if the dealer has a blackjack. It wins too seldom, so always say no.",
        "? Ah: No insurance",
    ),
    Page(
        "A side bet is a separate bet, such as on getting a pair. Of every 100 that you put on "
        "one, you lose from 2 to 25 on average. On a good game itself, you lose less than 1.",
        "Qh Qd: A pair",
    ),
)
TABLE = (
    Page(
        "Even the chart loses a little. What it loses on average, as a share of your bet, is the "
        "house edge. At a good table that is 0.4%, or 4 in every 1,000 that you bet."
    ),
)
SIGN = (
    Page(
        "Read a table's sign before you sit. Blackjack pays 3:2 means that it wins 15 for a bet of "
        "10. At 6:5 it wins only 12, which adds about 1.4% to the house edge. Keep away from that.",
        "As Kh: 3:2 wins 15 | Ad Qc: 6:5 wins 12",
    ),
    Page(
        "At some tables the dealer hits a soft 17. It is a poor hand that a card cannot bust, so "
        "hitting it helps the casino, by about 0.2%.",
        "Ac 6h: The dealer's soft 17",
    ),
    Page("Fewer decks in the shoe, which holds the cards, are a little better for you."),
)
CHIPS = (
    Page(
        "Bets are made with chips. Between rounds, lay your money on the table, never in the "
        "dealer's hand, and you will be given chips. These are the usual colours.",
        picture="chips",
    ),
    Page("Stack your bet in the circle before the deal, and do not touch it after.", picture="bet"),
    Page("Decide beforehand how much you can afford to lose. That is your bankroll."),
)
SIGNALS = (
    Page(
        "The cameras cannot hear you, so moves are made by hand. To hit, tap the table.",
        picture="hit",
    ),
    Page("To stand, wave a flat hand. Do not touch cards that are dealt face up.", picture="stand"),
    Page("To double, put a second bet beside the first, and show one finger.", picture="double"),
    Page("To split, put out a second bet too, and show two fingers.", picture="split"),
    Page("To surrender, say so, and draw a line behind your bet.", picture="surrender"),
)
WHY_COUNT = (
    Page(
        "Without counting, this game costs money, however well you play. Counting is keeping track "
        "of whether the shoe has many high cards left."
    ),
    Page(
        "Tens and aces are good for you: they make blackjacks, which pay you extra, and tens bust "
        "the dealer. Small cards are good for the casino.",
        "Ks Th As: Good for you | 4d 5c 6h: Bad for you",
    ),
)
HONESTLY = (
    Page(
        "A counter bets little until the shoe is good, and then a lot. That wins under 1 in every "
        "100 that is bet, at a good table, with no mistakes."
    ),
    Page(
        "Luck is far larger. With all that these lessons teach, and bets of 10 to 80, you would "
        "win some 6 an hour. But an ordinary hour is 240 up or down, and after 500 hours more than "
        "one in four is still behind."
    ),
    Page("Counting in your head is legal in most places, but a casino may ask you to stop."),
)
RUNNING = (
    Page(
        "The usual way to count is Hi-Lo. Start at 0 after a shuffle. Add 1 for each 2 to 6 that "
        "you see. Take off 1 for each ace or card worth 10.",
        "2h 6s: +1 each | 7d 9c: 0 | Kh As: -1 each",
    ),
    Page(
        "That sum is the running count. When it is high, the small cards have gone. Count every "
        "card that you see: yours, the others' and the dealer's.",
        "5d 3c Kh 8s 4h: Running count +2",
    ),
)
TRUE = (
    Page(
        "A running count of +6 means much with one deck left, and little with five. So divide it "
        "by the decks left, and round down. That is the true count: +7 with 2 decks left is +3."
    ),
    Page("Down means lower, below zero too: -7 with 2 decks left is -3.5, so -4."),
)
TRAY = (
    Page(
        "Used cards go in the discard tray. Judge how many decks are there, and take them from the "
        "whole shoe's. That gives the decks left."
    ),
)
BETTING = (
    Page(
        "Each point of true count is worth about half a per cent to you. So at a good table you "
        "are about even at +1, and ahead from +2."
    ),
    Page(
        "Bet the least until then, and more with each point. What you bet at each count is your "
        "ramp. For this lesson: 10 below +2, 20 at +2, 40 at +3, 60 at +4, and 80 from +5."
    ),
)
INDICES = (
    Page(
        "With many tens left, a few moves change. The true count from which one changes is its "
        "index. Below that, play the chart. Three give about half of all that they gain."
    ),
    Page("Take insurance from +3.", "? Ah: Insure from +3"),
    Page(
        "Stand on 16 against a 10 from 0. Stand on 15 against a 10 from +4. Where you may "
        "surrender those hands, that comes first.",
        "Td 6c: From 0 | 9h 6s: From +4 | ? Ks: Dealer",
    ),
)
