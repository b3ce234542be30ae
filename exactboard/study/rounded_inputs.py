"""A game as someone has it who rounded its chances before solving."""

from dataclasses import replace

from exactboard.algebra.fields import RATIONALS, Element
from exactboard.markov.chain import Chain
from exactboard.race.board import Board
from exactboard.race.spinner import Spinner


def _rounded(chance: Element, places: int, way: str) -> Element:
    scaled = chance * 10**places
    return RATIONALS.quotient(
        {"down": scaled.floor(), "up": scaled.ceil(), "nearest": (2 * scaled + 1).floor() // 2}[way], 10**places
    )


def with_rounded_matrix(game: Board | Chain, places: int, way: str) -> Board | Chain | None:
    """The game with each entry of its matrix rounded "down", "up" or to the "nearest"; None if that changes nothing."""
    process = game._process
    moves = [{j: _rounded(chance, places, way) for j, chance in row.items()} for row in process.moves]
    return (
        None
        if moves == process.moves
        else game._with(_process=replace(process, moves=moves), _policy=getattr(game, "_policy", None))
    )


def with_rounded_spinner(board: Board, places: int) -> Board | None:
    """The board with each face's chance rounded, whether or not they still sum to 1; None if that changes nothing."""
    faces = {
        face: RATIONALS.expression(_rounded(RATIONALS.element(p), places, "nearest"))
        for face, p in (board.spinner or {}).items()
    }
    return board._with(spinner=Spinner(faces)) if faces and faces != board.spinner and any(faces.values()) else None
