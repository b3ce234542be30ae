"""The answers that fit a model, for one screen."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from sympy import S

from exactboard.markov.chain import Chain
from exactboard.questions.query import Query
from exactboard.race.board import Board
from exactboard.routes.route_map import RouteMap
from exactboard.study.result import Result
from exactboard.values.answer import Answer
from exactboard.values.document import Approx, Line, Worked, joined
from exactboard.values.errors import InputError, LimitError, UndefinedError, quoted
from exactboard.values.limits import tightened
from exactboard.values.model import Model

Headlines = Iterator[tuple[str, Line]]
_QUICK_STATES = 1_500  # past this, anything but the mean takes several times as long as the mean
_QUICK_CITIES = 150
_LISTED = 12
_PLAYERS = 5


@dataclass(frozen=True)
class Summary(Result):
    """``answers`` holds every answer behind the headlines, by question."""

    answers: Mapping[str, Answer[Any]]
    headlines: tuple[tuple[str, Line], ...] = field(repr=False)


def quickly() -> AbstractContextManager[None]:
    """Limits for work that nobody asked for by name."""
    return tightened(steps=10_000_000, formula_size=2_000_000, table_cells=30_000_000)


class _Asker:
    """Asks what can be answered quickly, and remembers what could not."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.answers: dict[str, Answer[Any]] = {}
        self.left_out: list[str] = []

    def essential(self, question: str) -> Any:
        self.answers[question] = Query.of(question).answer(self.model)
        return self.answers[question].value

    def __call__(self, question: str, is_quick: bool = True) -> Any:
        try:
            if is_quick:
                with quickly():
                    return self.essential(question)
        except UndefinedError:
            return None
        except LimitError:
            pass
        self.left_out.append(question)
        return None


def solve(model: Model) -> Summary:
    """The headline answers for a board, a chain or a map. What would be slow is left out, and a note says so.

    >>> eb.solve(eb.load("chutes-and-ladders")).answers["median"].exact
    32
    """
    ask = _Asker(model)
    if isinstance(model, RouteMap):
        headlines = tuple(_map_headlines(model, ask))
    elif isinstance(model, Board | Chain):
        headlines = tuple(_game_headlines(model, ask))
    else:
        raise InputError(f"solve needs a Board, Chain or RouteMap, not {quoted(model)}; eb.load reads one")
    notes = [note for question, answer in ask.answers.items() if question != "tickets" for note in answer.notes]
    if ask.left_out:
        notes.append(f"Left out, as slow on a model of this size: {', '.join(ask.left_out)}. Each can be asked alone.")
    return Summary(ask.answers, headlines, notes=tuple(dict.fromkeys([*model.notes, *notes])), rules=model.rules)


def _some(lines: list[Line], separator: str = ", ") -> Line:
    return joined(lines[:_LISTED], separator), f" and {len(lines) - _LISTED} more" if len(lines) > _LISTED else ""


def _entries(vector: Mapping[Any, Any]) -> Line:
    return _some([(f"{label}: ", value) for label, value in vector.items() if value != 0])


def _game_headlines(game: Board | Chain, ask: _Asker) -> Headlines:
    process = game._process
    is_quick = process.size <= _QUICK_STATES
    if isinstance(game, Chain):
        yield from _chain_headlines(game, ask, is_quick)
        if not process.ends:
            return
    has_choices = isinstance(game, Board) and game._has_choices
    mean = ask.essential("best-play" if has_choices else "expected-turns")
    yield "expected turns", Worked(mean)
    for key, value in (ask.answers["best-play"].witness if has_choices else {}).items():
        yield (
            key,
            "; ".join(f"{k} on {v}" for k, v in value.items())
            if isinstance(value, dict)
            else ", ".join(map(str, value)) or "none",
        )
    if process.start in process.may_go_on:
        if witness := ask("expected-turns") and ask.answers["expected-turns"].witness:
            yield "trapped on", _some(list(map(str, witness["traps"])))
            yield (
                "chance to finish",
                Worked(
                    witness.get("finish-probability", S.Zero)
                    if process.start not in process.may_end
                    else witness.get("finish-probability", "too large a formula")
                ),
            )
            if "expected-turns given=finish" in witness:
                yield "mean if it finishes", (Worked(witness["expected-turns given=finish"]), " turns")
    elif not game.symbols and (variance := ask("variance", is_quick)) is not None:
        yield "variance", (Worked(variance), " turns²")
    yield "shortest game", (ask.essential("shortest-game"), " turns")
    if not game.symbols and all(chance.is_Rational for chance in game._chances()):
        if (modes := ask("mode", is_quick)) is not None:
            yield "mode", (_some(modes), " turns")
        if (median := ask("median", is_quick)) is not None:
            yield "median", (median, " turns")


def _chain_headlines(chain: Chain, ask: _Asker, is_quick: bool) -> Headlines:
    process = chain._process
    closed = len(process.closed_classes)
    if len(process.classes) == 1:
        if classes := ask("classes", is_quick):
            yield "structure", ("irreducible, with period ", classes[0]["period"])
    else:
        yield "structure", f"{len(process.transient)} transient states and {closed} closed class{'es' * (closed > 1)}"
    if closed > 1 and (chances := ask("absorption", is_quick)):
        yield "absorption", _entries(chances)
    if any(len(states) > 1 for states in process.closed_classes) and (
        shares := ask("stationary" if closed == 1 else "long-run", is_quick)
    ):
        yield "stationary" if closed == 1 else "long run", _entries(shares)
    if chain.rewards and process.ends and (reward := ask("expected-reward", is_quick)) is not None:
        yield "expected reward", Worked(reward)


def _map_headlines(route_map: RouteMap, ask: _Asker) -> Headlines:
    def cities(names: Any) -> Line:
        return _some(list(map(str, names)))

    size, degrees = ask.essential("size"), ask.essential("degrees")
    is_small = size["cities"] <= _QUICK_CITIES
    yield "size", joined([(size[key], f" {key}") for key in ("cities", "routes", "tracks", "wagons", "tickets")])
    most, fewest = max(degrees.values()), min(degrees.values())
    yield (
        "hubs",
        (
            cities(city for city, degree in degrees.items() if degree == most),
            f" with {most} tracks; degrees run from {fewest} and total {size['total-degree']}",
        ),
    )
    few = sorted((city for city, degree in degrees.items() if degree < _PLAYERS), key=degrees.get)
    if few:
        yield "easily blocked", (f"{len(few)} cities with fewer than {_PLAYERS} tracks: ", cities(few))
    if (radius := ask("radius")) is S.Infinity:
        yield "distances", "the map is not connected"
    elif radius is not None:
        yield "centre", (cities(ask.answers["radius"].witness), f" (radius {radius} hops)")
        diameter = ask("diameter")
        yield (
            "farthest pairs",
            (_some([f"{a} – {b}" for a, b in ask.answers["diameter"].witness], "; "), f" (diameter {diameter} hops)"),
        )
    if (largest := ask("spectral-radius", is_small)) is not None:
        yield "spectrum", _eigenvalue_line(size["mean-degree"], largest, most)
    if (second := ask("algebraic-connectivity", is_small)) is not None:
        yield (
            "connectivity",
            ("second Laplacian eigenvalue ", Approx(second, 5), "; ", ask("spanning-trees"), " spanning trees"),
        )
    if (cheeger := ask("cheeger", size["cities"] <= 1_000)) is not None:
        cut = ask.answers["cheeger"].witness
        yield (
            "bottleneck",
            ("Cheeger constant ", cheeger, f": {len(cut['tracks'])} tracks cut off {len(cut['cities'])} cities"),
        )
    if colors := ask("colors"):

        def balance(color: str) -> tuple[int, int]:
            return colors[color]["wagons"], colors[color]["tracks"]

        groups = groupby(sorted(colors, key=balance), balance)
        yield (
            "colours",
            _some(
                [f"{wagons} wagons in {tracks} tracks: {', '.join(names)}" for (wagons, tracks), names in groups], "; "
            ),
        )
    if route_map.tickets and (tickets := ask("tickets", len(route_map.tickets) * size["routes"] < 2_000_000)):
        odd = [f"{t['from']} – {t['to']} {t['points']} for {t['distance']}" for t in ask.answers["tickets"].witness]
        yield (
            "tickets",
            (
                f"{len(tickets) - len(odd)} of {len(tickets)} score their distance",
                ("; points for wagons: ", _some(odd, "; ")) if odd else "",
            ),
        )


def _eigenvalue_line(mean: Any, largest: Any, most: Any) -> Line:
    from exactboard.algebra.roots import compare

    signs = [{-1: "<", 0: "=", 1: ">"}[compare(*pair)].replace("<", "≤") for pair in ((mean, largest), (largest, most))]
    return (
        "mean degree ",
        mean,
        f" {signs[0]} largest eigenvalue ",
        Approx(largest, 5),
        f" {signs[1]} greatest degree ",
        most,
    )
