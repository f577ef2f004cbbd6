"""Writing a review into its study."""

from collections import defaultdict

from ttt_studio.analysis.judgements import Judgement
from ttt_studio.analysis.reviews import Review
from ttt_studio.game import Line
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.notes import ANALYSIS


def annotated(study: Study, reviewed: Review) -> Study:
    """The study with the review's notes in place of any earlier review's. People's notes are never touched."""
    wanted: defaultdict[Line, list[Note]] = defaultdict(list)
    for node in study:
        if any(note.author == ANALYSIS for note in node.notes):
            wanted[node.line] = []
    if reviewed.moves:
        wanted[study.start].append(Note("comment", reviewed.summary, ANALYSIS))

    better_lines = []
    for node, (line, judged) in zip(study.path(study.played)[1:], reviewed.moves, strict=False):
        wanted[line] += _notes_on(node, judged)
        better = judged.better
        if better:
            before = line.back_to(line.ply - 1)
            first = before.play(better[0])
            wanted[first].append(Note("comment", f"Better than {line.name}.", ANALYSIS))
            # Another search may find another way on from there, and one is enough.
            earlier = study.find(first)
            if not (earlier and earlier.is_reviewed):
                better_lines.append(before.extend(better))

    for line in better_lines:
        study = study.fork(line)
    for line, notes in wanted.items():
        study = study.sign(line, ANALYSIS, notes)
    return study


def _notes_on(node: Node, judged: Judgement) -> list[Note]:
    notes = []
    if judged.text:
        notes.append(Note("comment", judged.text, ANALYSIS))
    has_persons_glyph = any(note.kind == "glyph" and note.author != ANALYSIS for note in node.notes)
    if judged.glyph and not has_persons_glyph:
        notes.append(Note("glyph", judged.glyph, ANALYSIS))
    return notes
