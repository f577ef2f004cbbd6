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
from ttt_studio.live.server.games import LiveGame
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
    games = [
        LiveGame(
            game_id, secrets.token_hex(5), _name(each.x), _name(each.o), _text(each.event), date.today().isoformat(),
            "", "", 0, "", None, "", "", Line.start(each.rules),
        )
        for game_id, each in enumerate(wanted, ledger.next_game_id())
    ]  # fmt: skip
    return [_seated(ledger, game.on(game.line), None) for game in games]


def round_robin(wanted: messages.NewTournament) -> list[messages.NewGame]:
    """In single games, sides fall so that everyone has X about half the time."""
    if len(set(map(_name, wanted.players))) < len(wanted.players):
        raise RefusalError(422, "two players have the same name")
    pairs = [(a, b) if (i + j) % 2 else (b, a) for (i, a), (j, b) in combinations(enumerate(wanted.players), 2)]
    pairs += [(o, x) for x, o in pairs] * wanted.both_sides
    return [messages.NewGame(x, o, wanted.rules, wanted.event) for x, o in pairs]


def reseat(ledger: Ledger, game_id: int) -> messages.Seats:
    game = _game(ledger, game_id)
    return _seated(ledger, game, game)


def move(ledger: Ledger, game_id: int, token: str, asked: messages.Move) -> messages.Head:
    """A compare-and-swap on the head."""
    game = _game(ledger, game_id)
    side = _seat(game, token)
    if (request := f"{side} {asked.after} {asked.move}") == game.last_request:
        return messages.Head(game.head)
    _check_head(game, asked.after)
    _check_running(game)
    if side != game.line.to_move:
        raise RefusalError(403, f"it is {game.line.to_move.upper()}'s turn")
    return _put(ledger, game.on(_played(game.line, [asked.move]), request), game)


def correct(ledger: Ledger, game_id: int, asked: messages.Correction) -> messages.Head:
    game = _game(ledger, game_id)
    _check_head(game, asked.after)
    return _put(ledger, game.on(_played(game.line.back_to(0), asked.moves)), game)


def resign(ledger: Ledger, game_id: int, token: str) -> messages.Head:
    game = _game(ledger, game_id)
    side = _seat(game, token)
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


def publish(ledger: Ledger, game_id: int, token: str, asked: messages.NewNote) -> messages.Note:
    database = ledger.database
    if not (author := database.one("SELECT name FROM live_tokens WHERE role = 'commentator' AND hash = ?", [token])):
        raise RefusalError(403, "this is no commentator's token")
    line = _game(ledger, game_id).line.back_to(0).extend(asked.line)
    note = messages.Note(ledger.last_event + 1, game_id, author[0], line.names, _text(asked.text))
    others = "SELECT count(*) FROM live_notes WHERE game = ? AND NOT (author = ? AND line = ?)"
    limits.check(
        database.run(others, [game_id, note.author, line.hash])[0][0] + 1, limits.SHARED_NOTES, "notes on one game"
    )
    then = "ON CONFLICT (game, author, line) DO UPDATE SET event = excluded.event"
    database.insert("live_notes (game, author, line, event)", [(game_id, note.author, line.hash, note.id)], then)
    ledger.announce(game_id, note)
    return note


def _game(ledger: Ledger, game_id: int) -> LiveGame:
    if (game := ledger.game(game_id)) is None:
        raise RefusalError(404, f"there is no game {game_id}")
    return game


def _seat(game: LiveGame, token: str) -> Side:
    if (side := game.seat_of(token)) is None:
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
        if (line := line.play(name)).move == PASS:
            raise RefusalError(422, "nobody passes in a tournament")
    return line


def _put(ledger: Ledger, game: LiveGame, old: LiveGame) -> messages.Head:
    ledger.put(game, old)
    return messages.Head(game.head)


def _seated(ledger: Ledger, game: LiveGame, old: LiveGame | None) -> messages.Seats:
    x, o = new_token(), new_token()
    ledger.put(game._replace(x_token=hashed(x), o_token=hashed(o)), old)
    return messages.Seats(game.id, game.head, game.x, game.o, {"x": x, "o": o})


def _name(text: str) -> str:
    if not text.strip():
        raise RefusalError(422, "a name cannot be blank")
    return typed("name", "", text).author


def _text(text: str) -> str:
    return typed("comment", text, "").text
