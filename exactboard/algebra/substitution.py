"""Small integer systems: substitute from the last unknown to the first, and leave FLINT a small core.

On a race board only a chute or a step back refers to an earlier square, and every other unknown is a combination of
those few. Times the product of the diagonal, a combination has whole coefficients, which are packed side by side
into one long integer, so that a move costs one product and one sum.
"""

import math
from collections.abc import Sequence
from operator import mul

from flint import fmpq, fmpq_mat, fmpz_mat

from exactboard.algebra.elimination import Row

_LONGEST = 60_000  # bits of one combination, past which elimination is faster


def substitute(rows: list[Row], sides: Sequence[Row], wanted: Sequence[int], upward: bool) -> list[list[fmpq]] | None:
    """The wanted entries of each solution, or None if too many unknowns refer back for this to gain anything.

    A transposed system is substituted ``upward``, from its first unknown.
    """
    core = sorted({j for i, row in enumerate(rows) for j in row if (j > i if upward else j < i)})
    order = range(len(rows))[:: 1 if upward else -1]
    scale = math.prod(row[i] for i, row in enumerate(rows))
    # A row multiplies the largest coefficient by at most its size over its diagonal.
    sizes = [max(row[i], sum(map(abs, row.values())) - row[i]) for i, row in enumerate(rows)]
    largest = (1 + sum(sum(map(abs, side.values())) for side in sides)) * math.prod(sizes) * max(sizes)
    width, count = largest.bit_length() + 3, len(core) + len(sides)
    if 2 * len(core) > len(rows) or width * count > _LONGEST or not scale:
        return None
    known, constants = [0] * len(rows), [0] * len(rows)
    for k, j in enumerate(core):
        known[j] = scale << width * k
    for k, side in enumerate(sides, len(core)):
        for i, entry in side.items():
            constants[i] += entry * scale << width * k
    equations = []
    for i in order:
        total = constants[i] - sum(map(mul, map(known.__getitem__, rows[i]), rows[i].values()))
        if known[i]:
            equations.append(total)
        else:
            known[i] = total // rows[i][i]

    half = 1 << width - 1
    offset = sum(half << width * k for k in range(count))

    def blocks(combinations: list[int], divided: bool) -> tuple[fmpz_mat, fmpz_mat]:
        """The coefficients of the core's unknowns, and the constants."""
        unknowns, given = [], []
        for combination in combinations:
            entries = [(combination + offset >> width * k & 2 * half - 1) - half for k in range(count)]
            if divided and (common := math.gcd(*entries)):
                entries = [entry // common for entry in entries]
            unknowns += entries[: len(core)]
            given += entries[len(core) :]
        return fmpz_mat(len(combinations), len(core), unknowns), fmpz_mat(len(combinations), len(sides), given)

    weights, solution = blocks([known[i] for i in wanted], divided=False)
    if core:
        solution = fmpq_mat(solution) - fmpq_mat(weights) * fmpz_mat.solve(*blocks(equations, divided=True))
    columns: list[list[fmpq]] = (fmpq_mat(solution) / scale).transpose().tolist()
    return columns
