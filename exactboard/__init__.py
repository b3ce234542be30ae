"""Exact answers about board games. Only the names in ``__all__`` are public.

>>> import exactboard as eb
>>> eb.expected_turns(eb.load("puzzlor"))
889/171
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exactboard.questions.table import MODULES

__version__ = "0.1.0"

# Each name is imported when it is first used, since SymPy alone takes a quarter of a second.
_HOMES = {
    name: f"exactboard.{module}"
    for module, names in {
        "algebra.reader": "parse",
        "files.loading": "load",
        "files.source": "built_in_names",
        "markov.chain": "Chain",
        "present.export": "export",
        "present.plotting": "plot",
        "present.rendering": "render",
        "present.report": "report",
        "questions.query": "ask",
        "race.board": "Board",
        "routes.route_map": "RouteMap",
        "study.check": "check check_sheet",
        "study.explain": "explain",
        "study.headlines": "solve",
        "study.optimize": "optimize",
        "study.sensitivity": "sensitivity",
        "study.sweep": "sweep",
        "values.answer": "Answer Bounds",
        "values.errors": "ExactboardError InputError LimitError UndefinedError",
        "values.labelled": "LabelledMatrix LabelledVector",
        "values.limits": "limits",
    }.items()
    for name in names.split()
} | {name.replace("-", "_"): module for name, module in MODULES.items()}

if TYPE_CHECKING:
    from exactboard._public import *  # noqa: F403
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'exactboard' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_HOMES[name]), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
