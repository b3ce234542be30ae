"""What boards, chains and maps have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import fields
from typing import Any, ClassVar, Self

from sympy import Expr, Symbol

from exactboard.values.display import Displayed
from exactboard.values.errors import InputError, quoted, unknown


class Model(Displayed, ABC):
    """An immutable description of a game. Subclasses are frozen dataclasses."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    kind: ClassVar[str]
    name: str
    notes: tuple[str, ...]  # what the reader of a file wants the user to know

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """The symbols that have no value yet, by name."""
        return ()

    @property
    @abstractmethod
    def rules(self) -> tuple[tuple[str, str], ...]:
        """Every assumption behind an answer, as (topic, plain words)."""

    @abstractmethod
    def replace(self, **changes: Any) -> Self:
        """A variant of the model. Takes its fields, and the command line's flags as keywords."""

    def subs(self, values: Any) -> Self:
        """The model with values, such as ``{p: "1/6"}`` or ``"p=1/6,q=0.25"``, in place of symbols."""
        if values:
            raise InputError(f"a {self.kind} has no symbols to set")
        return self

    def _chances(self) -> list[Expr]:
        """Every chance that the model states."""
        return []

    def _fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _with(self, **checked: Any) -> Self:
        """A copy with attributes that need no checking."""
        twin = copy(self)
        twin.__dict__.update(checked)
        return twin

    @classmethod
    def _check_changes(cls, changes: Mapping[str, Any], flags: Collection[str]) -> None:
        valid = [*(each.name for each in fields(cls)), *flags]
        for key in changes:
            if key not in valid:
                raise unknown(
                    f"option for a {cls.kind}:", key, [each for each in valid if each not in ("name", "notes")]
                )

    def __getstate__(self) -> dict[str, Any]:
        return self._fields()  # not the cached compilation: FLINT's objects do not pickle


def require_model(given: Any, purpose: str) -> Model:
    """The argument, which a caller may have mistaken for a name or a path."""
    if not isinstance(given, Model):
        raise InputError(f"{purpose} needs a Board, Chain or RouteMap, not {quoted(given)}; eb.load reads one")
    return given
