"""Plain and slow second versions of the rules and the algebra, which share no code with the package."""

from collections import defaultdict
from fractions import Fraction


def solve(matrix, side):
    """Gauss–Jordan elimination in fractions."""
    rows = [[*map(Fraction, row), Fraction(entry)] for row, entry in zip(matrix, side, strict=True)]
    for k in range(len(rows)):
        pivot = rows.pop(next(i for i in range(k, len(rows)) if rows[i][k]))
        rows.insert(k, [entry / pivot[k] for entry in pivot])
        for i, row in enumerate(rows):
            if i != k and row[k]:
                rows[i] = [a - row[k] * b for a, b in zip(row, rows[k], strict=True)]
    return [row[-1] for row in rows]


def closure(moves, start):
    seen = {start}
    while (more := {other for state in seen for other in moves[state]}) - seen:
        seen |= more
    return seen


def totals(moves, states, earned):
    """The solution of x = earned + Qx on some states."""
    states = list(states)
    matrix = [[(i == j) - moves[i].get(j, 0) for j in states] for i in states]
    return dict(zip(states, solve(matrix, [earned(state) for state in states]), strict=True))


def finishing(moves, start, ends):
    """The chance of ending, and the mean and the second moment given that; None for these if it cannot end."""
    moves = {state: {state: 1} if state in ends else row for state, row in moves.items()}
    if start in ends:
        return 1, 0, 0
    live = [state for state in closure(moves, start) if state not in ends and closure(moves, state) & set(ends)]
    if start not in live:
        return 0, None, None
    chance = totals(moves, live, lambda state: sum(moves[state].get(end, 0) for end in ends))
    first = totals(moves, live, chance.get)
    second = totals(moves, live, lambda i: chance[i] + 2 * sum(moves[i].get(j, 0) * first[j] for j in live))
    return chance[start], first[start] / chance[start], second[start] / chance[start]


def stepped(moves, vector):
    after = defaultdict(Fraction)
    for state, mass in vector.items():
        for other, chance in moves[state].items():
            after[other] += mass * chance
    return after


def one_spin(board, square, faces, declined=()):
    """Each equally likely sector's (square, whether it moved, face)."""

    def is_held(face):
        return square == board["start"] and board["enter_on"] and face not in board["enter_on"]

    if board["overshoot"] == "respin":
        faces = [face for face in faces if is_held(face) or square + face <= board["finish"]] or faces
    for face in faces:
        target = square + face
        is_over = target > board["finish"]
        if (
            is_held(face)
            or face == 0
            or (face < 0 and square == board["start"])
            or (is_over and board["overshoot"] in ("stay", "respin"))
        ):
            yield square, False, face
            continue
        if is_over:
            target = board["finish"] - (target - board["finish"]) * (board["overshoot"] == "bounce")
        target = max(target, board["start"])
        while target in board["jumps"] and target not in declined:
            target = board["jumps"][target]
            if not board["chain_jumps"]:
                break
        yield target, True, face


def turn_moves(board, pick=None, declined=()):
    """The chain of whole turns, on the states (square, turns to miss). A turn without end leads to "stuck"."""
    squares = range(board["start"], board["finish"])
    spins = {}
    for square in squares:
        row = spins[square] = defaultdict(Fraction)
        outcomes = list(one_spin(board, square, pick(square) if pick else board["spinner"], declined))
        for target, has_moved, face in outcomes:
            missed = board["skip"].get(target, 0) * has_moved
            goes_on = face in board["again_on"] and not missed and target != board["finish"]
            row[target if goes_on else (target, missed)] += Fraction(1, len(outcomes))
    rests = {rest for row in spins.values() for rest in row if isinstance(rest, tuple)}
    everything = spins | {rest: {} for rest in rests}
    stopping = [square for square in squares if closure(everything, square) & rests]
    moves = {(square, 0): {} for square in squares}
    for rest in rests:
        if board["again_on"]:
            chances = totals(spins, stopping, lambda square, rest=rest: spins[square].get(rest, 0))
        else:
            chances = {square: spins[square].get(rest, 0) for square in squares}
        for square, chance in chances.items():
            if chance:
                moves[square, 0][rest] = chance
    for row in moves.values():
        if lost := 1 - sum(row.values()):
            row["stuck"] = lost
    for square, turns in board["skip"].items():
        moves |= {(square, left): {(square, left - 1): 1} for left in range(1, turns + 1)}
    return moves | {"stuck": {"stuck": 1}, (board["finish"], 0): {(board["finish"], 0): 1}}
