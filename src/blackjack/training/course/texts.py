"""The course's text. A lesson is some pages, and a page is some paragraphs.

No lesson uses a word of the glossary before one has explained it. Each rule and figure is
held to the solver or the simulator by a test.
"""

Page = tuple[str, ...]

CARDS: Page = (
    "The aim is to hold cards that add up to near 21, without going over. Their sum is your total.",
    "A 2 to a 10 is worth its number. A jack, a queen or a king is worth 10. Suits do not matter.",
    "Going over 21 is called a bust.",
)
ACES: Page = (
    "An ace is worth 11, unless that would bust you. Then it is worth 1.",
    "While an ace counts 11, the total is soft: an ace and a 6 are soft 17. No single card can "
    "bust a soft total, because the ace just drops to 1. Any other total is hard.",
)
ROUND: Page = (
    "You play against the dealer, who plays for the casino. You bet, and you each get two "
    "cards. One of the dealer's is face down. The other is the upcard.",
    "You go first. To hit is to take a card, and you may hit again and again. To stand is to stop. "
    "If you bust, you lose at once.",
    "Then the dealer turns that card, and must draw until the total is 17 or more.",
)
WINNING: Page = (
    "You win as much as you bet if the dealer busts, or if your total is the higher. A tie is a "
    "push, and you keep your bet.",
    "An ace and a card worth 10 as your first two is a blackjack. It usually wins 15 for a bet "
    "of 10.",
    "Play three rounds for 10 each, any way that you like.",
)
HIT: Page = (
    "With 11 or less, no card can bust you, so never stand. With hard 17 or more, stand.",
    "From 12 to 16, look at the upcard. A 2 to a 6 is weak: the dealer must draw, and often busts. "
    "So mostly stand. A 7 to an ace is strong, so you must hit to keep up.",
)
CHART: Page = (
    "The best move for every hand makes a small grid, the chart. It is all that there is to good "
    "play, and you may look at it at any time when you play here.",
    "Find your total on the left, and the upcard along the top. H is hit, and S is stand. The "
    "next lessons explain the other letters. Here it is, with hard 13 against a 5 marked.",
)
DOUBLE: Page = (
    "On your first two cards you may double: bet as much again, and take just one more card.",
    "Nearly a third of all cards are worth 10, so a 9, 10 or 11 often becomes a fine hand.",
    "Double 11 against 2 to 10. Double 10 against 2 to 9. A 9 needs more help: double it against "
    "3 to 6. Some tables have a few more doubles. Where you do not double, hit.",
)
SPLIT: Page = (
    "Two cards of the same value are a pair, and you may split them. You put up a second bet, and "
    "each card starts a hand of its own.",
    "Split aces, since each may make 21. Split 8s, since 16 is the worst total. Keep 10s and 5s "
    "together. Most other pairs split against a 5 or a 6, and some against more.",
)
SOFT: Page = (
    "A soft hand cannot bust on one card, so be bold with it. Never stand on soft 17 or less.",
    "Against a 5 or a 6, double any soft total up to 18. Soft 17 and 18 double against a 3 or "
    "a 4 too.",
    "Soft 18 is the hand that most people get wrong. It looks good, but it is behind a 9 or a 10, "
    "so hit it against those.",
)
SURRENDER: Page = (
    "Some tables let you surrender your first two cards: you give up, and lose only half the bet.",
    "That is right for just the few hands that would lose more than half, such as hard 16 against "
    "a 10.",
)
INSURANCE: Page = (
    "When the upcard is an ace, you are offered insurance: half your bet again, which wins 2 to 1 "
    "if the dealer has a blackjack. It wins too seldom, so say no, however good your hand.",
    "A side bet is a separate bet on the first cards, such as on getting a pair. Of every 100 that "
    "you put on one, you lose from 2 to 25 on average. Of every 100 on the game itself, at a good "
    "table, you lose less than 1.",
)
TABLE: Page = (
    "Even the chart loses a little. What it loses on average, as a share of your bet, is the house "
    "edge. At a good table that is 0.4%, or 4 in every 1,000 that you bet.",
    "Each table has its own rules, so read its sign before you sit.",
)
SIGN: Page = (
    "Blackjack pays 3:2 means that it wins 15 for a bet of 10. At 6:5 it wins only 12, which adds "
    "about 1.4% to the house edge. Keep away from those tables.",
    "At some tables the dealer hits a soft 17, and at others stands. 17 is a poor hand, and a "
    "card cannot bust a soft one, so hitting it helps the casino, by about 0.2%.",
    "Fewer decks in the shoe, which holds the cards, are a little better for you.",
)
CHIPS: Page = (
    "Bets are made with chips. Between rounds, lay your money on the table, never in the dealer's "
    "hand, and you will be given chips. Usually white is 1, red 5, green 25 and black 100.",
    "Stack your bet in the circle before the deal, and do not touch it after. Decide beforehand "
    "how much you can afford to lose. That is your bankroll.",
)
SIGNALS: Page = (
    "The cameras cannot hear you, so moves are made by hand. Do not touch cards dealt face up.",
    "Hit: tap the table. Stand: wave a flat hand over your cards. Double: put a second bet beside "
    "the first, and show one finger. Split: the same, with two fingers. Surrender: say so, and "
    "draw a line behind your bet.",
)
WHY_COUNT: Page = (
    "Without counting, this game costs money, however well you play. Counting is keeping track of "
    "whether the shoe has many high cards left.",
    "Tens and aces are good for you, since together they make blackjacks, which pay you extra. "
    "Tens also bust the dealer, who must draw where you may stand. Small cards are good for "
    "the casino.",
)
HONESTLY: Page = (
    "A counter bets little until the shoe is good, and then a lot. That wins under 1 in every 100 "
    "that is bet, at a good table, with no mistakes.",
    "The swings are far larger than that. With all that these lessons teach, and bets of 10 to 80, "
    "you would win some 6 an hour. But an ordinary hour is 240 up or down, and after 500 hours "
    "more than one in four is still behind.",
    "Counting in your head is legal in most places, but a casino may ask you to stop playing.",
)
RUNNING: Page = (
    "The usual way to count is called Hi-Lo. Start at 0 after a shuffle. Add 1 for each 2 to 6 "
    "that you see. Take off 1 for each ace or card worth 10. A 7, 8 or 9 changes nothing.",
    "That sum is the running count. When it is high, the small cards have gone and the high ones "
    "are left. Count every card that you see: yours, the others' and the dealer's.",
)
TRUE: Page = (
    "A running count of +6 means much with one deck left, and little with five. So divide it by "
    "the decks left, and round down. That is the true count: +7 with 2 decks left is +3.",
    "Down means towards the lower number, below zero too: -7 with 2 decks left is -3.5, so -4.",
)
TRAY: Page = (
    "Used cards go in the discard tray. Judge how many decks are there, and take them from the "
    "whole shoe's. That gives the decks left.",
)
BETTING: Page = (
    "Each point of true count is worth about half a per cent to you. So at a good table you are "
    "about even at +1, and ahead from +2.",
    "Bet the least until then, and more with each point. What you bet at each count is your ramp. "
    "For this lesson: 10 below +2, 20 at +2, 40 at +3, 60 at +4, and 80 from +5.",
)
INDICES: Page = (
    "With many tens left, a few moves change. The true count from which one changes is its index.",
    "Three give about half of all that they gain. Take insurance from +3. Stand on 16 against a "
    "10 from 0. Stand on 15 against a 10 from +4. Below its index, play the chart. Where you may "
    "surrender those hands, that comes first.",
)
