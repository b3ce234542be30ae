"""What every study's result has."""

from dataclasses import dataclass, field

from exactboard.values.display import Displayed


@dataclass(frozen=True, kw_only=True)
class Result(Displayed):
    question: str = ""
    unit: str = ""
    notes: tuple[str, ...] = ()
    rules: tuple[tuple[str, str], ...] = field(default=(), repr=False)
