"""Choosing how a drawing lies: which way it runs, whether it is cut into parts, and which parts share a page."""

from math import sqrt
from typing import Literal, NamedTuple, get_args

from ttt_studio.export.cards import Labels
from ttt_studio.export.graph_drawing import Drawing
from ttt_studio.export.graph_parts import Cutter, Direction, GraphPart, Size

Page = Literal["a4", "letter", "slide"]

PAPERS: dict[Page, Size] = {"a4": Size(595, 842), "letter": Size(612, 792), "slide": Size(960, 540)}
MARGIN = 28
PART_GAP = 30
_ZOOM_ALONE, _ZOOM_AMONG_PAGES = 2.2, 1.3
"""The most that a page is enlarged: less where a reader goes on to pages that are fuller."""
_HEADING = 60
"""The height of the title and the legend."""
_LEAST_SCALE: dict[Page, float] = {"a4": 0.62, "letter": 0.62, "slide": 0.7}
"""Notes are set in 10 points, so this keeps them above 6 on paper and 7 on a slide."""
_AMPLE_SCALE = 0.85
_PAGE_WIDTH = 1050
"""The widest picture that can still be read when it is shrunk to the width of a page."""
_SCREEN_WIDTH = 1500
_LONGEST_SHAPE = 3
_WORTH_CUTTING = 1.6
_PART_FRAME = Size(_PAGE_WIDTH, 1400)
_LARGEST_SINGLE_PDF_PAGE = 1700


class Sheet(NamedTuple):
    """One picture, or one page of a PDF."""

    parts: list[GraphPart]
    direction: Direction
    columns: int = 1
    paper: Size | None = None
    """None for a sheet that is as large as what it holds."""
    largest_zoom: float = _ZOOM_ALONE

    @property
    def rows(self) -> list[list[GraphPart]]:
        return [self.parts[first : first + self.columns] for first in range(0, len(self.parts), self.columns)]

    @property
    def size(self) -> Size:
        rows = self.rows
        width = max(sum(part.size.width + PART_GAP for part in row) for row in rows)
        height = sum(max(part.size.height for part in row) + PART_GAP for row in rows)
        return Size(width - PART_GAP, height - PART_GAP)

    @property
    def zoom(self) -> float:
        """About how much it is enlarged to fill its paper."""
        return min(self.size.scale_to_fit(_inside(self.paper)), self.largest_zoom) if self.paper else 1


def whole_sheet(labels: Labels, direction: Direction | None, page: Page | None) -> Sheet:
    """Returns the drawing uncut, running the way that suits the page, or else a screen."""
    cutter = Cutter(labels)
    frame = _inside(PAPERS[page]) if page else _default_frame(labels.drawing)
    paper = PAPERS[page] if page else None
    wholes = [Sheet([cutter.whole(each)], each, paper=paper, largest_zoom=1) for each in _directions(direction)]
    return max(wholes, key=lambda sheet: sheet.size.scale_to_fit(frame))


def sheets(labels: Labels, direction: Direction | None, page: Page | None, is_pdf: bool) -> list[Sheet]:
    """Returns pages of this kind. Without one it is a single sheet of a readable shape, or A4 for a large PDF."""
    cutter = Cutter(labels)
    if page:
        return _pages(cutter, _directions(direction), page)
    sheet = _single_sheet(labels.drawing, cutter, _directions(direction))
    if is_pdf and max(sheet.size) > _LARGEST_SINGLE_PDF_PAGE:
        return _pages(cutter, _directions(direction), "a4")
    return [sheet]


def _directions(chosen: Direction | None) -> tuple[Direction, ...]:
    return (chosen,) if chosen else get_args(Direction)[::-1]


def _inside(paper: Size) -> Size:
    """The room under the heading."""
    return Size(paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - _HEADING)


def _default_frame(drawing: Drawing) -> Size:
    """A large board's graph is for reading at the width of a page, however far down it goes."""
    return Size(_PAGE_WIDTH, 8 * _PAGE_WIDTH) if drawing.is_large else Size(_SCREEN_WIDTH, _PAGE_WIDTH)


def _single_sheet(drawing: Drawing, cutter: Cutter, directions: tuple[Direction, ...]) -> Sheet:
    frame = _default_frame(drawing)

    def fit(sheet: Sheet) -> float:
        return min(sheet.size.scale_to_fit(frame), 1)

    wholes = sorted((Sheet([cutter.whole(direction)], direction) for direction in directions), key=fit, reverse=True)
    for sheet in wholes:
        size = sheet.size
        is_small = fit(sheet) == 1 and max(size) <= _SCREEN_WIDTH
        is_shapely = max(size) <= _LONGEST_SHAPE * min(size) and size.width <= frame.width * 1.2
        if is_small or is_shapely:
            return sheet
    grids = []
    for direction in directions:
        parts = cutter.cut(_PART_FRAME, direction)
        most_columns = min(len(parts), 2 * int(sqrt(len(parts))) + 2)
        grids += [Sheet(parts, direction, columns) for columns in range(1, most_columns + 1)]
    grid = max(grids, key=lambda sheet: (fit(sheet), -sheet.size.height))
    # A whole graph shows every join, so it may be somewhat longer than its parts would be.
    if fit(wholes[0]) == 1 and wholes[0].size.height < _WORTH_CUTTING * grid.size.height:
        return wholes[0]
    return grid


def _pages(cutter: Cutter, directions: tuple[Direction, ...], page: Page) -> list[Sheet]:
    paper = PAPERS[page]
    papers = [paper] if page == "slide" else [paper, Size(paper.height, paper.width)]
    wholes = [Sheet([cutter.whole(way)], way, paper=each) for each in papers for way in directions]
    best = max(wholes, key=lambda sheet: sheet.zoom if page == "slide" else min(sheet.zoom, 1))
    if best.zoom >= _LEAST_SCALE[page]:
        return [best]
    inside = _inside(paper)
    choices = [
        _shared_pages(cutter.cut(Size(inside.width / scale, inside.height / scale), way), way, page)
        for scale in (_LEAST_SCALE[page], _AMPLE_SCALE)
        for way in directions
    ]
    return min(choices, key=reading_effort)


def reading_effort(pages: list[Sheet]) -> tuple[float, float]:
    """Returns what sorts the best way to set a drawing first: few pages and parts to follow, and then large print."""
    parts = sum(len(sheet.parts) for sheet in pages)
    return len(pages) + parts / 2, -round(min(1, *(sheet.zoom for sheet in pages)), 1)


def _shared_pages(parts: list[GraphPart], direction: Direction, page: Page) -> list[Sheet]:
    """The parts in order, each page taking the next for as long as some grid of them stays readable."""
    pages: list[Sheet] = []
    for part in parts:
        together = [*pages[-1].parts, part] if pages else []
        grids = [Sheet(together, direction, columns + 1, PAPERS[page]) for columns in range(len(together))]
        best = max(grids, key=lambda sheet: sheet.zoom, default=None)
        if best and best.zoom >= _LEAST_SCALE[page]:
            pages[-1] = best
        else:
            pages.append(Sheet([part], direction, 1, PAPERS[page]))
    return [sheet._replace(largest_zoom=_ZOOM_AMONG_PAGES) for sheet in pages]
