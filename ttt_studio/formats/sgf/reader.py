"""From SGF nodes to studies, with every move checked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TextIO

from ttt_studio import limits
from ttt_studio.errors import IllegalMoveError, ReadError, StudioError
from ttt_studio.formats.checking import unclaimed_foul
from ttt_studio.formats.record import ReadOptions, Record, game_place
from ttt_studio.formats.sgf.go import refuse_go_moves
from ttt_studio.formats.sgf.header import SETUP, SIDES, STRUCTURE, Header, read_header, with_event
from ttt_studio.formats.sgf.notes import DETAIL_PROPERTIES, read_notes
from ttt_studio.formats.sgf.plain import PLAIN_GAME, read_plain
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import Property, RawNode, Scanner, properties
from ttt_studio.formats.trees import tree_of
from ttt_studio.game import PASS, Line, Rules, Side
from ttt_studio.study import Note, Study

_MOVES = ("B", "W")
_ROOT_ONLY = STRUCTURE | SETUP | DETAIL_PROPERTIES | {"RU", "PL"}


def read_sgf(text: TextIO, options: ReadOptions) -> Iterator[Record]:
    """Yields each game of a collection, and raises `ReadError` if there is none.

    Text that lies around the games makes the last one not rewritable.
    """
    scanner = Scanner(text)
    record = None
    while True:
        try:
            if not scanner.next_game():
                break
        except ReadError as error:
            if record is None:
                raise error.within(scanner.place()) from None
            record = record._replace(problem=record.problem or error.within(scanner.place()), rewritable=False)
            continue
        if record:
            yield record
        record = _read_game(scanner, record.number + 1 if record else 1, options.rules)
    if record is None:
        raise ReadError("line 1, column 1: there is no game here; an SGF game begins with '(;'")
    yield record._replace(rewritable=False) if scanner.skipped_text else record


def _read_game(scanner: Scanner, number: int, given: Rules | None) -> Record:
    found = scanner.match(PLAIN_GAME)
    if found and (record := read_plain(number, found[1], found[2], given)):
        scanner.skip(found)
        return record
    nodes = scanner.nodes()
    try:
        head, body = _head(nodes)
        game = _Game(number, read_header(head, given, _first_mover(body)), scanner)
        game.grow(chain(body, nodes))
        return game.record()
    except StudioError as error:
        refused = Record.refused(number, error, scanner.place())
    with suppress(ReadError):  # The game's first fault is the one reported.
        for _ in nodes:
            pass
    return refused


def _head(nodes: Iterator[RawNode]) -> tuple[list[Property], list[RawNode]]:
    """The properties that come before the first move or variation, and the nodes read past them."""
    head: list[Property] = []
    for count, node in enumerate(nodes):
        if count > limits.LINE_MOVES:  # Whatever else there is folds into the root as it is read.
            return head, [node]
        opens, colour, point, rest, closes = node
        found = _properties(colour, point, rest)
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
    if not body:
        return None
    _, colour, point, rest, _ = body[0]
    return next((SIDES[name] for name, _ in _properties(colour, point, rest) if name in _MOVES), None)


def _properties(colour: str | None, point: str, rest: str) -> list[Property]:
    return [(colour, point), *properties(rest)] if colour else properties(rest)


class _Game:
    """Gathers one game's lines and notes. After a bad move, the rest of its variation is left out."""

    def __init__(self, number: int, header: Header, scanner: Scanner) -> None:
        self._number = number
        self._header = header
        self._scanner = scanner
        self._points = points_for(header.start.rules)
        self._lines = [header.start]
        self._notes: dict[int, list[Note]] = {id(header.start): []}
        self._played: Line | None = None
        """Where `TTP` stands."""
        self._main_line: Line | None = None
        self._main_fault: StudioError | None = None
        self._left_out: list[int] = []
        """The main line's moves from its fault on."""
        self._side_fault: StudioError | None = None
        self._annotate(header.start, header.rest)

    def grow(self, nodes: Iterator[RawNode]) -> None:
        lines, moves = self._lines, self._points.moves
        colours = {"x": "B", "o": "W"}
        line: Line | None = lines[0]  # None within a variation that is left out.
        forks = [line]
        for opens, colour, point, rest, closes in islice(nodes, limits.STUDY_NODES):
            if opens:
                forks.append(line)
            if line is None:
                self._leave_out(_properties(colour, point, rest))
            else:
                try:
                    if colour == colours[line.to_move] and not rest and point in moves:
                        line = line.play(moves[point])
                        lines.append(line)
                    else:
                        line = self._add(line, _properties(colour, point, rest))
                except (IllegalMoveError, ReadError) as error:
                    self._note_fault(error)
                    self._leave_out(_properties(colour, point, rest))
                    line = None
            if closes:
                if self._main_line is None:
                    self._main_line = lines[-1]
                line = forks[-closes]
                del forks[-closes:]
        if next(nodes, None):
            limits.check(limits.STUDY_NODES + 1, limits.STUDY_NODES, "nodes in one game")

    def record(self) -> Record:
        """Raises `NoGamesError` if the moves show that this is Go."""
        header = self._header
        main_line = self._main_line or header.start
        problem = self._main_fault or self._side_fault
        is_cut_short = self._main_fault is not None and self._played is None
        oddities: tuple[str, ...] = ()
        root_notes = self._notes[id(header.start)]
        if header.may_be_go:
            refuse_go_moves(main_line, self._left_out)
        if self._left_out and main_line.foul:
            comment, oddity = unclaimed_foul(main_line, self._left_out)
            root_notes.append(Note("comment", comment))
            problem, is_cut_short, oddities = self._side_fault, False, (oddity,)
        if header.is_newer:
            problem = ReadError(f"game {self._number}: a newer ttt_studio wrote it, so some of it may not show")
        if not header.is_ours:
            root_notes[:] = with_event(tuple(root_notes))

        played = self._played or main_line
        study = Study(tree_of(self._lines, self._notes), played, header.assumed, header.key).set_played(played)
        rewritable = header.is_gomoku and not (problem or oddities)
        record = Record.of(self._number, study)
        return record._replace(problem=problem, rewritable=rewritable, cut_short=is_cut_short, oddities=oddities)

    def _note_fault(self, error: StudioError) -> None:
        if self._main_line is None:
            self._main_fault = error.within(game_place(self._number, self._scanner.place()))
        elif self._side_fault is None:
            self._side_fault = error.within(game_place(self._number, self._scanner.place()))

    def _leave_out(self, found: list[Property]) -> None:
        if self._main_line is None and len(self._left_out) < limits.LINE_MOVES:
            moves = self._points.moves
            self._left_out += [moves[point] for name, point in found if name in _MOVES and point in moves]

    def _add(self, line: Line, found: list[Property]) -> Line:
        """One SGF node: with no move it folds into its parent, and with several it makes several."""
        pending: list[Property] = []
        has_moved = False
        for name, value in found:
            if name in _MOVES:
                if has_moved:
                    self._annotate(line, pending)
                    pending = []
                line = self._play(line, name, value)
                has_moved = True
            elif name in SETUP and value:
                raise ReadError("stones are set up in mid-game")
            elif name not in STRUCTURE and name not in ("PL", "RU"):
                pending.append((name, value))
        self._annotate(line, pending)
        return line

    def _play(self, line: Line, colour: str, point: str) -> Line:
        try:
            cell = self._points.move(point)
        except ReadError as error:
            raise error.within(f"move {line.ply + 1}") from None
        if SIDES[colour] == line.to_move or line.result:
            self._lines.append(line.play(cell))
        else:
            passed = line.play(PASS)
            self._lines += [passed, passed.play(cell)]
        return self._lines[-1]

    def _annotate(self, line: Line, found: list[Property]) -> None:
        if ("TTP", "") in found:
            self._played = self._played or line
            found = [each for each in found if each != ("TTP", "")]
        if found:
            self._notes.setdefault(id(line), []).extend(read_notes(found, self._points))
