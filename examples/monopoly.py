"""The long-run share of rolls that end on each square of Monopoly.

Two dice; a third double in a row goes to jail; a player leaves jail at once; cards are drawn with replacement. Two
small rules are settled so: going to jail by any means ends a run of doubles, and "go back three" from the last
Chance square does draw a Community Chest card.
"""

from fractions import Fraction
from itertools import product

import exactboard as eb

GO, JAIL, GO_TO_JAIL = 0, 10, 30
CHESTS, CHANCES, RAILROADS, UTILITIES = (2, 17, 33), (7, 22, 36), (5, 15, 25, 35), (12, 28)


def nearest(squares, square):
    return min(squares, key=lambda other: (other - square) % 40)


def after_cards(square):
    """Where a token that lands on a square ends up, with the chances. None is being sent to jail."""
    cards = []
    if square in CHESTS:
        cards = [GO, None]
    elif square in CHANCES:
        railroad = nearest(RAILROADS, square)
        cards = [GO, None, 11, 24, 39, 5, railroad, railroad, nearest(UTILITIES, square), square - 3]
    yield None if square == GO_TO_JAIL else square, Fraction(16 - len(cards), 16)
    for card in cards:
        yield from ((end, chance / 16) for end, chance in after_cards(card))


def roll(state):
    square, doubles = state
    for one, two in product(range(1, 7), repeat=2):
        run = doubles + 1 if one == two else 0
        for end, chance in after_cards(GO_TO_JAIL if run == 3 else (square + one + two) % 40):
            yield (JAIL, 0) if end is None else (end, run), chance / 36


law = eb.stationary(eb.Chain.explore((GO, 0), roll))
shares = {square: sum(share for (at, _), share in law.items() if at == square) for square in range(40)}

if __name__ == "__main__":
    for square in sorted(shares, key=shares.get, reverse=True)[:5]:
        print(f"square {square:2}: {(100 * shares[square]).round(3)}%")
