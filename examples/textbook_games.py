"""Tennis, craps and Penney's game, each from a step function."""

from fractions import Fraction
from itertools import product

import sympy

import exactboard as eb

p = sympy.Symbol("p")


def tennis_point(score):
    def after(mine, theirs):
        if max(mine, theirs) >= 4 and abs(mine - theirs) >= 2:
            return "won" if mine > theirs else "lost"
        return (3, 3) if mine == theirs == 4 else (mine, theirs)

    return {} if isinstance(score, str) else {after(score[0] + 1, score[1]): p, after(score[0], score[1] + 1): 1 - p}


def craps_roll(point):
    for total in map(sum, product(range(1, 7), repeat=2)) if point not in ("won", "lost") else ():
        if point == "come-out":
            yield "won" if total in (7, 11) else "lost" if total in (2, 3, 12) else total, Fraction(1, 36)
        else:
            yield "won" if total == point else "lost" if total == 7 else point, Fraction(1, 36)


def penney_toss(last):
    return {} if last in ("THH", "HHT") else {(last + side)[-3:]: 0.5 for side in "HT"}


tennis = eb.Chain.explore((0, 0), tennis_point)
craps = eb.Chain.explore("come-out", craps_roll)
penney = eb.Chain.explore("", penney_toss)

if __name__ == "__main__":
    print("A tennis game is won with", sympy.factor(eb.reach(tennis, "won")))
    print("which at p = 3/5 is", eb.reach(tennis.subs({p: 0.6}), "won"))
    print("Craps is won with", eb.reach(craps, "won"), "in", eb.expected_turns(craps), "rolls")
    print("THH beats HHT with", eb.reach(penney, "THH"))
