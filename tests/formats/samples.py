"""A small file of each format, all invented."""

import io
import zipfile

RIF = """<?xml version="1.0" encoding="UTF-8"?>
<database>
<rules><rule id="7" name="Soosõrv-8" category="1"/><rule id="1" name="Swap2" category="2"><info>x</info></rule></rules>
<players><player id="1" name="José" surname="Müller"/><player id="2" name="Ann &amp; co" surname=""/></players>
<tournaments><tournament id="3" name="Spring Open" start="2024-04-25" end="2024-04-28" rule="7"/></tournaments>
<games>
<game id="1" tournament="3" round="2" rule="7" black="1" white="2" bresult="1" alt="g7,j9" swap="R">
  <move>h8 h9 i9
  g8 j10</move><info>On time.</info></game>
<game id="2" tournament="3" rule="1" black="2" white="9" bresult="0" alt="" swap="-"><move>h8</move></game>
<game id="3" tournament="3" black="2" white="1" bresult="0.5"><move/></game>
</games>
</database>
"""
PLAYOK = """[Event "?"]
[Site "PlayOK"]
[Date "2024.05.04"]
[Black "first"]
[White "second"]
[Result "{result}"]
[GameType "61,15"]

{moves} {result}

"""
PSQ = "Piskvorky 15x15, 11:11, {first}\n8,8,10\n1,1,0\n{more}ONE.zip\nTWO.exe\n{end}\n"
LIB_HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
LIB = LIB_HEADER + b"\x78\x08Title\x08Body\0\0" + b"\x68\x91\x00\x01a\0" + b"\x00\x00\x69\x40" + b"\x79\x40"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


TEXTS = {
    "a.sgf": "(;GM[4]CA[UTF-8]SZ[15]PB[A [2d]]5A[aa]SW[True]CP[Cup]RE[黑胜];B[hh](;W[hg]LB[aa:x];B[ig]C[\\]])(;W[]))",
    "b.sgf": "(;SZ[9];B[aa];W[ab];B[ac];W[ba];B[bb];W[bc];B[cc];W[cb];B[dd](;W[ee])(;W[aa];B[ff]))(;SZ[3];B[bb])",
    "a.rif": RIF,
    "playok.txt": PLAYOK.format(moves="1. h8 h9 2. i9 white 3.\n-- g7", result="1-0") * 2,
    "a.psq": PSQ.format(first=0, more="2,2,0\n", end="-1\n1,Renju"),
    "a.rec": "ONE.exe\nTWO.exe\n0,0,5\n19,19,5\n0\n",
    "a.sav": "15\n15\n2\n7 7\n6 8\n",
    "a.renju": "black h8 h9 -- g7\nunknown h8\n",
    "links.txt": "https://gomocalc.com/#/h8i9\nplayok.com/p/?g=gm+h8i9#1\n",
    "starts.txt": "0,0, 1,-1\n2,0, 4,1\n",
    "a.txt": "# rules: 3x3k3\n# position: x________\nb2 c3 1-0\n1 4 0\n",
    "b.txt": "Round 1\n1. h8 h9 2. i9\ng7 3. j10\n0:1\nh8 i9 draw\n",
    "a.csv": "x,o,date,winner,moves\nJosé,Björn,25/04/2024,O,a3 b2\nBjörn,José,2024-04-02,Björn,b2\n",
    "b.csv": "game,ply,side,row,col\n1,1,x,0,0\n1,2,o,1,1\n",
    "c.csv": "4,0,8,2.0\n0,4,1,\n",
    "a.json": '// games\n[{"moves": [[0, 0], [1, 1]], "date": "1/13/20"}, {"moves": [{"move": 4}], "x": {"name": 1}}]',
    "a.jsonl": '{"game": 1, "move": "a1"}\n{"game": 1, "move": "b2", "result": "x"}\n',
}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {"a.lib": LIB}
FILES["a.zip"] = zipped({name: FILES[name] for name in ("a.sgf", "a.sav")})
