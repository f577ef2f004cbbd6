SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.games (
    id bigint NOT NULL,
    source bigint NOT NULL,
    number bigint NOT NULL,
    rules text NOT NULL,
    setup text NOT NULL,
    moves bytea NOT NULL,
    result text NOT NULL,
    assumed smallint NOT NULL,
    x text DEFAULT ''::text NOT NULL,
    o text DEFAULT ''::text NOT NULL,
    event text DEFAULT ''::text NOT NULL,
    date text DEFAULT ''::text NOT NULL,
    title text DEFAULT ''::text NOT NULL,
    extra text DEFAULT ''::text NOT NULL,
    sgf text DEFAULT ''::text NOT NULL,
    first_player text DEFAULT ''::text NOT NULL,
    second_player text DEFAULT ''::text NOT NULL,
    about text DEFAULT ''::text NOT NULL
);


CREATE SEQUENCE public.games_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.games_id_seq OWNED BY public.games.id;


CREATE TABLE public.live_events (
    id bigint NOT NULL,
    game bigint NOT NULL,
    data text DEFAULT ''::text NOT NULL
);


CREATE TABLE public.live_games (
    id bigint NOT NULL,
    game_key text DEFAULT ''::text NOT NULL,
    rules text DEFAULT ''::text NOT NULL,
    moves bytea NOT NULL,
    x text DEFAULT ''::text NOT NULL,
    o text DEFAULT ''::text NOT NULL,
    event text DEFAULT ''::text NOT NULL,
    date text DEFAULT ''::text NOT NULL,
    x_token text DEFAULT ''::text NOT NULL,
    o_token text DEFAULT ''::text NOT NULL,
    revision bigint NOT NULL,
    head text DEFAULT ''::text NOT NULL,
    last_request text DEFAULT ''::text NOT NULL,
    result text,
    reason text DEFAULT ''::text NOT NULL
);


CREATE TABLE public.live_notes (
    game bigint NOT NULL,
    author text DEFAULT ''::text NOT NULL,
    line text DEFAULT ''::text NOT NULL,
    event bigint NOT NULL
);


CREATE TABLE public.live_tokens (
    role text DEFAULT ''::text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    hash text DEFAULT ''::text NOT NULL
);


CREATE TABLE public.sources (
    id bigint NOT NULL,
    path text NOT NULL,
    digest text DEFAULT ''::text NOT NULL,
    flags text DEFAULT ''::text NOT NULL,
    games bigint
);


CREATE SEQUENCE public.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.sources_id_seq OWNED BY public.sources.id;


CREATE TABLE public.tallies (
    id bigint NOT NULL,
    games integer NOT NULL,
    x_wins integer NOT NULL,
    o_wins integer NOT NULL,
    draws integer NOT NULL
);


CREATE TABLE public.ttt_schema (
    version integer NOT NULL
);


ALTER TABLE ONLY public.games ALTER COLUMN id SET DEFAULT nextval('public.games_id_seq'::regclass);


ALTER TABLE ONLY public.sources ALTER COLUMN id SET DEFAULT nextval('public.sources_id_seq'::regclass);


INSERT INTO public.games VALUES (1, 1, 1, '3x3k3', '', '\x0600040002000000080007000500', 'x', 1, 'Ann', 'Bob', '', '2024-04-25', '', '', '', 'ann', 'bob', '');
INSERT INTO public.games VALUES (2, 1, 2, '3x3k3', '', '\x04000600', '', 1, 'Bob', 'Ann', '', '2024-04-26', '', '', '', 'bob', 'ann', '');
INSERT INTO public.games VALUES (3, 2, 1, '15x15k5,caro', '', '\x700080007f00', '', 1, '', '', 'Caro', '', 'ONE v TWO', '', '', 'one', 'two', 'caro
one v two');
INSERT INTO public.games VALUES (4, 3, 1, '15x15k5', '', '\x7000610071006200', 'o', 0, '', '', '', '', '', '', '', '', '', '');
INSERT INTO public.games VALUES (5, 3, 2, '15x15k5', '', '\x70007e00', '', 0, '', '', '', '', '', '', '', '', '', '');
INSERT INTO public.games VALUES (6, 4, 1, '15x15k5', '', '\x700061006200', '', 1, 'Ann', 'Bob', '', '', '', '[["CP", "Open", []], ["RU", "Soos\u00f5rv", []], ["result", "\u9ed1\u80dc", []]]', '(;FF[4]GM[4]CA[UTF-8]SZ[15]TTA[15x15k5]TTV[1]CP[Open]RU[Soosõrv]PW[Bob]RE[黑胜]PB[Ann];B[hh];W[hg]C[Direct.];B[ig]TTP[])
', 'ann', 'bob', '');
INSERT INTO public.games VALUES (7, 5, 1, '3x3k3', '', '\x0600040002000000', '', 0, 'Ann', '张三', '', '2024-04-25', 'A [trap]', '[["comment", "Accuracy: O 50%. The turning point is 4 a3.", []]]', '(;FF[4]GM[4]CA[UTF-8]SZ[3]RU[3x3k3]TTV[1]TTI[4470d93457]DT[2024-04-25]PW[张三]GN[A [trap\]]PB[Ann]C[Accuracy: O 50%. The turning point is 4 a3.]TTN[{"kind":"comment","by":"analysis","length":43,"digest":"6a7695a910"}]
(;B[ac]CR[ca]LB[bb:A]C[Ann: One.

Two \\ \]

Bob: Dull.

analysis: a1 holds the draw. 7 of O''s 8 replies lose.]TTN[{"kind":"circle","by":"commentator","at":"ca"}][{"kind":"label","by":"commentator","text":"A","at":"bb"}][{"kind":"comment","by":"Ann","length":13,"digest":"dd54a2138f"}][{"kind":"comment","by":"Bob","length":5,"digest":"bd4e9ca873"}][{"kind":"comment","by":"analysis","length":43,"digest":"2c0024a869"}];W[bb]TE[1]C[b2 holds the draw. Nothing else holds.]TTN[{"kind":"glyph","by":"analysis","text":"!"}][{"kind":"comment","by":"analysis","length":38,"digest":"20e14f9d0a"}];B[ca]C[c3 holds the draw. 2 of O''s 6 replies lose.]TTN[{"kind":"comment","by":"analysis","length":43,"digest":"c273d1b189"}]
(;W[aa]BM[2]C[a3 loses: X must block at c1, and that forks b1 and c2. Any edge held the draw.]TTN[{"kind":"glyph","by":"commentator","text":"??"}][{"kind":"comment","by":"analysis","length":79,"digest":"93fcb24c5f"}]TTP[])
(;W[ba]C[Better than a3.]TTN[{"kind":"comment","by":"analysis","length":15,"digest":"bc168abbc3"}];B[bc];W[cc]))
(;B[bb]C[Undo me.]TTN[{"kind":"comment","by":"Ann","length":8,"digest":"5188b9407d"}]))
', 'ann', '张三', 'a [trap]');
INSERT INTO public.games VALUES (8, 5, 2, '15x15k5,renju', '', '\x7000ffff6200', '', 0, '', '', '', '', '', '', '(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[15x15k5,renju]TTV[1]TTI[c427b7bedf];B[hh];W[];B[ig]TTP[])
', '', '', '');
INSERT INTO public.games VALUES (9, 0, 1, '3x3k3', '', '\x06000700030004000000', 'x', 0, 'Ann', 'Bob', 'Cup', '2027-01-04', '', '', '', 'ann', 'bob', 'cup');


INSERT INTO public.live_events VALUES (1, 1, '{"type":"game","id":1,"key":"2c038031ad","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":[],"head":"541bd3f86664-1","revision":1,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO public.live_events VALUES (2, 2, '{"type":"game","id":2,"key":"19eeb56af5","rules":"3x3k3","x":"Bob","o":"Ann","event":"Cup","date":"2027-01-04","moves":[],"head":"541bd3f86664-1","revision":1,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO public.live_events VALUES (3, 1, '{"type":"game","id":1,"key":"2c038031ad","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1"],"head":"6e7491eeada8-2","revision":2,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO public.live_events VALUES (4, 1, '{"type":"game","id":1,"key":"2c038031ad","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1"],"head":"94a060c3f0d0-3","revision":3,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO public.live_events VALUES (5, 1, '{"type":"game","id":1,"key":"2c038031ad","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1","a2"],"head":"5850c1d22032-4","revision":4,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO public.live_events VALUES (6, 1, '{"type":"game","id":1,"key":"2c038031ad","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1","a2","b2"],"head":"649828bbec4b-5","revision":5,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO public.live_events VALUES (7, 1, '{"type":"game","id":1,"key":"2c038031ad","rules":"3x3k3","x":"Ann","o":"Bob","event":"Cup","date":"2027-01-04","moves":["a1","b1","a2","b2","a3"],"head":"7f87cfb954ce-6","revision":6,"result":"x","reason":"","winning_cells":["a3","a2","a1"]}');
INSERT INTO public.live_events VALUES (8, 2, '{"type":"game","id":2,"key":"19eeb56af5","rules":"3x3k3","x":"Bob","o":"Ann","event":"Cup","date":"2027-01-04","moves":["b2"],"head":"1e9b86de44da-2","revision":2,"result":null,"reason":"","winning_cells":[]}');
INSERT INTO public.live_events VALUES (9, 1, '{"type":"note","id":9,"game":1,"author":"Ann","line":["a1"],"text":"A corner."}');


INSERT INTO public.live_games VALUES (1, '2c038031ad', '3x3k3', '\x06000700030004000000', 'Ann', 'Bob', 'Cup', '2027-01-04', '199051f5ef30098072145f323bd0593d', 'ab334479e3363b345503193070f9ae32', 6, '7f87cfb954ce-6', 'x 649828bbec4b-5 a3', 'x', '');
INSERT INTO public.live_games VALUES (2, '19eeb56af5', '3x3k3', '\x0400', 'Bob', 'Ann', 'Cup', '2027-01-04', 'ad3784912093db81d7e2aff60d0dd2a9', '2356ba2e07f94e9337e950fea0dc2f6e', 2, '1e9b86de44da-2', 'x 541bd3f86664-1 b2', NULL, '');


INSERT INTO public.live_notes VALUES (1, 'Ann', '6e7491eeada8', 9);


INSERT INTO public.live_tokens VALUES ('commentator', 'Ann', '616319b13beff69fe706df5c914072b0');


INSERT INTO public.sources VALUES (1, 'FOLDER/club.csv', 'cdf7a66a0d66023e783789d54d3fafa4906b8977460cdee23e99aeac16c04e90', '{}', 2);
INSERT INTO public.sources VALUES (2, 'FOLDER/judge.psq', '13595df626489047b34e200a6a9ca76bf0c9dd4fbd1d71b69c45d5b44640fa73', '{}', 1);
INSERT INTO public.sources VALUES (3, 'FOLDER/list.txt', 'ebe57fb046e0cff582d618aa5ba8c2b05f6926a6072c8dabf6dbdd08a7d807cd', '{}', 2);
INSERT INTO public.sources VALUES (4, 'FOLDER/site.sgf', '755f939153fffe62b101f7b583e6620cf26c69e859e00035b90940f23b011f99', '{}', 1);
INSERT INTO public.sources VALUES (5, 'FOLDER/study.sgf', 'b1cd2636e22e40f7dc5a1b96e05bc6eaa77cb38a2902f01cc01b802258808c0f', '{}', 2);


INSERT INTO public.tallies VALUES (3676619413270655, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (112720709111986174, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (481412229195085822, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (1039487192432822270, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (1050466099877922814, 1, 0, 1, 0);
INSERT INTO public.tallies VALUES (1113159629013199870, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (1544540845725666402, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (1544540845725666417, 1, 0, 1, 0);
INSERT INTO public.tallies VALUES (1654257077667747938, 1, 0, 1, 0);
INSERT INTO public.tallies VALUES (1734808675142836321, 2, 0, 1, 0);
INSERT INTO public.tallies VALUES (1734808675142836350, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (1736508741131086852, 2, 1, 0, 0);
INSERT INTO public.tallies VALUES (1758136929676743685, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (2552195758920745991, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (2608101709274742784, 2, 1, 0, 0);
INSERT INTO public.tallies VALUES (2882169589598301182, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (3499119020927192066, 2, 1, 0, 0);
INSERT INTO public.tallies VALUES (3874601582795604991, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (4023315490221736968, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (4023315490221737982, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (4192999360746881122, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (4210614974105714800, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (4261689444170981382, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (4490759920566730864, 3, 0, 1, 0);
INSERT INTO public.tallies VALUES (6310941335418211326, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (6762714676457521156, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (8329149071868928112, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (8330669744295665792, 1, 0, 0, 0);
INSERT INTO public.tallies VALUES (113604396779340804, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (298316500728986627, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (1736508741131086855, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (2156268914762738688, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (2308270904646316030, 1, 1, 0, 0);
INSERT INTO public.tallies VALUES (6762714676457521158, 3, 2, 0, 0);


INSERT INTO public.ttt_schema VALUES (1);


SELECT pg_catalog.setval('public.games_id_seq', 9, true);


SELECT pg_catalog.setval('public.sources_id_seq', 5, true);


ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.live_events
    ADD CONSTRAINT live_events_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.live_games
    ADD CONSTRAINT live_games_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.live_notes
    ADD CONSTRAINT live_notes_pkey PRIMARY KEY (game, author, line);


ALTER TABLE ONLY public.live_tokens
    ADD CONSTRAINT live_tokens_pkey PRIMARY KEY (role, name);


ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_path_key UNIQUE (path);


ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (id);


CREATE INDEX games_by_first_player ON public.games USING btree (first_player) WHERE (first_player <> ''::text);


CREATE INDEX games_by_second_player ON public.games USING btree (second_player) WHERE (second_player <> ''::text);


CREATE INDEX games_by_source ON public.games USING btree (source);


CREATE INDEX live_events_by_game ON public.live_events USING btree (game, id);


CREATE INDEX sources_by_digest ON public.sources USING btree (digest);


