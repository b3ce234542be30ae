"""Whether a value fits a given answer, and whether that means anything.

Each value that is tried could fit by luck. That chance is added up, and past an allowance a fit no longer counts.
"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Any

from sympy import Expr, Rational

from exactboard.algebra.roots import enclosure
from exactboard.study.checking.grading import Grader, Mark, worst
from exactboard.study.checking.typed import Number
from exactboard.values.answer import Bounds
from exactboard.values.errors import ExactboardError
from exactboard.values.numerals import INFINITIES

_NEARBY = Fraction(1, 5)  # luck is reckoned among the answers within this share of the given one


def is_number(value: Any) -> bool:
    return isinstance(value, Bounds) or (isinstance(value, Expr) and value not in INFINITIES and not value.free_symbols)


def roughly(number: Expr | Bounds) -> Fraction:
    near = number.low if isinstance(number, Bounds) else enclosure(number, 128)[0]
    return Fraction(near.p, near.q)


class Evidence:
    """A given answer. Luck is counted only for a ``single`` number: several do not all fit by chance."""

    def __init__(self, grader: Grader, given: Any, marks: list[Mark]) -> None:
        self.grader, self.given = replace(grader, tolerance=None), given
        self.numbers = [mark.given for mark in marks if isinstance(mark.given, Number)]
        self.is_decimal = any(number.step is not None and number.step < 1 for number in self.numbers)
        self.single: Fraction | None = None
        self.width, self.is_simple = Fraction(0), False
        self.luck, self.allowance = Fraction(0), Fraction(3, 100)
        self.tried: set[Any] = set()
        if len(marks) == len(self.numbers) == 1 and self.numbers[0].value.is_Rational:
            value, step, digits = self.numbers[0]
            self.single, self.width = roughly(value), roughly(step or Rational(1, value.q**2))
            self.is_simple = digits < 3 and value.q < 10
            if 0 < digits < 5:
                self.allowance = Fraction(8 if digits == 4 else 15, 100)

    @property
    def is_spent(self) -> bool:
        return self.luck > self.allowance

    def distance(self, value: Any) -> Fraction | float:
        """How far a value is from the given answer, as a share of that."""
        pairs = [(value, self.numbers[0])] if self.single is not None else []
        if value is not None and not pairs:
            with suppress(ExactboardError):
                pairs = [(mark.true, mark.given) for mark in self.grader.marks(value, self.given)]
        if not pairs or not all(
            isinstance(given, Number) and is_number(given.value) and is_number(true) for true, given in pairs
        ):
            return inf
        return max(abs(roughly(true) - (near := roughly(given.value))) / (abs(near) or 1) for true, given in pairs)

    def spend(self, value: Any, band: Fraction = Fraction(0)) -> None:
        """Count the chance that a value, or a band of so much around it, fits by luck."""
        if self.single and is_number(value) and (value, band) not in self.tried:
            self.tried.add((value, band))
            if self.distance(value) <= _NEARBY:
                self.luck += (self.width + band) / (2 * _NEARBY * abs(self.single))

    def verdict(self, value: Any, truncating: bool = False) -> str:
        """What the given answer would be graded, if this were the true value."""
        is_far = self.single is not None and is_number(value) and abs(roughly(value) - self.single) > self.width
        if value is not None and not is_far:
            with suppress(ExactboardError):
                return worst(replace(self.grader, truncating=truncating).marks(value, self.given))
        return "wrong"

    def fits(self, value: Any, is_pair: bool = False) -> bool:
        """One slip that gives the very fraction typed is a cause, however much luck is spent."""
        self.spend(value)
        verdict = self.verdict(value)
        if verdict == "correct" and not is_pair and not self.is_decimal:
            return True
        return verdict in ("correct", "rounded") and not self.is_spent
