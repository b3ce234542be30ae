"""A page of results, free of any format. ``present`` renders it as text, Markdown, LaTeX or HTML.

A string in a document is always plain text, and every renderer escapes it. Mathematics is a SymPy expression.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sympy import Add, Expr, Mul

# A string, an int, a SymPy expression, Bounds, Approx, Worked, Sum, or a tuple of these that runs on as one line.
Line: TypeAlias = Any


@dataclass(frozen=True)
class Approx:
    """A number shown as a decimal alone, to ``digits`` or else to the reader's choice."""

    value: Any
    digits: int | None = None


@dataclass(frozen=True)
class Worked:
    """A value shown exactly, and then as a decimal where that tells more."""

    value: Any


@dataclass(frozen=True)
class Sum:
    """A sum of products, written term by term and factor by factor without being worked out."""

    terms: Sequence[Sequence[Expr]]

    @property
    def value(self) -> Expr:
        return Add(*(Mul(*factors) for factors in self.terms))


@dataclass(frozen=True)
class Equation:
    left: Sum
    right: Sum


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    line: Line


@dataclass(frozen=True)
class Facts:
    """Lines, each after its short name."""

    rows: Sequence[tuple[str, Line]]


@dataclass(frozen=True)
class Table:
    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]


@dataclass(frozen=True)
class Equations:
    rows: Sequence[Equation]


Block: TypeAlias = Heading | Paragraph | Facts | Table | Equations
Document: TypeAlias = Sequence[Block]


def joined(lines: Sequence[Line], separator: str = ", ") -> Line:
    """Several lines as one."""
    return tuple(piece for line in lines for piece in (separator, line))[1:]


def unit_after(value: Any, unit: str) -> str:
    """A plural unit as it follows a value: with a space, and in the singular after 1."""
    return f" {unit.removesuffix('s') if value == 1 else unit}".rstrip()


def counted(number: Any, unit: str) -> str:
    return f"{number}{unit_after(number, unit)}"
