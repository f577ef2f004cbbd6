"""Seeded runs in which a colleague corrects a record while it is annotated, undone, closed and opened again."""

import random
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest

from tests.support import comments, random_line, shape
from ttt_studio import Editor, Study, StudyFile
from ttt_studio.formats.sgf import write_sgf

PATH = Path("record.sgf")
START = Study.new("7x7k7").start


@dataclass
class Run:
    """Each game has an event of its own, and each comment its own words, so that both can be traced."""

    rng: random.Random
    numbers: count = field(default_factory=count)
    record: list = field(default_factory=list)
    mine: set = field(default_factory=set)
    """The event, line and text of each of my comments that must be there."""
    deleted: set = field(default_factory=set)
    editor: Editor = None
    other_window: StudyFile = None

    def new_game(self):
        players = {side: self.rng.choice(["Ann", "Bob", "Cy"]) + str(next(self.numbers)) for side in "xo"}
        return Study.of(random_line(self.rng, START, 12), event=f"event {next(self.numbers)}", **players)

    def somewhere(self, study):
        return random_line(self.rng, self.rng.choice(list(study)).line, self.rng.randrange(3))

    def write_record(self):
        PATH.write_text(write_sgf(self.record).replace("GM[4]", "GM[5]") + " " * next(self.numbers))

    def correct_record(self):
        rng, record = self.rng, self.record
        index = rng.randrange(len(record))
        study, played = record[index], record[index].played
        for _ in range(rng.choice([1, 1, 3])):
            study = rng.choice(
                [
                    study.comment(self.somewhere(study), f"theirs {next(self.numbers)}", "anonymous"),
                    study.set_played(random_line(rng, played, 2)),
                    study.delete(played).set_played(random_line(rng, played.parent, 1)),
                    study.annotate("", Study.of(START, x=f"Dee {next(self.numbers)}").root.notes, is_x),
                ]
            )
            played = study.played
        record[index] = study
        kind = rng.randrange(6)
        if kind == 0:
            record.insert(rng.randrange(len(record)), self.new_game())
        elif kind == 1:
            rng.shuffle(record)
        elif kind == 2 and len(record) > 2:
            del record[index]
        self.write_record()

    def comment(self):
        study = self.rng.choice(list(self.editor.file.games.values()))
        line, text = self.somewhere(study), f"mine {next(self.numbers)}"
        self.editor.edit(study.key, "comment", line, lambda study: study.comment(line, text, "Me"))
        self.mine.add((event(study), str(line), text))

    def comment_in_another_window(self):
        """It has not looked at the disk since its last comment."""
        file = self.other_window = self.other_window or StudyFile.open(PATH)
        study = self.rng.choice(list(file.games.values()))
        line, text = self.somewhere(study), f"mine {next(self.numbers)}"
        file.update(study.key, lambda study: study.comment(line, text, "Me"))
        file.save()
        self.mine.add((event(study), str(line), text))

    def arrange(self):
        self.editor.save()
        games = self.editor.file.games
        study = self.rng.choice(list(games.values()))
        kind = self.rng.randrange(3)
        if kind == 0:
            self.editor.add_games([self.new_game()], after=study.key)
        elif kind == 1:
            self.editor.move_game(study.key, self.rng.choice([-1, 1]))
        elif len(games) > 2:
            self.editor.delete_game(study.key)
            self.deleted.add(event(study))
            self.mine = {each for each in self.mine if each[0] != event(study)}

    def delete_and_undo(self):
        games = self.editor.file.games
        study = self.rng.choice(list(games.values()))
        if self.rng.random() < 0.5 and len(games) > 1:
            self.editor.delete_game(study.key)
        else:
            line = self.rng.choice(list(study)[1:]).line
            self.editor.edit(study.key, "delete", line, lambda study: study.delete(line))
        for step in self.rng.sample([self.correct_record, self.save, self.reopen], self.rng.randrange(4)):
            step()
        assert self.editor.undo()

    def save(self):
        self.editor.save()

    def reopen(self):
        if self.editor:
            self.editor.save()
            self.editor.close()
        companion = Path("record.study.sgf")
        self.editor = Editor(StudyFile.open(self.rng.choice([PATH, companion]) if companion.exists() else PATH), "Me")

    def check(self):
        self.editor.save()
        games = list(self.editor.file.games.values())
        assert list(map(shape, games)) == list(map(shape, StudyFile.open(PATH).games.values()))
        shown = {event(study): study for study in games}
        assert len(shown) == len(games)
        assert self.mine <= {(event(study), line, text) for study in games for line, _, text in comments(study)}
        for theirs in self.record:
            if event(theirs) not in self.deleted:
                ours = shown[event(theirs)]
                assert set(comments(theirs)) <= set(comments(ours))
                assert (ours.details, ours.played) == (theirs.details, theirs.played)


def event(study):
    return study.details["event"]


def is_x(note):
    return note.kind == "x"


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_lost_hidden_or_doubled(seed):
    run = Run(random.Random(seed))
    run.record += [run.new_game() for _ in range(3)]
    run.write_record()
    run.reopen()
    steps = [
        run.correct_record,
        run.comment,
        run.comment_in_another_window,
        run.arrange,
        run.delete_and_undo,
        run.reopen,
    ]
    for _ in range(25):
        run.rng.choice(steps)()
        if run.rng.random() < 0.5:
            run.check()
    run.check()
