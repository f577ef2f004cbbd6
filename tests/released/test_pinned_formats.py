"""What users have on disk must keep opening. These pin version 1 of each format, by its own text and numbers."""

from tests.support import read
from ttt_studio import Line
from ttt_studio.game.identity import position_id

STUDY_1 = (
    "(;FF[4]GM[4]CA[UTF-8]SZ[3]TTA[3x3k3,misere]TTV[1]TTI[k1];B[ac]TE[1]C[Ann: solid\n\nBob: dull]TTP[]"
    'TTN[{"kind":"glyph","by":"Ann","text":"!"}][{"kind":"glyph","by":"Bob","text":"?","hidden":true}]'
    '[{"kind":"comment","by":"Ann","length":5,"digest":"4b3d4a0dd7"}]'
    '[{"kind":"comment","by":"Bob","was":"0a","length":4,"digest":"8f68ea0282"}]'
    ';W[bb]TTN[{"kind":"withdrawn","by":"anonymous","hidden":true}])'
)


def test_a_version_1_study():
    study = read(STUDY_1)[0].study
    assert (str(study.rules), study.assumed, study.key, str(study.played)) == ("3x3k3,misere", True, "k1", "a1")
    assert [(note.author, note.text, note.earlier) for note in study["a1"].notes] == [
        ("Ann", "solid", ()),
        ("Bob", "dull", ("0a",)),
        ("Ann", "!", ()),
        ("Bob", "?", ()),
    ]
    assert study["a1 b2"].label == "2 b2 (withdrawn)"


def test_the_position_ids_of_a_version_1_archive():
    assert position_id(Line.start().extend("a1 b2 c1")) == 966977848967153664
    assert position_id(Line.start("renju").extend("h8 i9")) == 1552499294725270528
