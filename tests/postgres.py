"""A real PostgreSQL of the tests' own, on a socket in a temporary folder."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path


def _memory_folder():
    """Making and removing dozens of databases on disk takes longer than their tests do."""
    has_room = Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 2 * 10**9
    return "/dev/shm" if has_room else None


class Postgres:
    @staticmethod
    def programs():
        found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        return found and Path(found).resolve().parent

    def __init__(self, programs, in_memory=False):
        self._programs = programs
        self._folder = tempfile.mkdtemp(prefix="ttt-pg-", dir=_memory_folder() if in_memory else None)
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.control("start")
        return self

    def __exit__(self, *_):
        self.control("stop")
        shutil.rmtree(self._folder)

    def control(self, action):
        """A stop or a restart is abrupt, as in a crash."""
        options = f"-c listen_addresses='' -k {self._folder}"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-m", "immediate", "-w", action)

    def new_database(self):
        name = f"games_{secrets.token_hex(4)}"
        self._run("createdb", "-h", self._folder, "-U", "test", name)
        return f"postgresql://test@/{name}?host={self._folder}"

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
