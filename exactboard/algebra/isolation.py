"""Brackets of fractions around the real roots of an irreducible polynomial, as narrow as they are asked for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from flint import arb, ctx, fmpq, fmpz_poly

Bracket = tuple[fmpq, fmpq]
_GUESS_BITS = 30  # how far a guess is trusted to be right


def ends_of(ball: arb) -> Bracket:
    middle, radius = (fmpq(m) * fmpq(2) ** int(e) for m, e in (ball.mid().man_exp(), ball.rad().man_exp()))
    return middle - radius, middle + radius


class Isolation:
    """Each bracket holds one root, and the polynomial changes its sign across it."""

    def __init__(self, coefficients: tuple[int, ...]) -> None:
        self.polynomial = fmpz_poly(list(coefficients))
        self.found: list[Bracket] | None = None

    def brackets(self, guesses: Sequence[float] = ()) -> list[Bracket]:
        """Ascending. Guesses only save time: they count if they show as many changes of sign as the degree."""
        if self.found is None and guesses:
            points = sorted({round(guess * 2**_GUESS_BITS) + step for guess in guesses for step in (-1, 1)})
            signs = [(x := fmpq(point, 2**_GUESS_BITS), self.polynomial(x) > 0) for point in points]
            changes = [(low, high) for (low, before), (high, after) in pairwise(signs) if before != after]
            self.found = changes if len(changes) == self.polynomial.degree() else None
        if self.found is None:
            with ctx.workprec(128):
                self.found = sorted(ends_of(z.real) for z, _ in self.polynomial.complex_roots() if z.imag.is_zero())
        return self.found

    def narrowed(self, index: int, bits: int) -> Bracket:
        """Abbott's refinement: the secant picks one of many parts, and while it is right, their number squares."""
        brackets, goal, leap = self.brackets(), fmpq(1, 2**bits), 16
        low, high = brackets[index]
        while high - low > goal:
            at_low, at_high = self.polynomial(low), self.polynomial(high)
            parts = 2 ** min(leap, ((high - low) / goal).ceil().bit_length())
            part = (high - low) / parts
            guess = low + part * (parts * at_low.p * at_high.q // (at_low.p * at_high.q - at_high.p * at_low.q))
            if (self.polynomial(guess) > 0) != (self.polynomial(guess + part) > 0):
                low, high, leap = guess, guess + part, 2 * leap
            else:
                middle, leap = (low + high) / 2, max(1, leap // 2)
                low, high = (middle, high) if (self.polynomial(middle) > 0) == (at_low > 0) else (low, middle)
        brackets[index] = low, high
        return low, high


isolation_of = lru_cache(256)(Isolation)
