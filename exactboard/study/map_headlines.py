"""The headlines of a route map."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from sympy import S

from exactboard.algebra.roots import compare
from exactboard.study.asker import Asker, Headlines, some
from exactboard.values.document import Approx, Line, counted, joined

_QUICK_CITIES = 150  # for a characteristic polynomial
_PLAYERS = 5


def map_headlines(ask: Asker) -> Headlines:
    size, degrees = ask.essential("size"), ask.essential("degrees")
    yield "size", joined([(size[key], f" {key}") for key in ("cities", "routes", "tracks", "wagons", "tickets")])
    most = max(degrees.values())
    hubs = _cities(city for city, degree in degrees.items() if degree == most)
    yield (
        "hubs",
        (hubs, f"; degrees run from {min(degrees.values())} to {most}, and sum to {size['total-degree']}"),
    )
    if few := sorted((city for city, degree in degrees.items() if degree < _PLAYERS), key=degrees.get):
        yield "easily blocked", (f"{len(few)} with fewer than {_PLAYERS} tracks: ", _cities(few))
    yield from _distances(ask)
    yield from _spectra(ask, size, most)
    if (cheeger := ask("cheeger", size["cities"] <= 1_000)) is not None:
        tracks, cities = (len(ask.witness("cheeger")[key]) for key in ("tracks", "cities"))
        yield (
            "bottleneck",
            (
                "Cheeger constant ",
                cheeger,
                f"; cutting {tracks} of the tracks parts {cities} of the cities from the rest",
            ),
        )
    if colors := ask("colors"):
        yield "colours", _balance(colors)
    if size["tickets"] and ask("tickets", size["tickets"] * size["routes"] < 2_000_000):
        odd = ["{from} – {to} {points} for {distance}".format(**ticket) for ticket in ask.witness("tickets")]
        agreeing = f"{size['tickets'] - len(odd)} of {size['tickets']} score their distance"
        yield "tickets", (agreeing, "; the others' points for wagons: ", some(odd, "; ")) if odd else agreeing


def _cities(names: Any) -> Line:
    return some(list(map(str, names)))


def _distances(ask: Asker) -> Headlines:
    if (radius := ask("radius")) is S.Infinity:
        yield "distances", "the map is not connected"
    elif radius is not None:
        yield "centre", (_cities(ask.witness("radius")), f" (radius {radius} hops)")
        diameter = ask.essential("diameter")
        pairs = some([f"{a} – {b}" for a, b in ask.witness("diameter")], "; ")
        yield "farthest pairs", (pairs, f" (diameter {diameter} hops)")


def _spectra(ask: Asker, size: Mapping[str, Any], most: Any) -> Headlines:
    is_quick, mean = size["cities"] <= _QUICK_CITIES, size["mean-degree"]
    if (largest := ask("spectral-radius", is_quick)) is not None:
        below, above = ({-1: " ≤ ", 0: " = ", 1: " > "}[compare(*pair)] for pair in ((mean, largest), (largest, most)))
        eigenvalue = ("largest eigenvalue ", Approx(largest, 5))
        yield "spectrum", ("mean degree ", mean, below, eigenvalue, above, "greatest degree ", most)
    if (second := ask("algebraic-connectivity", is_quick)) is not None:
        trees = ask.essential("spanning-trees")
        yield "connectivity", ("second Laplacian eigenvalue ", Approx(second, 5), "; ", trees, " spanning trees")


def _balance(colors: Mapping[str, Any]) -> Line:
    def amounts(color: str) -> tuple[int, int]:
        return colors[color]["wagons"], colors[color]["tracks"]

    groups = groupby(sorted(colors, key=amounts), amounts)
    return some(
        [
            f"{counted(wagons, 'wagons')} in {counted(tracks, 'tracks')}: {', '.join(names)}"
            for (wagons, tracks), names in groups
        ],
        "; ",
    )
