"""The search for the slips behind a wrong answer.

A cause must not be a guess. Each value that is tried could fit a decimal by chance, so the search keeps count of that
chance and stops naming causes when it grows too large. It also stops after a fixed amount of solving.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations, islice, product, takewhile
from math import inf
from typing import Any

from sympy import Expr, Rational, S

from exactboard.algebra.decimals import decimal_of
from exactboard.algebra.fields import RATIONALS
from exactboard.algebra.roots import enclosure
from exactboard.markov.chain import Chain
from exactboard.questions.query import Query
from exactboard.race.board import Board
from exactboard.routes.route_map import RouteMap
from exactboard.study import slips
from exactboard.study.grading import Grader, Mark, worst
from exactboard.study.rounded_inputs import with_rounded_matrix, with_rounded_spinner
from exactboard.study.slips import Attempt
from exactboard.study.typed import Number
from exactboard.values.answer import Bounds, leaves
from exactboard.values.errors import ExactboardError
from exactboard.values.limits import tightened
from exactboard.values.model import Model
from exactboard.values.notation import exact_text
from exactboard.values.numerals import INFINITIES

_WORK = 15_000  # states solved for, in all
_FEWEST_SOLVES, _MOST_SOLVES = 4, 600
# How many plain solves one answer costs, where it is many.
_WEIGHTS = {"win-probability": 10, "game-length": 10, "median": 3, "mode": 5, "quantile": 5, "variance": 3, "moment": 3}
_WEIGHTS |= {
    "fundamental-matrix": 20,
    "passage-times": 60,
    "generating-function": 15,
    "distribution": 5,
    "best-play": 6,
}
# These have no meaning where the rows do not sum to 1.
_NEEDS_TRUE_CHANCES = ("win-probability", "game-length", "median", "quantile", "mode", "best-play")
_BOUND_DIGITS = 9
_PAIRS, _PAIRS_SOLVED = 400, 6
_NEARBY = Fraction(1, 5)  # a chance fit is reckoned among the answers within this share of the given one
_WIDEST_BAND = Fraction(12, 10_000)


@dataclass(frozen=True)
class Cause:
    """A slip, and the value that it leads to: together with the slip before it, if there are two."""

    code: str
    message: str
    value: Any = None


class Solver:
    """Answers on the variants of one model, each computed once however many answers are checked."""

    def __init__(self) -> None:
        self.values: dict[tuple[Any, str], Any] = {}

    def value(self, key: Any, model: Model, query: Query) -> Any:
        if (key, str(query)) not in self.values:
            self.values[key, str(query)] = None
            # Rounded chances can make any system singular.
            with (
                suppress(ExactboardError, ZeroDivisionError),
                tightened(steps=5_000_000, formula_size=1_000_000, race_states=40),
            ):
                self.values[key, str(query)] = query.answer(model, _BOUND_DIGITS).value
        return self.values[key, str(query)]


class _Search:
    def __init__(self, base: Attempt, true: Any, given: Any, grader: Grader, marks: list[Mark], solver: Solver) -> None:
        self.base, self.given, self.solver = base, given, solver
        self.grader = replace(grader, tolerance=None)
        self.solver.values[base.model, str(base.query)] = true
        self.paid = {(base.model, str(base.query))}
        model = base.model
        size = len(model.cities) * 10 if isinstance(model, RouteMap) else model._process.size  # type: ignore[attr-defined]
        cost = size * max(1, size // 300) * _WEIGHTS.get(base.query.name, 1) * 20 ** len(model.symbols)
        self.solves = self.budget = min(_MOST_SOLVES, max(_FEWEST_SOLVES * (size < 3_000), _WORK // cost))
        self.numbers: list[Number] = [mark.given for mark in marks if isinstance(mark.given, Number)]
        self.is_decimal = any(number.step is not None and number.step < 1 for number in self.numbers)
        self.single = (
            self.numbers[0] if len(marks) == 1 and self.numbers and self.numbers[0].value.is_Rational else None
        )
        digits = self.single.digits if self.single else 0
        self.width = _roughly(self.single.step or Rational(1, self.single.value.q**2)) if self.single else Fraction(0)
        self.chance = Fraction(0)
        self.allowed = Fraction(3 if digits > 4 or not digits else 8 if digits == 4 else 15, 100)
        self.tried: set[Any] = set()

    def value(self, attempt: Attempt, key: Any = None) -> Any:
        """The attempt's result, or None if it has none or the budget is spent."""
        ticket = (attempt.model if key is None else key, str(attempt.query))
        if ticket not in self.paid:
            if self.solves <= 0:
                return None
            self.solves -= 1
            self.paid.add(ticket)
        with suppress(ExactboardError):
            if (value := self.solver.value(ticket[0], attempt.model, attempt.query)) is not None:
                return attempt.finish(value)
        return None

    def distance(self, value: Any) -> Fraction | float:
        """How far a value is from the given answer, as a share of it."""
        if value is None:
            return inf
        pairs = [(value, self.single)] if self.single else []
        with suppress(ExactboardError):
            pairs = pairs or [(mark.true, mark.given) for mark in self.grader.marks(value, self.given)]
        if pairs and all(
            isinstance(given, Number) and given.value.is_Rational and _is_number(true) for true, given in pairs
        ):
            ends = [(_roughly(true), _roughly(given.value)) for true, given in pairs]
            return max(abs(true - given) / (abs(given) or 1) for true, given in ends)
        return inf

    def spend(self, value: Any, band: Fraction = Fraction(0)) -> bool:
        """Count the chance that a value fits by luck, and say whether a fit would still mean something."""
        if self.single and self.single.value and _is_number(value) and (value, band) not in self.tried:
            self.tried.add((value, band))
            if self.distance(value) <= _NEARBY:
                self.chance += (self.width + band) / (2 * _NEARBY * abs(_roughly(self.single.value)))
        return self.chance <= self.allowed

    def fits(self, value: Any, is_second: bool = False) -> bool:
        is_meaningful = self.spend(value)
        if value is None or (
            self.single and _is_number(value) and abs(_roughly(value) - _roughly(self.single.value)) > self.width
        ):
            return False
        try:
            verdict = worst(self.grader.marks(value, self.given))
        except ExactboardError:
            return False
        is_exact = verdict == "correct" and not is_second and not self.is_decimal
        return is_exact or (verdict in ("correct", "rounded") and is_meaningful)

    def causes(self, attempt: Attempt | None) -> list[Cause]:
        if attempt is None or attempt.slip is None:
            return []
        value = self.value(attempt)
        return [*self.causes(attempt.before), Cause(attempt.slip.code, attempt.slip.words + _giving(value), value)]

    def affordable(self, attempts: Iterable[Attempt]) -> Iterator[Attempt]:
        """Stops making variants once none of them can be solved."""
        for attempt in attempts:
            if self.solves <= 0 and (attempt.model, str(attempt.query)) not in self.paid:
                return
            yield attempt

    def truncated(self, attempt: Attempt) -> list[Cause]:
        value = self.value(attempt)
        if any(number.step is not None for number in self.numbers) and value is not None:
            with suppress(ExactboardError):
                if worst(replace(self.grader, truncating=True).marks(value, self.given)) in ("correct", "rounded"):
                    return [
                        *self.causes(attempt),
                        Cause("truncated", "cutting the digits off, where they should be rounded", value),
                    ]
        return []

    def rounded_inputs(self, attempt: Attempt) -> list[Cause]:
        game, usual = attempt.model, self.value(attempt)
        if (
            not isinstance(game, Board | Chain)
            or game._process.field is not RATIONALS
            or not self.is_decimal
            or usual is None
        ):
            return []
        distance = self.distance(usual) if attempt.query.name not in _NEEDS_TRUE_CHANCES else inf

        def solved(variant: Model | None, *how: Any) -> Any:
            return variant and self.value(replace(attempt, model=variant), (game, *how))

        # Rounding at k places moves an answer by some multiple of 10^-k, so only a few k can reach the given one.
        likely = [places for places in range(1, 13) if Fraction(1, 30) <= distance * 10**places <= 3_000]
        for places in likely:
            values = [solved(with_rounded_matrix(game, places, "nearest"), places)]
            if isinstance(game, Board):
                values.append(solved(with_rounded_spinner(game, places), places, "faces"))
            for value in filter(self.fits, values):
                words = f"rounding the chances to {places} places before solving{_giving(value)}"
                return [*self.causes(attempt), Cause("rounded-inputs", words, value)]
        for places in reversed(likely if distance <= _WIDEST_BAND else []):
            ends = [solved(with_rounded_matrix(game, places, way), places, way) for way in ("down", "up")]
            if None in ends or not all(map(_is_number, leaves(ends))):
                continue
            bands = [sorted(map(_roughly, trio))[::2] for trio in zip(*map(leaves, (*ends, usual)), strict=True)]
            if len(bands) != len(self.numbers) or any(high - low > _WIDEST_BAND * abs(high) for low, high in bands):
                break
            slacks = [_roughly(number.step or S.Zero) / 2 for number in self.numbers]
            parts = zip(bands, slacks, self.numbers, strict=True)
            is_inside = all(
                low - slack <= _roughly(number.value) <= high + slack for (low, high), slack, number in parts
            )
            if is_inside and self.spend(usual, bands[0][1] - bands[0][0]):
                band = Bounds(*map(Rational, bands[0])) if len(bands) == 1 else None
                words = f"rounding the chances{_example(game)} to about {places} places before solving"
                if band:
                    words += f", which can give anything from {decimal_of(band.low, 6)} to {decimal_of(band.high, 6)}"
                return [*self.causes(attempt), Cause("rounded-inputs", words, band)]
        return []

    def run(self) -> list[Cause]:
        found = self.truncated(self.base)
        firsts = []
        for slip in slips.SLIPS:
            if slip is slips.missed_jump and not found:
                found += self.rounded_inputs(self.base)
            for attempt in self.affordable(slip(self.base)):
                firsts.append(attempt)
                if self.fits(self.value(attempt)):
                    found += self.causes(attempt)
                    if self.solves < _FEWEST_SOLVES * 3:
                        return found
        return found or self.pairs(firsts)

    def pairs(self, firsts: list[Attempt]) -> list[Cause]:
        """The first two slips that fit together. Pairs are many, so they are allowed less luck."""
        self.allowed /= 2
        self.solves = max(self.solves, self.budget // 3)
        if self.single and self.single.digits < 3 and self.single.value.q < 10:
            return []  # some pair gives any simple number
        likely = [each for each in firsts if each.slip and each.slip.code not in ("other-start", "missed-jump")]
        for attempt in sorted(likely, key=lambda each: self.distance(self.value(each)))[:3]:
            if found := self.rounded_inputs(attempt):
                return found
        for attempt in likely:
            if self.spend(self.value(attempt), self.width / 2) and (found := self.truncated(attempt)):
                return found
        rules = [each for each in likely if each.changes]
        jumps = [each for each in firsts if each.changes and "no_jump" in each.changes]
        seconds = chain(
            (each for first in rules + jumps for slip in slips.OF_THE_RESULT for each in slip(first)),
            self.promising(combinations(rules, 2)),
            (each for first in rules for slip in (slips.other_quantity, slips.other_start) for each in slip(first)),
            self.promising(product(rules, jumps)),
            self.promising(combinations(jumps, 2)),
        )
        for attempt in takewhile(lambda _: self.chance <= self.allowed, self.affordable(seconds)):
            if self.fits(self.value(attempt), is_second=True):
                return self.causes(attempt)
        return []

    def promising(self, pairs: Iterable[tuple[Attempt, Attempt]]) -> Iterator[Attempt]:
        """Of pairs of changes to the model, the few whose effects together come nearest. Every pair spends luck."""

        def miss(pair: tuple[Attempt, Attempt]) -> Fraction | float:
            usual, one, two = map(self.value, (self.base, *pair))
            if not all(map(_is_number, (usual, one, two))) or usual == 0:
                return self.distance(one) + self.distance(two)
            guess = Rational(_roughly(one) * _roughly(two) / _roughly(usual))
            self.spend(guess)
            return self.distance(guess)

        distinct = (
            pair
            for pair in islice(pairs, _PAIRS)
            if pair[0].changes.keys() != pair[1].changes.keys() or "no_jump" in pair[0].changes
        )
        for first, second in sorted(distinct, key=miss)[:_PAIRS_SOLVED]:
            yield from first.varied(second.slip.code, second.slip.words, **second.changes) if second.slip else ()


def find_causes(
    model: Model, query: Query, true: Any, given: Any, grader: Grader, marks: list[Mark], solver: Solver
) -> list[Cause]:
    """The slips that explain a wrong answer, the most specific first."""
    wrong = [mark for mark in marks if mark.verdict == "wrong"]
    found = _Search(Attempt(model, query), true, given, grader, marks, solver).run()
    if len(wrong) < len(marks) and all(mark.given is None for mark in wrong):
        return [
            Cause("incomplete", f"leaving out {len(wrong)} of the {len(marks)} entries; those given are right"),
            *found,
        ]
    return found


def _is_number(value: Any) -> bool:
    return isinstance(value, Bounds) or (isinstance(value, Expr) and value not in INFINITIES and not value.free_symbols)


def _roughly(number: Expr | Bounds) -> Fraction:
    near = number.low if isinstance(number, Bounds) else enclosure(number, 128)[0]
    return Fraction(near.p, near.q)


def _giving(value: Any) -> str:
    if not isinstance(value, Expr | Bounds):
        return ""
    text, decimal = "" if isinstance(value, Bounds) else exact_text(value), decimal_of(value, 7)
    if 0 < len(text) <= 60:
        return f", which gives {text}" + (f" ≈ {decimal}" if decimal not in (None, text) else "")
    return f", which gives about {decimal}" if decimal else ""


def _example(game: Board | Chain) -> str:
    endless = sorted(chance for chance in set(game._chances()) if 10 ** chance.q.bit_length() % chance.q)
    return f", such as {exact_text(endless[0])}," if endless else ""
