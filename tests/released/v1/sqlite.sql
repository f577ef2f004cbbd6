BEGIN TRANSACTION;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, source BIGINT NOT NULL, number BIGINT NOT NULL,
    rules TEXT NOT NULL, setup TEXT NOT NULL, moves BLOB NOT NULL, result TEXT NOT NULL, assumed SMALLINT NOT NULL,
    x TEXT NOT NULL DEFAULT '', o TEXT NOT NULL DEFAULT '', event TEXT NOT NULL DEFAULT '', date TEXT NOT NULL DEFAULT '', title TEXT NOT NULL DEFAULT '', extra TEXT NOT NULL DEFAULT '', sgf TEXT NOT NULL DEFAULT '',
    first_player TEXT NOT NULL DEFAULT '', second_player TEXT NOT NULL DEFAULT '', about TEXT NOT NULL DEFAULT ''
);
INSERT INTO "games" VALUES(1,1,1,'3x3k3','',X'0600040002000000080007000500','x',1,'Ann','Bob','','2024-04-25','','','','ann','bob','');
INSERT INTO "games" VALUES(2,1,2,'3x3k3','',X'04000600','',1,'Bob','Ann','','2024-04-26','','','','bob','ann','');
INSERT INTO "games" VALUES(3,2,1,'15x15k5,caro','',X'700080007F00','',1,'','','Caro','','ONE v TWO','','','one','two','caro
one v two');
INSERT INTO "games" VALUES(4,3,1,'15x15k5','',X'7000610071006200','o',0,'','','','','','','','','','');
INSERT INTO "games" VALUES(5,3,2,'15x15k5','',X'70007E00','',0,'','','','','','','','','','');
INSERT INTO "games" VALUES(6,4,1,'15x15k5','',X'700061006200','',1,'Ann','Bob','','','','[["CP", "Open", []], ["RU", "Soos\u00f5rv", []], ["result", "\u9ed1\u80dc", []]]','(;FF[4]GM[4]CA[UTF-8]SZ[15]TTA[15x15k5]TTV[1]CP[Open]RU[Soosõrv]PW[Bob]RE[黑胜]PB[Ann];B[hh];W[hg]C[Direct.];B[ig]TTP[])
','ann','bob','');
INSERT INTO "games" VALUES(7,5,1,'3x3k3','',X'0600040002000000','',0,'Ann','张三','','2024-04-25','A [trap]','[["comment", "Accuracy: O 50%. The turning point is 4 a3.", []]]','(;FF[4]GM[4]CA[UTF-8]SZ[3]RU[3x3k3]TTV[1]TTI[4470d93457]DT[2024-04-25]PW[张三]GN[A [trap\]]PB[Ann]C[Accuracy: O 50%. The turning point is 4 a3.]TTN[{"kind":"comment","by":"analysis","length":43,"digest":"6a7695a910"}]
(;B[ac]CR[ca]LB[bb:A]C[Ann: One.

Two \\ \]

Bob: Dull.

analysis: a1 holds the draw. 7 of O''s 8 replies lose.]TTN[{"kind":"circle","by":"commentator","at":"ca"}][{"kind":"label","by":"commentator","text":"A","at":"bb"}][{"kind":"comment","by":"Ann","length":13,"digest":"dd54a2138f"}][{"kind":"comment","by":"Bob","length":5,"digest":"bd4e9ca873"}][{"kind":"comment","by":"analysis","length":43,"digest":"2c0024a869"}];W[bb]TE[1]C[b2 holds the draw. Nothing else holds.]TTN[{"kind":"glyph","by":"analysis","text":"!"}][{"kind":"comment","by":"analysis","length":38,"digest":"20e14f9d0a"}];B[ca]C[c3 holds the draw. 2 of O''s 6 replies lose.]TTN[{"kind":"comment","by":"analysis","length":43,"digest":"c273d1b189"}]
(;W[aa]BM[2]C[a3 loses: X must block at c1, and that forks b1 and c2. Any edge held the draw.]TTN[{"kind":"glyph","by":"commentator","text":"??"}][{"kind":"comment","by":"analysis","length":79,"digest":"93fcb24c5f"}]TTP[])
(;W[ba]C[Better than a3.]TTN[{"kind":"comment","by":"analysis","length":15,"digest":"bc168abbc3"}];B[bc];W[cc]))
(;B[bb]C[Undo me.]TTN[{"kind":"comment","by":"Ann","length":8,"digest":"5188b9407d"}]))
','ann','张三','a [trap]');
INSERT INTO "games" VALUES(8,5,2,'15x15k5,renju','',X'7000FFFF6200','',0,'','','','','','','(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[15x15k5,renju]TTV[1]TTI[c427b7bedf];B[hh];W[];B[ig]TTP[])
','','','');
INSERT INTO "games" VALUES(9,0,1,'3x3k3','',X'06000700030004000000','x',0,'Ann','Bob','Cup','2027-01-04','','','','ann','bob','cup');
CREATE TABLE live_events (id INTEGER PRIMARY KEY, game BIGINT NOT NULL, data TEXT NOT NULL DEFAULT '');
INSERT INTO "live_events" VALUES(1,1,'{"type":"game","id":1,"key":"55bd9af8de","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":[],"head":"541bd3f86664-1","revision":1,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO "live_events" VALUES(2,2,'{"type":"game","id":2,"key":"ebfd32e085","rules":"3x3k3","x":"Bob","o":"Ann","event":"Cup","date":"2027-01-04","moves":[],"head":"541bd3f86664-1","revision":1,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO "live_events" VALUES(3,1,'{"type":"game","id":1,"key":"55bd9af8de","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1"],"head":"6e7491eeada8-2","revision":2,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO "live_events" VALUES(4,1,'{"type":"game","id":1,"key":"55bd9af8de","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1"],"head":"94a060c3f0d0-3","revision":3,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO "live_events" VALUES(5,1,'{"type":"game","id":1,"key":"55bd9af8de","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1","a2"],"head":"5850c1d22032-4","revision":4,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO "live_events" VALUES(6,1,'{"type":"game","id":1,"key":"55bd9af8de","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1","a2","b2"],"head":"649828bbec4b-5","revision":5,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO "live_events" VALUES(7,1,'{"type":"game","id":1,"key":"55bd9af8de","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1","a2","b2","a3"],"head":"7f87cfb954ce-6","revision":6,"result":"x","reason":"","winning_cells":["a3","a2","a1"]}');
INSERT INTO "live_events" VALUES(8,2,'{"type":"game","id":2,"key":"ebfd32e085","rules":"3x3k3","x":"Bob","o":"Ann","event":"Cup","date":"2027-01-04","moves":["b2"],"head":"1e9b86de44da-2","revision":2,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO "live_events" VALUES(9,1,'{"type":"note","id":9,"game":1,"author":"Ann","line":["a1"],"text":"A corner."}');
CREATE TABLE live_games (
    id INTEGER PRIMARY KEY, game_key TEXT NOT NULL DEFAULT '', rules TEXT NOT NULL DEFAULT '', moves BLOB NOT NULL, x TEXT NOT NULL DEFAULT '', o TEXT NOT NULL DEFAULT '', event TEXT NOT NULL DEFAULT '', date TEXT NOT NULL DEFAULT '',
    x_token TEXT NOT NULL DEFAULT '', o_token TEXT NOT NULL DEFAULT '', revision BIGINT NOT NULL, head TEXT NOT NULL DEFAULT '', last_request TEXT NOT NULL DEFAULT '',
    result TEXT, reason TEXT NOT NULL DEFAULT ''
);
INSERT INTO "live_games" VALUES(1,'55bd9af8de','3x3k3',X'06000700030004000000','Ann','Bob','Cup','2027-01-04','e5ba8e23372762b75f600b69c0704c03','38088918b3d699c2d4913809f101e245',6,'7f87cfb954ce-6','x 649828bbec4b-5 a3','x','');
INSERT INTO "live_games" VALUES(2,'ebfd32e085','3x3k3',X'0400','Bob','Ann','Cup','2027-01-04','48629aa3660127206d91dd067709a230','2325200e0e5b84bc1949ad4310305f0f',2,'1e9b86de44da-2','x 541bd3f86664-1 b2',NULL,'');
CREATE TABLE live_notes (
    game BIGINT NOT NULL, author TEXT NOT NULL DEFAULT '', line TEXT NOT NULL DEFAULT '', event BIGINT NOT NULL, PRIMARY KEY (game, author, line)
);
INSERT INTO "live_notes" VALUES(1,'Ann','6e7491eeada8',9);
CREATE TABLE live_tokens (role TEXT NOT NULL DEFAULT '', name TEXT NOT NULL DEFAULT '', hash TEXT NOT NULL DEFAULT '', PRIMARY KEY (role, name));
INSERT INTO "live_tokens" VALUES('commentator','Ann','7ead809b388cc9786c5f00dde301029c');
CREATE TABLE sources (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, digest TEXT NOT NULL DEFAULT '', flags TEXT NOT NULL DEFAULT '', games BIGINT);
INSERT INTO "sources" VALUES(1,'FOLDER/club.csv','cdf7a66a0d66023e783789d54d3fafa4906b8977460cdee23e99aeac16c04e90','{}',2);
INSERT INTO "sources" VALUES(2,'FOLDER/judge.psq','13595df626489047b34e200a6a9ca76bf0c9dd4fbd1d71b69c45d5b44640fa73','{}',1);
INSERT INTO "sources" VALUES(3,'FOLDER/list.txt','ebe57fb046e0cff582d618aa5ba8c2b05f6926a6072c8dabf6dbdd08a7d807cd','{}',2);
INSERT INTO "sources" VALUES(4,'FOLDER/site.sgf','755f939153fffe62b101f7b583e6620cf26c69e859e00035b90940f23b011f99','{}',1);
INSERT INTO "sources" VALUES(5,'FOLDER/study.sgf','b1cd2636e22e40f7dc5a1b96e05bc6eaa77cb38a2902f01cc01b802258808c0f','{}',2);
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY, games INTEGER NOT NULL, x_wins INTEGER NOT NULL, o_wins INTEGER NOT NULL, draws INTEGER NOT NULL
);
INSERT INTO "tallies" VALUES(3676619413270655,1,0,0,0);
INSERT INTO "tallies" VALUES(112720709111986174,1,0,0,0);
INSERT INTO "tallies" VALUES(113604396779340804,1,1,0,0);
INSERT INTO "tallies" VALUES(298316500728986627,1,1,0,0);
INSERT INTO "tallies" VALUES(481412229195085822,1,0,0,0);
INSERT INTO "tallies" VALUES(1039487192432822270,1,0,0,0);
INSERT INTO "tallies" VALUES(1050466099877922814,1,0,1,0);
INSERT INTO "tallies" VALUES(1113159629013199870,1,1,0,0);
INSERT INTO "tallies" VALUES(1544540845725666402,1,0,0,0);
INSERT INTO "tallies" VALUES(1544540845725666417,1,0,1,0);
INSERT INTO "tallies" VALUES(1654257077667747938,1,0,1,0);
INSERT INTO "tallies" VALUES(1734808675142836321,2,0,1,0);
INSERT INTO "tallies" VALUES(1734808675142836350,1,0,0,0);
INSERT INTO "tallies" VALUES(1736508741131086852,2,1,0,0);
INSERT INTO "tallies" VALUES(1736508741131086855,1,1,0,0);
INSERT INTO "tallies" VALUES(1758136929676743685,1,1,0,0);
INSERT INTO "tallies" VALUES(2156268914762738688,1,1,0,0);
INSERT INTO "tallies" VALUES(2308270904646316030,1,1,0,0);
INSERT INTO "tallies" VALUES(2552195758920745991,1,1,0,0);
INSERT INTO "tallies" VALUES(2608101709274742784,2,1,0,0);
INSERT INTO "tallies" VALUES(2882169589598301182,1,0,0,0);
INSERT INTO "tallies" VALUES(3499119020927192066,2,1,0,0);
INSERT INTO "tallies" VALUES(3874601582795604991,1,0,0,0);
INSERT INTO "tallies" VALUES(4023315490221736968,1,1,0,0);
INSERT INTO "tallies" VALUES(4023315490221737982,1,0,0,0);
INSERT INTO "tallies" VALUES(4192999360746881122,1,0,0,0);
INSERT INTO "tallies" VALUES(4210614974105714800,1,0,0,0);
INSERT INTO "tallies" VALUES(4261689444170981382,1,0,0,0);
INSERT INTO "tallies" VALUES(4490759920566730864,3,0,1,0);
INSERT INTO "tallies" VALUES(6310941335418211326,1,0,0,0);
INSERT INTO "tallies" VALUES(6762714676457521156,1,0,0,0);
INSERT INTO "tallies" VALUES(6762714676457521158,3,2,0,0);
INSERT INTO "tallies" VALUES(8329149071868928112,1,0,0,0);
INSERT INTO "tallies" VALUES(8330669744295665792,1,0,0,0);
CREATE TABLE ttt_schema (version INTEGER NOT NULL);
INSERT INTO "ttt_schema" VALUES(1);
CREATE INDEX sources_by_digest ON sources (digest);
CREATE INDEX games_by_source ON games (source);
CREATE INDEX games_by_first_player ON games (first_player) WHERE first_player <> '';
CREATE INDEX games_by_second_player ON games (second_player) WHERE second_player <> '';
CREATE INDEX live_events_by_game ON live_events (game, id);
COMMIT;