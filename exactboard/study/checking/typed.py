"""Answers as people type them."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from sympy import Expr, Integer, Rational

from exactboard.algebra.reader import exact, parse
from exactboard.files.table import number_text
from exactboard.values.errors import InputError
from exactboard.values.limits import enforce
from exactboard.values.numerals import integer_text

_BEFORE = re.compile(
    r"^(?:[A-Za-z][\w ()\[\]<≤>]{0,20}(?==|≈))?[\s$]*(?:[≈~=]|\\approx|about|approx(?:\.|imately)?|ca\.|roughly)?\s*",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r"(?:\.\.\.|…|\\l?dots)?\s*(?:(?<![a-z])(?:turns?|moves?|spins?|rolls?|steps?|hops?|wagons?|tracks?|trains?|ohms?|walks?|trees?)²?)?[\s$]*$",
    re.IGNORECASE,
)
_DECIMAL = re.compile(
    r"([-+−]?(?=\.?\d)(\d*)(?:\.(\d*))?)(?:[eE]([-+]?\d+)|\s*(?:[×x*·]|\\times|\\cdot)\s*10\s*(?:\^|\*\*)\s*[{(]?([-+]?\d+)[})]?)?\s*(\\?%)?"
)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:([, '_])\d{3})(?:\1\d{3})*(?:\.\d+)?")


class Number(NamedTuple):
    """A typed scalar. A decimal has the ``step`` of its last digit and its count of significant ``digits``."""

    value: Expr
    step: Rational | None = None
    digits: int = 0


def read_number(given: Any) -> list[Number]:
    """The readings of one scalar. Only the likes of 1,234 have two."""
    if isinstance(given, Expr | Fraction) and not getattr(given, "is_Float", False):
        return [Number(exact(given))]
    if isinstance(given, bool) or not isinstance(given, str | int | float | Decimal | Expr):
        raise InputError("a single number or formula is expected here")
    return _read_text(integer_text(given) if isinstance(given, int) else str(given))


@lru_cache(4096)
def _read_text(typed: str) -> list[Number]:
    text = (
        _AFTER.sub("", _BEFORE.sub("", typed.strip()[:40], 1) + typed.strip()[40:], 1)
        if len(typed) < 2_000
        else typed.strip()
    )
    text = text.replace("{,}", ",").replace("\u202f", " ").replace("\xa0", " ")
    if not text:
        raise InputError("the answer is empty")
    text = re.sub(r"(?i)^([-+]?)inf(?:inity|inite)?$", r"\1oo", text)
    readings = (
        [number_text(text)]
        if not re.search(r"\d[ '_]\d{3}\b(?!/)|,\d{3}[,.]", text) or not _GROUPED.fullmatch(text)
        else []
    )
    if _GROUPED.fullmatch(text):
        readings.append(re.sub("[, '_]", "", text))
    return list(map(_number, readings))


def _number(text: str) -> Number:
    found = _DECIMAL.fullmatch(text)
    if not found:
        return Number(parse(text))
    places, exponent = found[3] or "", found[4] or found[5] or "0"
    value = parse(f"{found[1]}e{exponent}")
    scale = Rational(1, 100) if found[6] else 1
    return Number(
        value * scale, Integer(10) ** (int(exponent) - len(places)) * scale, len((found[2] + places).lstrip("0"))
    )


def structure(given: Any) -> Any:
    """JSON and Python containers as lists and dicts. Other text is left for ``items`` to cut as the question needs."""
    if isinstance(given, str):
        enforce("nesting", _depth(given), "the answer is nested at least {} deep")
        if re.match(r'\s*(?:\{\s*"|\[[\s\[{]*")', given):
            try:
                return json.loads(given, parse_float=str, parse_int=str)
            except ValueError:
                return given
    if hasattr(given, "tolist") and not isinstance(given, Mapping):
        rows = given.tolist()
        return [row[0] for row in rows] if getattr(given, "shape", ())[1:] == (1,) else rows
    return given


def _depth(text: str) -> int:
    depth = deepest = 0
    for bracket in re.findall(r"[][(){}]", text):
        depth += 1 if bracket in "([{" else -1
        deepest = max(deepest, depth)
    return deepest


def cut(text: str, separator: str) -> list[str]:
    """The pieces between matches of a pattern that are outside all brackets."""
    pieces, depth, begin = [], 0, 0
    for mark in re.finditer(rf"[][(){{}}]|{separator}", text):
        if mark[0] in "()[]{}":
            depth += 1 if mark[0] in "([{" else -1
        elif depth <= 0:
            pieces.append(text[begin : mark.start()])
            begin = mark.end()
    return [piece.strip() for piece in (*pieces, text[begin:]) if piece.strip()]


def unwrapped(text: str) -> str:
    """The text without a pair of brackets that holds all of it."""
    text = re.sub(r"\\([{}])", r"\1", text).strip(" \n$")
    is_wrapped = (
        text[:1] in ("(", "[", "{")
        and text[-1] in ")]}"
        and len(cut(text[:-1] + "\0x", "\0")) == 1
        and len(cut(re.sub(r"([])}])", "\\1\0", text), "\0")) == 1
    )
    return text[1:-1].strip() if is_wrapped else text


def cuttings(given: Any) -> list[list[Any]]:
    """The ways to take something as a list, the most natural first. A comma may be a decimal mark."""
    if isinstance(given, Mapping):
        return [list(given.values())]
    if not isinstance(given, str):
        return [list(given)] if isinstance(given, list | tuple | set | frozenset) else [[given]]
    text = unwrapped(given)
    ways = [
        cut(text, separator)
        for separator in (r"[;\n]", r",|\band\b|&(?= ?\d)", r",\s", r"[\s;]+", r"[,;\n]", r"[\s,;]+")
    ]
    return [way for way in ways if len(way) > 1] + [[text] if text else []]


def labelled(given: Any) -> list[tuple[Any, Any]] | None:
    """The (label, value) pairs of a mapping or of text such as "a=1, b=2"; None if there are no labels."""
    if isinstance(given, Mapping):
        return list(given.items())
    if isinstance(given, str):
        text = unwrapped(given)
        for mark in "=", ":":
            for separator in r"[;\n]", r",\s", ",", r"\s+":
                parts = [cut(item, mark) for item in cut(text, separator)]
                if parts and all(len(part) == 2 for part in parts):
                    return [(label.strip("\"'"), value.strip("\"'")) for label, value in parts]
    return None
