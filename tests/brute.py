"""A plain solver on strings, which shares no code with the product."""

from functools import cache


class Brute:
    def __init__(self, spelling):
        size, *self.options = spelling.split(",")
        self.width, self.height, self.k = map(int, size.replace("k", "x").split("x"))
        self.winner = cache(self._winner)
        self.solve = cache(self._solve)
        self.wins_at = cache(self._wins_at)
        self.is_dead = cache(self._is_dead)
        self.chances = cache(self._chances)

    def at(self, board, column, row):
        return board[row * self.width + column] if 0 <= column < self.width and 0 <= row < self.height else "#"

    def has_set(self, board, side):
        enemy, right, bottom = flip(side), self.width - 1, self.height - 1
        steps = [(1, 0), (0, 1)] + [(1, 1), (1, -1)] * ("no-diagonals" not in self.options)
        for row, column in (divmod(cell, self.width) for cell, mark in enumerate(board) if mark == side):
            for across, down in steps:
                run = [self.at(board, column + n * across, row + n * down) for n in range(-1, self.k + 1)]
                ends = [run[0], run[-1]]
                too_long = "exact" in self.options and side in ends
                if set(run[1:-1]) == {side} and not too_long and not ("caro" in self.options and ends == [enemy] * 2):
                    return True
            block = {self.at(board, column + c, row + r) for c in (0, 1) for r in (0, 1)}
            if "squares" in self.options and block == {side}:
                return True
            if "corners" in self.options and column in (0, right) and row in (0, bottom):
                beside = self.at(board, column + (-1 if column else 1), row)
                if beside == self.at(board, column, row + (-1 if row else 1)) == side:
                    return True
        return False

    def _winner(self, board):
        for side in "xo":
            if self.has_set(board, side):
                return flip(side) if "misere" in self.options else side
        return None if "_" in board else "draw"

    def _solve(self, board, side):
        """The result with best play, and the plies to it if it is a win."""
        if result := self.winner(board):
            return result, None if result == "draw" else 0
        outcomes = [self.solve(placed(board, cell, side), flip(side)) for cell in empty(board)]
        if wins := [plies for result, plies in outcomes if result == side]:
            return side, min(wins) + 1
        if ("draw", None) in outcomes:
            return "draw", None
        return flip(side), max(plies for _, plies in outcomes) + 1

    def _wins_at(self, board, side):
        if self.winner(board):
            return frozenset()
        return frozenset(cell for cell in empty(board) if self.winner(placed(board, cell, side)) == side)

    def value(self, board, side, cell):
        """1, 0 or -1 for the side that plays this cell."""
        return {side: 1, "draw": 0}.get(self.solve(placed(board, cell, side), flip(side))[0], -1)

    def _is_dead(self, board, side):
        if result := self.winner(board):
            return result == "draw"
        return all(self.is_dead(placed(board, cell, side), flip(side)) for cell in empty(board))

    def _chances(self, board, side, hero):
        if result := self.winner(board):
            return float(result == hero)
        after = {cell: self.chances(placed(board, cell, side), flip(side), hero) for cell in empty(board)}
        if side != hero:
            return sum(after.values()) / len(after)
        return max((self.value(board, side, cell), chance) for cell, chance in after.items())[1]


def flip(side):
    return "o" if side == "x" else "x"


def empty(board):
    return [cell for cell, mark in enumerate(board) if mark == "_"]


def placed(board, cell, side):
    return board[:cell] + side + board[cell + 1 :]


def word(line):
    return "".join("x" if line.x >> cell & 1 else "o" if line.o >> cell & 1 else "_" for cell in range(line.rules.size))
