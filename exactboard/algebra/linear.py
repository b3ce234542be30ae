"""Solving (I − Q)x = b exactly, and the choice of method.

| system | method |
|---|---|
| small, in numbers | sparse elimination while it is cheap, then FLINT on the dense core that remains |
| large, in numbers | ``lifting``; where floats are too coarse for it to prove anything, as for a small one |
| small, in symbols | sparse elimination on formulas |
| large, in symbols | ``interpolation``, since formulas swell during elimination |
| with gradients | two solves in numbers |
"""

from collections.abc import Sequence

from flint import fmpq_mat, fmpq_poly

from exactboard.algebra.elements import Dual
from exactboard.algebra.elimination import Row, augmented, eliminate, substitute_back, transposed
from exactboard.algebra.fields import RATIONALS, Element, Field, Formulas, Gradients
from exactboard.algebra.sizes import check_formula_size, check_solution_size
from exactboard.values.errors import InputError
from exactboard.values.progress import track

LIFT_FROM = 300  # unknowns; below this, importing SciPy alone costs more than the solve
INTERPOLATE_FROM = 16
_DEAREST_PIVOT = 40  # products in Python for which FLINT's dense solve is still the slower way


def solve(
    field: Field, rows: list[Row], sides: Sequence[Row], wanted: Sequence[int] | None = None, *, left: bool = False
) -> list[list[Element]]:
    """For each sparse column b in ``sides``, the wanted entries of the x with Ax = b, or with xA = b if ``left``.

    A, given by its sparse ``rows``, is I − Q for a substochastic Q that leaks from every state.
    """
    wanted = range(len(rows)) if wanted is None else wanted
    if not wanted or not sides:
        return [[] for _ in sides]
    if isinstance(field, Gradients):
        return _solve_with_gradients(field, rows, sides, wanted, left)
    if isinstance(field, Formulas):
        try:
            return _solve_cleared(field, rows, sides, wanted, left)
        except ZeroDivisionError:
            raise InputError("no values of the symbols make all the chances positive") from None
    if field is RATIONALS and len(rows) >= LIFT_FROM:
        return _solve_cleared(field, rows, sides, wanted, left)
    return _solve_by_elimination(field, transposed(rows) if left else rows, sides, wanted)


def _solve_cleared(
    field: Field, rows: list[Row], sides: Sequence[Row], wanted: Sequence[int], left: bool
) -> list[list[Element]]:
    """Scale the system to integers or polynomials, which bound the size of the answer and suit the fast methods."""
    whole_rows, scales = [], []
    for row in rows:
        entries, scale = field.cleared(list(row.values()))
        whole_rows.append(dict(zip(row, entries, strict=True)))
        scales.append(scale)
    whole_sides, divisors = [], []
    for side in sides:
        scaled = side.values() if left else (entry * field.quotient(scales[i], 1) for i, entry in side.items())
        entries, divisor = field.cleared(list(scaled))
        whole_sides.append(dict(zip(side, entries, strict=True)))
        divisors.append(divisor)

    solutions = None
    if isinstance(field, Formulas):
        size = check_formula_size(whole_rows, whole_sides, len(wanted))
        if len(rows) >= INTERPOLATE_FROM:
            from exactboard.algebra.interpolation import interpolate

            solutions = interpolate(field, transposed(whole_rows) if left else whole_rows, whole_sides, wanted, size)
    else:
        from exactboard.algebra.lifting import lift

        check_solution_size(whole_rows, len(sides) * len(wanted))
        solutions = lift(transposed(whole_rows) if left else whole_rows, whole_sides, wanted)
    if solutions is None:
        return _solve_by_elimination(field, transposed(rows) if left else rows, sides, wanted)
    return [
        [x * field.quotient(scales[i] if left else 1, divisor) for i, x in zip(wanted, solution, strict=True)]
        for solution, divisor in zip(solutions, divisors, strict=True)
    ]


def _solve_by_elimination(
    field: Field, rows: list[Row], sides: Sequence[Row], wanted: Sequence[int]
) -> list[list[Element]]:
    system = augmented(rows, sides)
    dearest = max(_DEAREST_PIVOT, len(rows) // 4) * len(sides) if field is RATIONALS else None
    last = set(wanted) if len(wanted) < 10 else set()
    pivots = list(track(eliminate(system, last, dearest), "eliminating states", len(rows)))
    core = _solve_densely(system, len(sides))
    solutions = (substitute_back(pivots, ~k, known, wanted, field.zero) for k, known in enumerate(core))
    return [[solution[i] for i in wanted] for solution in track(solutions, "substituting back", len(sides))]


def _solve_densely(system: dict[int, Row], count: int) -> list[Row]:
    place = {unknown: position for position, unknown in enumerate(system)}
    matrix, sides = fmpq_mat(len(place), len(place)), fmpq_mat(len(place), count)
    for position, row in enumerate(system.values()):
        for column, entry in row.items():
            if column >= 0:
                matrix[position, place[column]] = entry
            else:
                sides[position, ~column] = entry
    solution = matrix.solve(sides) if place else sides
    return [{unknown: solution[position, k] for unknown, position in place.items()} for k in range(count)]


def _solve_with_gradients(
    field: Gradients, rows: list[Row], sides: Sequence[Row], wanted: Sequence[int], left: bool
) -> list[list[Element]]:
    """From Ax = b follows Ax′ = b′ − A′x: the same matrix again, with one right-hand side for each nudge."""
    values = [{j: entry.value for j, entry in row.items()} for row in rows]
    plain = solve(RATIONALS, values, [{i: entry.value for i, entry in side.items()} for side in sides], left=left)
    equations = transposed(rows) if left else rows
    solutions = []
    for side, x in zip(sides, plain, strict=True):
        changes = [
            (side[i].slopes if i in side else fmpq_poly()) - sum(entry.slopes * x[j] for j, entry in row.items())
            for i, row in enumerate(equations)
        ]
        by_nudge = [{i: change[k] for i, change in enumerate(changes)} for k in range(len(field.generators))]
        slopes = zip(*solve(RATIONALS, values, by_nudge, wanted, left=left), strict=True)
        solutions.append([Dual(x[i], fmpq_poly(list(slope))) for i, slope in zip(wanted, slopes, strict=True)])
    return solutions
