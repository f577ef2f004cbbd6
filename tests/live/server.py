"""The real server, in a process of its own on loopback."""

import json
import os
import subprocess
from http.client import HTTPConnection

from tests.support import COMMAND

ORGANISER = "the-organisers-token"
PATIENCE = 120
"""The seconds that a test waits for anything. Only a failing test should ever wait them out."""


class Server:
    def __init__(self, db, *flags, token=ORGANISER, port=0):
        self._arguments = [*COMMAND, "serve", "--db", db, *map(str, flags)]
        self._token = token
        self.port = port
        self.log = ""
        self.start()

    def start(self):
        environment = os.environ | {"TTT_STUDIO_TOKEN": self._token}
        self.process = subprocess.Popen(
            [*self._arguments, "--port", str(self.port)], stderr=-1, text=True, env=environment
        )
        while "Serving on" not in (line := self.process.stderr.readline()):
            assert line, self.log
            self.log += line
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.log += self.process.communicate()[1]

    def restart(self, db, *flags):
        """On the same port, with another database."""
        self.kill()
        self._arguments = [*COMMAND, "serve", "--db", db, *map(str, flags)]
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log, self.log

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def ask(self, path, body=None, token=None):
        """The status and the JSON of the answer. A body makes it a POST."""
        connection = self.connect()
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request(
            "GET" if body is None else "POST", path, data, {"Authorization": f"Bearer {token}"} if token else {}
        )
        with connection.getresponse() as response:
            answer = response.status, json.load(response)
        connection.close()
        return answer

    def new_game(self, x="Ann", o="Bob", **more):
        status, seats = self.ask("/api/games", {"x": x, "o": o, **more}, ORGANISER)
        assert status == 201, seats
        return seats

    def game(self, seats):
        return self.ask(f"/api/games/{seats['id']}")[1]

    def move(self, seats, side, move, after=None):
        return self.ask(
            f"/api/games/{seats['id']}/moves",
            {"after": after or self.game(seats)["head"], "move": move},
            seats["tokens"][side],
        )

    def play(self, seats, moves):
        for move in moves.split():
            assert self.move(seats, "xo"[len(self.game(seats)["moves"]) % 2], move)[0] == 200

    def correct(self, seats, moves):
        body = {"after": self.game(seats)["head"], "moves": moves.split()}
        assert self.ask(f"/api/games/{seats['id']}/corrections", body, ORGANISER)[0] == 200

    def commentator(self, name):
        return self.ask("/api/commentators", {"name": name}, ORGANISER)[1]["token"]

    def publish(self, seats, line, text, author="Cy"):
        note = {"line": line.split(), "text": text}
        assert self.ask(f"/api/games/{seats['id']}/notes", note, self.commentator(author))[0] == 201

    def forfeit(self, seats, side):
        assert self.ask(f"/api/games/{seats['id']}/forfeit", {"side": side}, ORGANISER)[0] == 200

    def page(self, seats, side=None):
        """The address of a game's page, or of a seat at it."""
        address = f"{self.url}/games/{seats['id']}"
        return f"{address}/{side}#{seats['tokens'][side]}" if side else address

    def events(self, query="", last=None):
        """Connects at once; the iterator gives each event's id and data."""
        connection = self.connect()
        connection.request("GET", f"/api/events{query}", headers={} if last is None else {"Last-Event-ID": str(last)})
        response = connection.getresponse()

        def read():
            with response:
                for line in response:
                    if line.startswith(b"id:"):
                        yield int(line[3:]), json.loads(next(response)[5:])

        return read()
