"""Grading one answer, or a whole sheet."""

import os
import random
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from sympy import Add, Expr, Rational

from exactboard.algebra.decimals import decimal_of
from exactboard.algebra.formulas import evaluated
from exactboard.algebra.reader import exact, parse
from exactboard.files.sheet import model_of, read_sheet
from exactboard.questions.query import DEFAULT_QUESTION, Query, Question
from exactboard.routes.route_map import RouteMap
from exactboard.study.causes import Cause, Solver, find_causes
from exactboard.study.grading import Grader, Mark, Tolerance, worst
from exactboard.study.result import Result
from exactboard.study.typed import Number
from exactboard.values.answer import Bounds, leaves
from exactboard.values.errors import ExactboardError, InputError, quoted
from exactboard.values.labelled import Labels
from exactboard.values.model import Model
from exactboard.values.notation import exact_text
from exactboard.values.numerals import INFINITIES
from exactboard.values.progress import track

_BOUND_DIGITS = 40  # where only bounds can be had
_NAMED = 8


@dataclass(frozen=True)
class Verdict(Result):
    """``verdict`` is correct, rounded, close, wrong or undecided; on a sheet it may also be unreadable.

    ``value`` is the true value, which is also ``exact`` unless it is bounds. ``wrong_entries`` names the entries of
    a vector, a matrix or a set that are wrong, missing or too many.
    """

    verdict: str
    answer: str
    message: str
    value: Any = None
    causes: list[Cause] = field(default_factory=list)
    wrong_entries: list[str] = field(default_factory=list)
    student: str = ""
    board: str = ""

    @property
    def exact(self) -> Any:
        return None if any(isinstance(leaf, Bounds) for leaf in leaves(self.value)) else self.value

    def __bool__(self) -> bool:
        """Whether the answer stands, so that ``assert eb.check(…)`` can fail."""
        return self.verdict in ("correct", "rounded", "close")


@dataclass(frozen=True)
class GradedSheet(Result):
    rows: list[Verdict]

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter(row.verdict for row in self.rows))


class Marker:
    """One question on one model, solved once for any number of answers."""

    def __init__(self, model: Model, query: Query, tolerance: Any = None) -> None:
        self.model, self.query, self.solver = model, query, Solver()
        self.truth = query.answer(model, _BOUND_DIGITS)
        symbols = {
            *model.symbols,
            *(s for leaf in leaves(self.truth.value) if isinstance(leaf, Expr) for s in leaf.free_symbols),
        }
        named = {symbol.name: symbol for symbol in symbols}
        if query.name == "charpoly":
            named |= dict.fromkeys(["lambda", "λ", "t"], named["x"])
        if isinstance(model, RouteMap):
            names, over = model._labels, Labels(())
        else:
            process = model._process  # type: ignore[attr-defined]
            names, over = (
                process.labels,
                process.named(process.ends if query.name in ("turns-by-state", "visits") else ()),
            )
        self.grader = Grader(
            named, names, over, query.name == "shortest-paths", query.name == "spectrum", _tolerance(tolerance)
        )

    def verdict(self, given: Any) -> Verdict:
        truth = self.truth
        marks = self.grader.marks(truth.value, given)
        verdict = worst(marks)
        causes = (
            find_causes(self.model, self.query, truth.value, given, self.grader, marks, self.solver)
            if verdict == "wrong"
            else []
        )
        wrong = [
            mark.label or _shown(mark.given if mark.true is None else mark.true)
            for mark in marks
            if mark.verdict == "wrong"
        ]
        return Verdict(
            verdict,
            _shown(given),
            self._message(verdict, marks),
            truth.value,
            causes,
            [] if isinstance(truth.value, Expr | Bounds) else wrong,
            question=truth.question,
            unit=truth.unit,
            notes=truth.notes,
            rules=truth.rules,
        )

    def _message(self, verdict: str, marks: list[Mark]) -> str:
        deciding = [mark for mark in marks if mark.verdict == verdict]
        if verdict == "correct":
            tied = len(self.truth.value) if self.grader.is_ordered and isinstance(self.truth.value, list) else 0
            return f"It is one of {tied} tied paths." if len(marks) < tied else "It is exactly right."
        if verdict == "rounded":
            digits = min(mark.given.digits for mark in deciding)
            caution = " That is coarse: many other values round to it too." if digits < 3 else ""
            return (
                f"It is the true value, correctly rounded to {digits} significant digit{'s' * (digits != 1)}.{caution}"
            )
        if verdict == "undecided":
            return "Only bounds on the true value can be proved, and they do not settle this answer."
        if isinstance(self.truth.value, Expr | Bounds):
            fault = self._fault(marks[0])
            return f"It is within the tolerance: {fault}." if verdict == "close" else f"{fault[0].upper()}{fault[1:]}."
        named = [
            *map(self._entry_fault, deciding[:_NAMED]),
            *[f"and {len(deciding) - _NAMED} more"] * (len(deciding) > _NAMED),
        ]
        how = "only within the tolerance" if verdict == "close" else "wrong"
        return (
            f"{len(deciding)} of {len(marks)} entries {'is' if len(deciding) == 1 else 'are'} {how}: "
            f"{'; '.join(named)}."
        )

    def _entry_fault(self, mark: Mark) -> str:
        if mark.given is None:
            return f"{mark.label or _shown(mark.true)} is missing"
        if mark.true is None:
            return f"{_shown(mark.given)} does not belong"
        true = mark.true if not isinstance(mark.true, Expr | Bounds) else _shown(mark.true)
        return (
            f"{mark.label} is {true if len(str(true)) < 40 else decimal_of(mark.true, 9) or 'another formula'}, not "
            f"{_shown(mark.given)}"
        )

    def _fault(self, mark: Mark) -> str:
        true, given = mark.true, mark.given.value
        if true in INFINITIES or given in INFINITIES:
            return f"the true value is {exact_text(true) if true in INFINITIES else 'finite'}"
        if given.free_symbols or (isinstance(true, Expr) and true.free_symbols):
            return self._differing_point(true, given)
        value = true.low if isinstance(true, Bounds) else true
        error = Add(given, -value, evaluate=given.is_Rational and value.is_Rational)
        size = decimal_of(error, 3) or ""
        share = f" ({decimal_of(abs(100 * parse(size) / parse(decimal_of(value, 9) or '')), 2)}%)" if value != 0 else ""
        return f"it is too {'low' if size.startswith('-') else 'high'} by {size.lstrip('-')}{share}"

    def _differing_point(self, true: Expr, given: Expr) -> str:
        """A point where two formulas differ: a simple one where the chances are valid, if there is any."""
        symbols = sorted(true.free_symbols | given.free_symbols, key=str)
        generator = random.Random(0)
        for attempt in range(3, 10_000):
            point = {symbol: Rational(generator.randint(1, attempt - 1), attempt * len(symbols)) for symbol in symbols}
            one, two = evaluated(true, point), evaluated(given, point)
            chances = (
                chance.xreplace(point) for chance in set(self.model._chances()) if chance.free_symbols <= point.keys()
            )
            if (
                None not in (one, two)
                and one != two
                and (attempt > 50 or all(each.is_Rational and each >= 0 for each in chances))
            ):
                break
        where = ", ".join(f"{symbol} = {value}" for symbol, value in point.items())
        one, two = (text if len(text := exact_text(each)) < 40 else decimal_of(each, 15) for each in (one, two))
        return f"at {where} it is {two}, but the true value is {one}"


def _tolerance(given: Any) -> Tolerance | None:
    if given is None:
        return None
    tolerance = Tolerance(exact(given), str(given).strip().endswith("%"))
    if not tolerance.amount.is_Rational or tolerance.amount < 0 or (tolerance.is_relative and tolerance.amount >= 1):
        raise InputError(
            f"the tolerance must be an amount such as 0.01, or a share below 100% such as 1%, not {quoted(given)}"
        )
    return tolerance


def _shown(value: Any) -> str:
    if isinstance(value, Number):
        return (decimal_of(value.value, max(1, value.digits)) if value.step is not None else None) or exact_text(
            value.value
        )
    if isinstance(value, Bounds):
        return decimal_of(value, 9) or "within its bounds"
    if isinstance(value, list):
        return ":".join(map(_shown, value))
    return exact_text(exact(value)) if isinstance(value, Expr | int) and not isinstance(value, bool) else str(value)


def check(
    model: Model,
    question: Question = DEFAULT_QUESTION,
    *arguments: Any,
    answer: Any = None,
    tolerance: Any = None,
    **options: Any,
) -> Verdict:
    """Grade an answer, and if it is wrong, look for the slips that lead to it.

    The answer is text as people type it, or a Python or SymPy value; without the keyword it is the last argument.
    ``tolerance`` is an amount, or a share such as "1%".

    >>> verdict = eb.check(eb.load("puzzlor"), "expected-turns", answer="7.13064")
    >>> verdict.verdict, [cause.code for cause in verdict.causes]
    ('wrong', ['other-rule', 'rounded-inputs'])
    """
    if answer is None:
        if not arguments:
            raise InputError("check needs an answer to grade")
        arguments, answer = arguments[:-1], arguments[-1]
    return Marker(model, Query.of(question, arguments, options), tolerance).verdict(answer)


def check_sheet(path: str | os.PathLike[str], *, tolerance: Any = None) -> GradedSheet:
    """Grade every answer on a sheet, solving each question once. A row that cannot be graded is ``unreadable``."""
    _tolerance(tolerance)
    entries, notes = read_sheet(path)
    markers: dict[tuple[str, ...], Marker | ExactboardError] = {}
    rows = []
    for entry in track(entries, "grading"):
        key = entry[:3]
        if key not in markers:
            try:
                markers[key] = Marker(model_of(entry, path), Query.of(entry.question or DEFAULT_QUESTION), tolerance)
            except ExactboardError as error:
                markers[key] = error
        marker = markers[key]
        try:
            if entry.fault or isinstance(marker, ExactboardError):
                raise InputError(entry.fault or str(marker))
            verdict = marker.verdict(entry.answer)
        except ExactboardError as error:
            value = marker.truth.value if isinstance(marker, Marker) else None
            verdict = Verdict("unreadable", _shown(entry.answer), str(error), value, question=entry.question)
        rows.append(replace(verdict, student=entry.student, board=f"{entry.board} {entry.options}".strip()))
    return GradedSheet(rows, notes=tuple(notes))
