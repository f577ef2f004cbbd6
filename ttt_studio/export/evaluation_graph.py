"""Who is better, as SVG: a bar for one position, and a graph for a whole line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ttt_studio.analysis import Moment
from ttt_studio.export import palette
from ttt_studio.export.diagram_frame import has_stones
from ttt_studio.export.svg import centred_text, element, picture, tooltip
from ttt_studio.game import Rules, Side

Corner = tuple[float, float]

_WIDTH, _HEIGHT = 480, 110
_SIDE_MARGIN, _TOP_MARGIN, _AXIS_HEIGHT = 22, 4, 20
_BAR_HEIGHT, _WORDS_WIDTH = 30, 120
_LEVEL = 0.5
_GLYPH_COLOURS = {"??": palette.LOSS, "?": "#c2570c", "?!": "#8a6d00"}


class GraphPoint(NamedTuple):
    """One position of a line."""

    label: str
    """Such as `12 h8`."""
    score: float | None
    """X's expected score from 0 to 1, or None where nothing is known."""
    is_proven: bool = False
    glyph: str = ""


def points_of(curve: Sequence[Moment]) -> list[GraphPoint]:
    """Returns the points for a curve from `Findings.curve`."""
    points = []
    for moment in curve:
        score = moment.score
        if score is None:
            points.append(GraphPoint(moment.line.label, None))
        else:
            points.append(GraphPoint(moment.line.label, score.of("x"), score.is_proven, moment.glyph))
    return points


def score_words(score: float | None, is_proven: bool) -> str:
    """Returns X's score as it is shown. An estimate has ≈ before it, and is never 0% or 100%."""
    if score is None:
        return "unknown"
    if is_proven:
        return "Draw" if score == _LEVEL else f"{'X' if score > _LEVEL else 'O'} wins"
    side, share = ("X", score) if score >= _LEVEL else ("O", 1 - score)
    return f"{side} ≈ {min(round(100 * share), 99)}%"


def evaluation_bar(score: float | None, is_proven: bool = False, rules: Rules | None = None) -> str:
    """Returns the score in words, beside a bar that X's colour fills as far as X's expected score.

    In a page, `showScore` changes both.
    """
    colours, words = _colours(rules), score_words(score, is_proven)
    width = _WIDTH - _WORDS_WIDTH
    whole = {"width": width, "height": _BAR_HEIGHT}
    content = element("rect", "plate", x=-_WORDS_WIDTH, width=_WIDTH, height=_BAR_HEIGHT, fill=palette.TINTS["draw"])
    content += centred_text(words, "score", -_WORDS_WIDTH / 2, _BAR_HEIGHT / 2, 19, palette.INK, font_weight=700)
    shares = element("rect", "share-o", fill=colours["o"], **whole)
    shares += element("rect", "share-x", width=width * (score or 0), height=_BAR_HEIGHT, fill=colours["x"])
    content += element("g", "shares", shares, visibility="hidden" if score is None else "visible")
    content += element("path", "level", d=f"M{width // 2} 0V{_BAR_HEIGHT}", stroke=palette.FAINT, stroke_width=2)
    content += element("rect", "edge", fill="none", stroke=palette.FAINT, **whole)
    return picture("evaluation-bar", "Who is better", content, (-_WORDS_WIDTH, 0, _WIDTH, _BAR_HEIGHT), 1)


def evaluation_graph(points: Sequence[GraphPoint], current: int | None = None, rules: Rules | None = None) -> str:
    """Returns the graph of a line, given a point for its start and one for each move.

    The curve rises for X and falls for O, and a gap is left where the score is unknown. `current` is the ply to
    point at. In a page, `clickableGraph` makes each move's column a link.
    """
    step = _WIDTH / max(len(points) - 1, 1)
    content = "".join(_areas(curve, _colours(rules)) for curve in _runs(points, step))
    middle = f"M0 {_HEIGHT // 2}H{_WIDTH}"
    content += element("path", "level", d=middle, stroke=palette.FAINT, stroke_dasharray="3 5")
    content += element("rect", "edge", width=_WIDTH, height=_HEIGHT, fill="none", stroke=palette.FAINT)
    content += _axes(len(points) - 1, step) + _marker(current, step)
    content += "".join(_glyph(point, ply * step) for ply, point in enumerate(points))
    content += "".join(_column(point, ply, step) for ply, point in enumerate(points))
    box = (-_SIDE_MARGIN, -_TOP_MARGIN, _WIDTH + _SIDE_MARGIN + 12, _HEIGHT + _TOP_MARGIN + _AXIS_HEIGHT)
    return picture("evaluation-graph", "Who was better, move by move", content, box, 1, data_step=f"{step:.4f}")


def _colours(rules: Rules | None) -> dict[Side, str]:
    if rules is not None and has_stones(rules):
        return {"x": "#2b2f38", "o": palette.STONES["o"]}
    return palette.SIDES


def _height(score: float) -> float:
    return _HEIGHT * (1 - score)


def _runs(points: Sequence[GraphPoint], step: float) -> Iterator[list[Corner]]:
    """The curve over each run of known scores. It reaches half a step past its ends, so that a lone score shows."""
    for _, group in groupby(enumerate(points), key=lambda numbered: numbered[1].score is None):
        curve = [(ply * step, _height(point.score)) for ply, point in group if point.score is not None]
        if curve:
            (first_x, first_y), (last_x, last_y) = curve[0], curve[-1]
            yield [(max(first_x - step / 2, 0), first_y), *curve, (min(last_x + step / 2, _WIDTH), last_y)]


def _areas(curve: list[Corner], colours: dict[Side, str]) -> str:
    """X's colour fills what lies between the curve and the level line above it, and O's what lies below."""
    level = _height(_LEVEL)
    left, right = curve[0][0], curve[-1][0]
    corners = [(left, level), curve[0]]
    for (x, y), (next_x, next_y) in pairwise(curve):
        if min(y, next_y) < level < max(y, next_y):
            corners.append((x + (next_x - x) * (level - y) / (next_y - y), level))
        corners.append((next_x, next_y))
    corners.append((right, level))
    ground = element("rect", "known", x=left, width=right - left, height=_HEIGHT, fill=palette.GRID)
    above = element("path", "share-x", d=_path((x, min(y, level)) for x, y in corners), fill=colours["x"])
    below = element("path", "share-o", d=_path((x, max(y, level)) for x, y in corners), fill=colours["o"])
    outline = element("path", "curve", d=_path(curve), fill="none", stroke=palette.INK, stroke_width=1.2)
    return ground + above + below + outline


def _path(corners: Iterable[Corner]) -> str:
    return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in corners)


def _axes(last_ply: int, step: float) -> str:
    every = next((size for size in (1, 2, 5, 10, 20, 50, 100) if size * step >= 40), 200)
    labels = [(str(ply), ply * step, _HEIGHT + _AXIS_HEIGHT / 2 + 1) for ply in range(0, last_ply + 1, every)]
    labels += [("X", -_SIDE_MARGIN / 2, 9), ("O", -_SIDE_MARGIN / 2, _HEIGHT - 9)]
    return "".join(centred_text(words, "axis", x, y, 14, palette.FAINT) for words, x, y in labels)


def _marker(ply: int | None, step: float) -> str:
    place = {"visibility": "hidden"} if ply is None else {"transform": f"translate({ply * step:.1f})"}
    return element("path", "marker", d=f"M0 -2V{_HEIGHT + 2}", stroke="#eab308", stroke_width=3, **place)


def _glyph(point: GraphPoint, x: float) -> str:
    if point.score is None or point.glyph not in _GLYPH_COLOURS:
        return ""
    y = max(9, min(_height(point.score), _HEIGHT - 9))
    colour = _GLYPH_COLOURS[point.glyph]
    disc = element("circle", "", cx=x, cy=y, r=9, fill=colour, stroke=palette.PAPER, stroke_width=1.5)
    return element("g", "mistake", disc + centred_text(point.glyph, "", x, y, 12, palette.PAPER, font_weight=700))


def _column(point: GraphPoint, ply: int, step: float) -> str:
    left, right = max((ply - 0.5) * step, 0), min((ply + 0.5) * step, _WIDTH)
    words = tooltip(f"{point.label}{point.glyph}: {score_words(point.score, point.is_proven)}")
    return element("rect", "ply", words, x=left, width=right - left, height=_HEIGHT, fill="none", data_ply=ply)
