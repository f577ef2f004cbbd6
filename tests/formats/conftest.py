from pathlib import Path

import pytest


@pytest.fixture
def show(cli):
    """Saves a file, and runs `show --json` on it."""

    def run(name, content, *flags, status=0):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("show", name, "--json", *flags, status=status)

    return run
