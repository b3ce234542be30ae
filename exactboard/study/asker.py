"""Asking for headlines: what is slow is left out, and remembered."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any

from exactboard.questions.query import Query
from exactboard.values.answer import Answer
from exactboard.values.document import Line, joined
from exactboard.values.errors import LimitError, UndefinedError
from exactboard.values.limits import tightened
from exactboard.values.model import Model

Headlines = Iterator[tuple[str, Line]]
_LISTED = 12


def quickly() -> AbstractContextManager[None]:
    """Limits for work that nobody asked for by name."""
    return tightened(steps=10_000_000, formula_size=2_000_000, table_cells=30_000_000)


def some(lines: list[Line], separator: str = ", ") -> Line:
    """The first few of many, and the number of the others."""
    return joined(lines[:_LISTED], separator), f" and {len(lines) - _LISTED} more" if len(lines) > _LISTED else ""


class Asker:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.answers: dict[str, Answer[Any]] = {}
        self.left_out: list[str] = []

    def essential(self, question: str) -> Any:
        """The value, under the user's own limits."""
        if question not in self.answers:
            self.answers[question] = Query.of(question).answer(self.model)
        return self.answers[question].value

    def __call__(self, question: str, is_quick: bool = True) -> Any:
        """The value, or None if it is slow or there is none."""
        try:
            with suppress(LimitError), quickly():
                if is_quick:
                    return self.essential(question)
        except UndefinedError:
            return None
        self.left_out.append(question)
        return None

    def witness(self, question: str) -> Any:
        return self.answers[question].witness
