"""A board as plain text."""

from ttt_studio.game import Line


def board_text(line: Line) -> str:
    """The last move stands in brackets."""
    rules, position = line.rules, line.position

    def square(cell: int) -> str:
        mark = (position.at(cell) or "·").upper()
        return f"[{mark}]" if cell == line.move else f" {mark} "

    rows = [f"{rules.names[row[0]][1:]:>2} {''.join(map(square, row))}".rstrip() for row in rules.rows]
    return "\n".join([*rows, "    " + "  ".join(rules.names[cell][0] for cell in rules.rows[0])])
