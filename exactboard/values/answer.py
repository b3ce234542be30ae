"""What a question returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from sympy import Rational

from exactboard.values.display import Displayed
from exactboard.values.document import Document

T = TypeVar("T")


@dataclass(frozen=True)
class Bounds(Displayed):
    """A proved enclosure: ``low <= the true value <= high``. It unpacks as ``low, high``."""

    low: Rational
    high: Rational

    def __iter__(self) -> Iterator[Rational]:
        return iter((self.low, self.high))


def leaves(value: Any) -> Iterator[Any]:
    """Every scalar or label inside a value of any shape."""
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(item)
    else:
        yield value


@dataclass(frozen=True)
class Answer(Displayed, Generic[T]):
    """The answer to one question, with its evidence and the rules that it assumes.

    ``value`` is what the question's function returns. It is also ``exact``, unless only ``bounds`` could be proved.
    """

    value: T
    witness: Any = None
    notes: tuple[str, ...] = ()
    unit: str = ""
    question: str = ""
    rules: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    # A layout of the value and witness, for a question whose answer reads badly in the general one.
    _layout: Document = field(default=(), repr=False, compare=False)

    @property
    def exact(self) -> T | None:
        return self.value if self.bounds is None else None

    @property
    def bounds(self) -> T | None:
        return self.value if any(isinstance(leaf, Bounds) for leaf in leaves(self.value)) else None
