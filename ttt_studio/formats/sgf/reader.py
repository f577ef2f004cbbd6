"""From SGF nodes to studies, with every move checked."""

from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from ttt_studio import limits
from ttt_studio.errors import IllegalMoveError, LimitError, ReadError, StudioError
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.sgf.header import SETUP, SIDES, STRUCTURE, read_header
from ttt_studio.formats.sgf.notes import DETAIL_PROPERTIES, read_notes
from ttt_studio.formats.sgf.plain import PLAIN_GAME, PlainGames
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import Property, RawNode, Scanner, properties
from ttt_studio.game import PASS, Line, Rules, Side
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.merge import merge_nodes
from ttt_studio.study.notes import tidy

_MOVES = ("B", "W")
_ROOT_ONLY = STRUCTURE | SETUP | DETAIL_PROPERTIES | {"RU", "PL"}


def read_sgf(text: TextIO, options: ReadOptions) -> Iterator[Record]:
    """Each game of a collection. Text that lies around the games makes the last one not rewritable."""
    scanner, plain = Scanner(text), PlainGames(options.rules)
    record = None
    while True:
        try:
            if not scanner.next_game():
                break
        except ReadError as error:
            if record is None:
                raise ReadError(f"{scanner.place()}: {error}") from None
            record = record._replace(problem=record.problem or f"{scanner.place()}: {error}", rewritable=False)
            continue
        if record:
            yield record
        number = record.number + 1 if record else 1
        if (found := scanner.match(PLAIN_GAME)) and (record := plain.read(number, found[1], found[2])):
            scanner.skip(found)
        else:
            record = _read_game(scanner, number, options.rules)
    if record is None:
        raise ReadError("line 1, column 1: there is no game here; an SGF game begins with '(;'")
    yield record._replace(rewritable=False) if scanner.skipped_text else record


def _read_game(scanner: Scanner, number: int, given: Rules | None) -> Record:
    nodes = scanner.nodes()
    try:
        head, body = _head(nodes)
        header = read_header(head, given, _first_mover(body))
        tree = _Tree(header.start, scanner)
        tree.annotate(header.rest)
        root, played = tree.grow(chain(body, nodes))
    except StudioError as error:
        problem = f"{scanner.place()}, game {number}: {error}"
        _skip(nodes)
        return Record(number, None, problem=problem)

    study = Study(root, played, header.assumed, header.key).set_played(played)
    if header.is_newer:
        return Record.of(number, study, f"game {number}: a newer ttt_studio wrote it, so some of it may not show")
    if tree.fault:
        place, cause = tree.fault
        return Record.of(number, study, f"{place}, game {number}: {cause}", cut_short=tree.is_cut_short)
    return Record.of(number, study, rewritable=header.is_gomoku)


def _skip(nodes: Iterator[RawNode]) -> None:
    try:
        for _ in nodes:
            pass
    except ReadError:
        pass  # The game's first fault is the one reported.


def _head(nodes: Iterator[RawNode]) -> tuple[list[Property], list[RawNode]]:
    """The properties that come before the first move or variation, and the nodes read past them."""
    head: list[Property] = []
    for count, node in enumerate(nodes):
        if count > limits.LINE_MOVES:  # Whatever else there is folds into the root as it is read.
            return head, [node]
        opens, colour, point, rest, closes = node
        found = [*([(colour, point)] if colour else []), *properties(rest)]
        first_move = next((index for index, (name, _) in enumerate(found) if name in _MOVES), len(found))
        if count and (opens or first_move < len(found)):
            return head, [node]
        # Some programs put moves in the root, among its own properties.
        head += found[:first_move] + [each for each in found[first_move:] if each[0] in _ROOT_ONLY]
        moves = "".join(f"{name}[{value}]" for name, value in found[first_move:] if name not in _ROOT_ONLY)
        if moves or closes:
            return head, [(False, None, "", moves, closes)]
    return head, []


def _first_mover(body: list[RawNode]) -> Side | None:
    for _, colour, _, rest, _ in body:
        return SIDES.get(colour or next((name for name, _ in properties(rest) if name in _MOVES), ""))
    return None


class _Tree:
    """Builds nodes from the leaves up: only those on the way to the current one are still open."""

    def __init__(self, start: Line, scanner: Scanner) -> None:
        self._open: list[tuple[Line, dict[int, Node], list[Note]]] = [(start, {}, [])]
        self._points = points_for(start.rules)
        self._scanner = scanner
        self._played: Line | None = None
        self.is_cut_short = False
        self.fault: tuple[str, str] | None = None
        """The place and cause of the first thing left out."""

    def grow(self, nodes: Iterator[RawNode]) -> tuple[Node, Line]:
        """The root and the played line. After a bad move the rest of its variation is left out."""
        stack, moves = self._open, self._points.moves
        variations = [1]
        spoilt = 0
        main_line = None
        for count, (opens, colour, point, rest, closes) in enumerate(nodes):
            if count > limits.STUDY_NODES:
                raise LimitError(f"more than {limits.STUDY_NODES:,} nodes in one game, which is the limit")
            if opens:
                variations.append(len(stack))
            if not spoilt:
                try:
                    line = stack[-1][0]
                    if colour and not rest and point in moves and SIDES[colour] == line.to_move:
                        stack.append((line.play(moves[point]), {}, []))
                    else:
                        self._add([*([(colour, point)] if colour else []), *properties(rest)])
                except (IllegalMoveError, ReadError) as error:
                    self.fault = self.fault or (self._scanner.place(), str(error))
                    self.is_cut_short |= main_line is None and self._played is None
                    spoilt = len(variations)
            if closes:
                main_line = main_line or stack[-1][0]
                self._close(variations[-closes])
                del variations[-closes:]
                spoilt = spoilt if spoilt <= len(variations) else 0
        start, children, notes = stack[0]
        return Node(start, tuple(children.values()), tidy(notes)), self._played or main_line or start

    def _add(self, found: list[Property]) -> None:
        """One SGF node: with no move it folds into its parent, and with several it makes several."""
        pending: list[Property] = []
        moved = False
        for name, value in found:
            if name in _MOVES:
                if moved:
                    self.annotate(pending)
                    pending = []
                self._play(name, value)
                moved = True
            elif name in SETUP and value:
                raise ReadError("stones are set up in mid-game")
            elif name not in STRUCTURE and name not in ("PL", "RU"):
                pending.append((name, value))
        self.annotate(pending)

    def _play(self, colour: str, point: str) -> None:
        line = self._open[-1][0]
        try:
            cell = self._points.move(point)
        except ReadError as error:
            raise ReadError(f"move {line.ply + 1}: {error}") from None
        if SIDES[colour] == line.to_move or line.result:
            lines = [line.play(cell)]
        else:
            lines = [passed := line.play(PASS), passed.play(cell)]
        self._open += [(each, {}, []) for each in lines]

    def annotate(self, found: list[Property]) -> None:
        line, _, notes = self._open[-1]
        if ("TTP", "") in found:
            self._played = self._played or line
            found = [each for each in found if each != ("TTP", "")]
        if found:
            notes += read_notes(found, self._points)

    def _close(self, depth: int) -> None:
        stack = self._open
        while len(stack) > depth:
            line, children, notes = stack.pop()
            node = Node(line, tuple(children.values()), tidy(notes) if notes else ())
            siblings = stack[-1][1]
            twin = siblings.get(line.move)
            siblings[line.move] = merge_nodes(None, twin, node) if twin else node
