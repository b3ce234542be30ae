"""Models in our own TOML and CSV, which load back equal."""

from collections.abc import Hashable, Mapping
from typing import Any

import tomli_w
from sympy import Expr

from exactboard.files.documents import FORMAT
from exactboard.files.table import to_csv
from exactboard.markov.chain import Chain
from exactboard.race.board import Board
from exactboard.routes.route_map import RouteMap, Track
from exactboard.values.limits import enforce
from exactboard.values.model import Model
from exactboard.values.notation import exact_text

_TRACK_KEYS = ["from", "to", *Track._fields[2:]]


def _texts(values: Mapping[Any, Expr]) -> dict[str, str]:
    return {str(key): exact_text(value) for key, value in values.items()}


def _label(label: Hashable) -> int | str:
    return label if type(label) is int else str(label)


def document_of(model: Model) -> dict[str, Any]:
    """The model as plain data, without what is empty or switched off."""
    keys: dict[str, Any] = {}
    if isinstance(model, Board):
        keys = {key.rstrip("_"): value for key, value in model._fields().items() if key != "notes"}
        keys["spinner"] = model.spinner and _texts(model.spinner)
        keys["spinners"] = {name: _texts(spinner) for name, spinner in model.spinners.items()}
        keys |= {key: {str(square): value for square, value in keys[key].items()} for key in ("jumps", "skip")}
    elif isinstance(model, Chain):
        keys = {
            "states": list(map(_label, model.states)),
            "start": _label(model.start),
            "to": list(map(_label, model.to)),
            "transitions": {str(state): _texts(row) for state, row in model.transitions.items()},
            "rewards": _texts(model.rewards),
        }
    elif isinstance(model, RouteMap):
        tracks = (zip(_TRACK_KEYS, (_label(a), _label(b), *rest), strict=True) for a, b, *rest in model.tracks)
        keys = {
            "merge_doubles": model.merge_doubles,
            "cities": list(map(_label, model.cities)),
            "tracks": [{key: value for key, value in track if value or key in ("from", "to")} for track in tracks],
            "tickets": [{"from": _label(a), "to": _label(b), "points": points} for a, b, points in model.tickets],
            "coordinates": {str(city): list(place) for city, place in model.coordinates.items()},
        }
    everything = {"format": FORMAT, "kind": model.kind, "name": model.name} | keys
    return {key: value for key, value in everything.items() if value or type(value) is int}


def as_toml(model: Model) -> str:
    return tomli_w.dumps(document_of(model))


def as_csv(model: Model) -> str:
    """The jumps, the matrix or the tracks; then, in lines that begin with "#: ", whatever a table cannot hold."""
    settings = document_of(model)
    rows: list[list[Any]]
    if isinstance(model, Chain):
        enforce("entries", len(model.states) ** 2, "the matrix has {} entries", "Export it as TOML")
        moves = settings.pop("transitions")
        rows = [["", *moves], *([state, *(row.get(other, "0") for other in moves)] for state, row in moves.items())]
    elif isinstance(model, RouteMap):
        settings.pop("tracks", None)
        rows = [_TRACK_KEYS, *([*track[:4], int(track.tunnel), track.locomotives] for track in model.tracks)]
    else:
        rows = [["from", "to"], *map(list, settings.pop("jumps", {}).items())]
    return to_csv(rows, tomli_w.dumps(settings))
