"""Who may do what to a game. Each function runs inside a batch, and changes nothing if it refuses.

Tokens arrive here as hashes, and are stored only so.
"""

import secrets
from datetime import date
from hashlib import sha256
from itertools import combinations

from ttt_studio import limits
from ttt_studio.errors import StudioError
from ttt_studio.game import PASS, Line, Side
from ttt_studio.live import messages
from ttt_studio.live.server.games import GameHeader, LiveGame, SeatHashes, winning_names
from ttt_studio.live.server.ledger import Ledger
from ttt_studio.study.notes import typed


class RefusalError(StudioError):
    """With its HTTP status. Any other `StudioError` is a 422."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def hashed(token: str) -> str:
    """Tokens are long and random, so a quick hash is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()[:32]


def new_token() -> str:
    return secrets.token_hex(16)


def create_games(ledger: Ledger, wanted: list[messages.NewGame]) -> list[messages.Seats]:
    today = date.today().isoformat()
    games = []
    for game_id, each in enumerate(wanted, ledger.next_game_id()):
        header = GameHeader(game_id, secrets.token_hex(5), _name(each.x), _name(each.o), _text(each.event), today)
        start = Line.start(each.rules)
        games.append(LiveGame(header, SeatHashes("", ""), start).with_line(start))
    return [_seated(ledger, game, None) for game in games]


def round_robin(wanted: messages.NewTournament) -> list[messages.NewGame]:
    """In single games, sides fall so that everyone has X about half the time."""
    if len(set(map(_name, wanted.players))) < len(wanted.players):
        raise RefusalError(422, "two players have the same name")
    pairs = []
    for (seed, player), (other_seed, opponent) in combinations(enumerate(wanted.players), 2):
        pairs.append((player, opponent) if (seed + other_seed) % 2 else (opponent, player))
    if wanted.both_sides:
        pairs += [(o, x) for x, o in pairs]
    return [messages.NewGame(x, o, wanted.rules, wanted.event) for x, o in pairs]


def reseat(ledger: Ledger, game_id: int) -> messages.Seats:
    game = _game(ledger, game_id)
    return _seated(ledger, game, game)


def move(ledger: Ledger, game_id: int, token: str, asked: messages.Move) -> messages.Head:
    """A compare-and-swap on the head."""
    game = _game(ledger, game_id)
    side = seat(game, token)
    request = f"{side} {asked.after} {asked.move}"
    if request == game.last_request:
        return messages.Head(game.head)
    _check_head(game, asked.after)
    _check_running(game)
    if side != game.line.to_move:
        raise RefusalError(403, f"it is {game.line.to_move.upper()}'s turn")
    return _put(ledger, game.with_line(_played(game.line, [asked.move]), request), game)


def correct(ledger: Ledger, game_id: int, asked: messages.Correction) -> messages.Head:
    game = _game(ledger, game_id)
    _check_head(game, asked.after)
    return _put(ledger, game.with_line(_played(game.line.back_to(0), asked.moves)), game)


def resign(ledger: Ledger, game_id: int, token: str) -> messages.Head:
    game = _game(ledger, game_id)
    side = seat(game, token)
    _check_running(game)
    return _put(ledger, game.lost_by(side, "resignation"), game)


def forfeit(ledger: Ledger, game_id: int, side: Side) -> messages.Head:
    """It may overturn a result."""
    game = _game(ledger, game_id)
    if game.line.result:
        raise RefusalError(422, "the game has ended on the board; take its last move back first")
    return _put(ledger, game.lost_by(side, "forfeit"), game)


def appoint(ledger: Ledger, name: str) -> messages.Commentator:
    """A new token for a name that has one replaces it."""
    name, token = _name(name), new_token()
    then = "ON CONFLICT (role, name) DO UPDATE SET hash = excluded.hash"
    ledger.database.insert("live_tokens (role, name, hash)", [("commentator", name, hashed(token))], then)
    return messages.Commentator(name, token)


def publish(ledger: Ledger, game_id: int, token: str, asked: messages.NewNote) -> messages.PublishedNote:
    database = ledger.database
    commentator = database.one("SELECT name FROM live_tokens WHERE role = 'commentator' AND hash = ?", [token])
    if commentator is None:
        raise RefusalError(403, "this is no commentator's token")
    (author,) = commentator
    game = _game(ledger, game_id)
    line = game.line.back_to(0).extend(asked.line)
    query = "SELECT count(*) FROM live_notes WHERE game = ? AND NOT (author = ? AND line = ?)"
    others = database.run(query, [game_id, author, line.hash])[0][0]
    limits.check(others + 1, limits.SHARED_NOTES, "notes on one game")
    note = messages.PublishedNote(
        ledger.last_event + 1, game_id, author, line.names, _text(asked.text), line.result, winning_names(line)
    )
    ledger.put_note(game, note, line.hash)
    return note


def _game(ledger: Ledger, game_id: int) -> LiveGame:
    game = ledger.game(game_id)
    if game is None:
        raise RefusalError(404, f"there is no game {game_id}")
    return game


def seat(game: LiveGame, token: str) -> Side:
    """Returns the side that this token plays."""
    side = game.seat_of(token)
    if side is None:
        raise RefusalError(403, "this token is for neither seat of this game")
    return side


def _check_head(game: LiveGame, head: str) -> None:
    if head != game.head:
        raise RefusalError(409, "the game has moved on; get its head again")


def _check_running(game: LiveGame) -> None:
    if game.result:
        raise RefusalError(422, "the game is over")


def _played(line: Line, moves: list[str]) -> Line:
    for name in moves:
        line = line.play(name)
        if line.move == PASS:
            raise RefusalError(422, "nobody passes in a tournament")
    return line


def _put(ledger: Ledger, game: LiveGame, old: LiveGame) -> messages.Head:
    ledger.put(game, old)
    return messages.Head(game.head)


def _seated(ledger: Ledger, game: LiveGame, old: LiveGame | None) -> messages.Seats:
    x, o = new_token(), new_token()
    ledger.put(game._replace(seats=SeatHashes(hashed(x), hashed(o))), old)
    return messages.Seats(game.id, game.head, game.header.x, game.header.o, {"x": x, "o": o})


def _name(text: str) -> str:
    if not text.strip():
        raise RefusalError(422, "a name cannot be blank")
    return typed("name", "", text).author


def _text(text: str) -> str:
    return typed("comment", text, "").text
