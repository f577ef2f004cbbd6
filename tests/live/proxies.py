"""What may stand between a server and its clients or its database. Each listens only on loopback or a socket."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from tests.conftest import needed
from tests.support import PROJECT

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:PORT; LOCATION }
}
"""
PGBOUNCER = """
[databases]
* = host={postgres} user=test
[pgbouncer]
unix_socket_dir = {folder}
listen_port = 5432
auth_type = any
pool_mode = transaction
default_pool_size = 2
"""


def program(name):
    return needed(shutil.which(name) or shutil.which(name, path="/usr/sbin"), f"{name} is not installed")


@contextmanager
def running(command, is_ready, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            while not is_ready():
                assert process.poll() is None, f"{command[0]} did not start"
                time.sleep(0.02)
            yield
        finally:
            process.kill()


def documented_location(server):
    block = re.search(r"```nginx\n(.*?)```", (PROJECT / "docs/server.md").read_text(), re.DOTALL)[1]
    return block.replace("http://127.0.0.1:8000", server.url)


@contextmanager
def nginx(location):
    """A real nginx with its default settings. Gives its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    Path("nginx.conf").write_text(NGINX.replace("PORT", str(port)).replace("LOCATION", location))
    with running([program("nginx"), "-e", "stderr", "-p", Path.cwd(), "-c", "nginx.conf"], Path("nginx.pid").exists):
        yield port
    Path("nginx.pid").unlink()


@contextmanager
def pgbouncer(url):
    """A real pgbouncer that pools by transaction. Gives the same database's address through it."""
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    address, _, postgres = url.partition("?host=")
    with tempfile.TemporaryDirectory(prefix="ttt-pool-") as folder:
        if user:
            shutil.chown(folder, user)
        Path(folder, "pool.ini").write_text(PGBOUNCER.format(postgres=postgres, folder=folder))
        with running([program("pgbouncer"), "pool.ini"], Path(folder, ".s.PGSQL.5432").exists, cwd=folder, user=user):
            yield f"{address}?host={folder}"


class Wire:
    """Carries connections to a server until it is cut. Then it swallows everything, and closes nothing."""

    def __init__(self, server):
        self.is_cut = False
        self._port = server.port
        self._carrying = set()

    @asynccontextmanager
    async def laid(self):
        listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        try:
            yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        finally:
            listener.close()
            for task in self._carrying:
                task.cancel()

    async def _accept(self, client_in, client_out):
        server_in, server_out = await asyncio.open_connection("127.0.0.1", self._port)
        for reader, writer in ((client_in, server_out), (server_in, client_out)):
            self._carrying.add(asyncio.create_task(self._carry(reader, writer)))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            try:
                while data := await reader.read(65536):
                    if not self.is_cut:
                        writer.write(data)
            finally:
                writer.close()
