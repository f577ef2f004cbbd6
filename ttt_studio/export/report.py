"""The match report: Markdown, with SVG diagrams in files beside it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from urllib.parse import quote

from ttt_studio import limits
from ttt_studio.analysis import Findings, review
from ttt_studio.analysis.standings import results_of, standings
from ttt_studio.errors import LimitError
from ttt_studio.export.diagram import diagram
from ttt_studio.game.line import result_words
from ttt_studio.study import Node, Study
from ttt_studio.study.captions import facts, title
from ttt_studio.text import one_line, printable

# Besides markup: what would make a list or a heading of a line, and what would make a link of a word.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=\S)|(?<=www)\.")


def plain(text: str) -> str:
    """Users' text as Markdown that shows just that text."""
    escaped = _SPECIAL.sub(lambda match: "\\" + match[0], one_line(text).strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


class Report:
    def __init__(
        self, stem: Callable[[str], str], draw_graph: Callable[[Study], bytes], findings: Findings, explain: bool
    ) -> None:
        """`explain` adds the analysis's words."""
        self.pictures: dict[str, bytes] = {}
        """By file name."""
        self._stem = stem
        self._draw_graph = draw_graph
        self._findings = findings
        self._explain = explain
        self._diagrams = 0

    def markdown(self, studies: Sequence[Study]) -> str:
        limits.check(len(studies), limits.REPORT_GAMES, "games in one report", "pick one with --game")
        if len(studies) == 1:
            blocks = [f"# {plain(title(studies[0]) or 'Match report')}", *self._game(studies[0], "##", "")]
        else:
            blocks = ["# Match report", _score_table(studies)]
            for number, study in enumerate(studies, 1):
                heading = plain(" · ".join(filter(None, [f"Game {number}", title(study)])))
                blocks += [f"## {heading}", *self._game(study, "###", f"-{number}")]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _game(self, study: Study, heading: str, suffix: str) -> Iterator[str]:
        reviewed, played = review(study.played, self._findings.judge), study.path(study.played)
        yield plain(facts(study)) + (f" · **{result_words(study.result)}**" if study.result else "")
        yield plain(reviewed.summary) if self._explain and not study.root.is_reviewed else ""
        yield from _quotes(study.root)
        yield f"{heading} The game"
        run = []
        for node, (_, judged) in zip(played[1:], reviewed.moves, strict=True):
            run.append(node.label)
            is_turning = judged.is_doubtful or node.name or node.glyph in ("?", "??", "!!")
            if is_turning or node.comments or node is played[-1]:
                yield f"**{plain('  '.join(run))}**"
                run = []
                if is_turning or node is played[-1]:
                    yield from self._diagram(node)
                yield from _quotes(node)
                yield plain(judged.text) if self._explain and is_turning and not node.is_reviewed else ""
        if not study.played.ply:
            yield from self._diagram(study.root)

        on_played_line = set(played)
        if what_ifs := [node for node in study if node not in on_played_line and (node.comments or node.name)]:
            yield f"{heading} What if"
        for node in what_ifs:
            left_at = study.played.shared_with(node.line).ply
            yield f"**{plain('  '.join(each.label for each in study.path(node.line)[left_at + 1 :]))}**"
            yield from _quotes(node)

        yield f"{heading} The branch graph"
        graph = "It is too large to draw whole."
        with suppress(LimitError):
            graph = self._picture(f"graph{suffix}", "The branch graph", self._draw_graph(study))
        yield graph

    def _diagram(self, node: Node) -> Iterator[str]:
        self._diagrams += 1
        yield self._picture(str(self._diagrams), f"Diagram {self._diagrams}", diagram(node).encode())
        yield f"*Diagram {self._diagrams}: {f'after {node.label}' if node.line.ply else 'the start'}*"

    def _picture(self, name: str, caption: str, svg: bytes) -> str:
        self.pictures[file_name := self._stem(f"-{name}.svg")] = svg
        return f"![{caption}]({quote(file_name)})"


def _quotes(node: Node) -> Iterator[str]:
    if node.name.strip():
        yield f"*{plain(node.name)}*"
    for note in node.comments:
        paragraphs = re.split(r"\n\s*\n", printable(note.text).strip())
        body = "\n>\n> ".join("\\\n> ".join(map(plain, each.split("\n"))) for each in paragraphs)
        yield f"> **{plain(note.author)}** — {body}"


def _score_table(studies: Sequence[Study]) -> str:
    rows = [
        f"| {plain(each.player)} | {each.wins} | {each.draws} | {each.losses} | {each.points:g} |"
        for each in standings(results_of(studies))
    ]
    return "\n".join(["| Player | Won | Drawn | Lost | Points |", "|---|---|---|---|---|", *rows])
