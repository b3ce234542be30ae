"""One question over many variants of a model."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sympy import Expr

from exactboard.algebra.roots import ascending, compare
from exactboard.questions.query import DEFAULT_QUESTION, Query, Question
from exactboard.race.board import Board
from exactboard.study.new_jumps import means_with_new_jump
from exactboard.study.result import Result
from exactboard.study.variants import Variant, variants_of
from exactboard.values.answer import Bounds
from exactboard.values.errors import ExactboardError, InputError, quoted
from exactboard.values.limits import current, limits
from exactboard.values.model import Model
from exactboard.values.progress import track

_BATCHES = 64  # tasks for an executor


@dataclass(frozen=True)
class Row:
    """One variant. ``value`` is None where it is not a valid model or has no answer, and ``note`` says why."""

    variant: str
    value: Expr | Bounds | None
    note: str = ""

    @property
    def exact(self) -> Expr | None:
        return None if isinstance(self.value, Bounds) else self.value


@dataclass(frozen=True)
class Sweep(Result):
    """``least`` and ``greatest`` hold every tie. ``baseline`` is the answer on the model itself, where the variants
    add or remove a part; such rows are ranked. ``paradoxes`` are ladders that lengthen and chutes that shorten."""

    rows: list[Row]
    least: list[Row]
    greatest: list[Row]
    baseline: Expr | Bounds | None
    paradoxes: list[Row]


def sweep(
    model: Model,
    question: Question = DEFAULT_QUESTION,
    *arguments: Any,
    over: Any,
    executor: Executor | None = None,
    **options: Any,
) -> Sweep:
    """A scalar question on each variant that ``over`` names, shared out to an executor if one is given.

    >>> [row.variant for row in eb.sweep(eb.load("puzzlor"), over="overshoot").least]
    ['overshoot=pass']
    """
    if not isinstance(model, Model):
        raise InputError(f"sweep needs a Board, Chain or RouteMap, not {quoted(model)}; eb.load reads one")
    query = Query.of(question, arguments, options)
    variants = variants_of(model, query, over)
    if not variants:
        raise InputError(f"this {model.kind} has no variants of that kind")
    kind = variants[0].name.partition("=")[0]
    is_ranked = isinstance(over, str) and "=" not in over and kind != "overshoot"
    usual = query.scalar(model) if is_ranked else None
    is_mean = str(query) == DEFAULT_QUESTION
    known = (
        means_with_new_jump(model) if isinstance(model, Board) and is_ranked and kind == "new-jump" and is_mean else {}
    )
    unknown = [variant for variant in variants if not known or variant.changes["jump"] not in known]
    size = max(1, len(unknown) // _BATCHES) if executor else 1
    batches = [unknown[begin : begin + size] for begin in range(0, len(unknown), size)]
    results = (executor.map if executor else map)(partial(_solve_batch, model, query, dict(current())), batches)
    solved = [outcome for batch in track(results, "solving variants", len(batches)) for outcome in batch]
    if not known and all(isinstance(outcome, ExactboardError) for outcome in solved):
        raise solved[0]
    supply = iter(solved)
    outcomes = [
        (known[each.changes["jump"]], "", ()) if known and each.changes["jump"] in known else next(supply)
        for each in variants
    ]
    rows = [
        Row(each.name, None, str(outcome)) if isinstance(outcome, ExactboardError) else Row(each.name, outcome[0])
        for each, outcome in zip(variants, outcomes, strict=True)
    ]
    answered = [outcome for outcome in outcomes if not isinstance(outcome, ExactboardError)]
    numbers = [
        row for row in rows if isinstance(row.value, Bounds) or (row.value is not None and not row.value.free_symbols)
    ]
    notes = [*model.notes, *(note for note in answered[0][2] if all(note in outcome[2] for outcome in answered))]
    if len(numbers) < len(answered):
        numbers = []
        notes.append("Formulas are not ranked; give the symbols values with --set.")
    elif any(isinstance(row.value, Bounds) for row in numbers):
        notes.append(
            "Some rows are proved bounds. The least and the greatest hold every row that the bounds leave possible."
        )
    paradoxes = []
    if usual and numbers:
        if isinstance(model, Board) and is_mean:
            paradoxes = [
                row for row, each in zip(rows, variants, strict=True) if _is_paradox(model, each, row, usual.value)
            ]
        rows = sorted(numbers, key=_rank) + [row for row in rows if row.value is None]
        paradoxes.sort(key=_rank)
    unit = usual.unit if usual else answered[0][1]
    return Sweep(
        rows,
        *_extremes(numbers),
        usual.value if usual else None,
        paradoxes,
        question=str(query),
        unit=unit,
        notes=tuple(dict.fromkeys(notes)),
        rules=model.rules,
    )


def _solve_batch(model: Model, query: Query, in_force: Mapping[str, int], variants: list[Variant]) -> list[Any]:
    """For each variant its value, unit and notes, or the error. A worker process has to be told the limits."""
    outcomes: list[Any] = []
    with limits(**in_force):
        for _, changes, options in variants:
            try:
                answer = replace(query, options={**query.options, **options}).scalar(model.replace(**changes))
                outcomes.append((answer.value, answer.unit, answer.notes))
            except ExactboardError as error:
                outcomes.append(error)
    return outcomes


def _ends(row: Row) -> tuple[Expr, Expr]:
    return (row.value.low, row.value.high) if isinstance(row.value, Bounds) else (row.value, row.value)


def _rank(row: Row) -> Any:
    return ascending(_ends(row)[0])


def _extremes(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    if not rows:
        return [], []
    lows, highs = zip(*map(_ends, rows), strict=True)
    ceiling, floor = min(highs, key=ascending), max(lows, key=ascending)
    return [row for row in rows if compare(_ends(row)[0], ceiling) <= 0], [
        row for row in rows if compare(_ends(row)[1], floor) >= 0
    ]


def _is_paradox(board: Board, variant: Variant, row: Row, usual: Expr) -> bool:
    if row.value is None:
        return False
    if "jump" in variant.changes:
        foot, top = variant.changes["jump"]
        return bool((top - foot) * compare(row.value, usual) > 0)
    foot = variant.changes["no_jump"]
    return bool((board.jumps[foot] - foot) * compare(usual, row.value) > 0)
