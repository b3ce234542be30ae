"""Invariants of dense integer matrices, given as lists of rows."""

from collections.abc import Sequence

from flint import fmpq, fmpq_mat, fmpz_mat
from sympy import Expr

from exactboard.algebra.fields import Formulas
from exactboard.algebra.roots import X

Integers = Sequence[Sequence[int]]


def characteristic_coefficients(rows: Integers, divisors: Sequence[int] = ()) -> list[int]:
    """det(xI − M), constant term first. With ``divisors``, a multiple of that of M with each row divided by one."""
    if divisors:
        scaled = [[fmpq(entry, divisor) for entry in row] for row, divisor in zip(rows, divisors, strict=True)]
        return list(map(int, fmpq_mat(scaled).charpoly().numer().coeffs()))
    return list(map(int, fmpz_mat(rows).charpoly().coeffs()))


def polynomial_in_x(coefficients: Sequence[int]) -> Expr:
    """The expression with these coefficients, constant term first."""
    field = Formulas([X])
    return field.polynomial(field.ring.from_dict({(k,): c for k, c in enumerate(coefficients)}))


def determinant(rows: Integers) -> int:
    return int(fmpz_mat(rows).det()) if rows else 1


def matrix_power(rows: Integers, power: int) -> list[list[int]]:
    return [list(map(int, row)) for row in (fmpz_mat(rows) ** power).tolist()]
