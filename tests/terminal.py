"""Runs a program on a terminal of its own."""

import os
import select
import subprocess
import time


class Terminal:
    def __init__(self, *command, size=(30, 100)):
        import fcntl
        import termios

        self.descriptor, its = os.openpty()
        termios.tcsetwinsize(its, size)
        self.began = time.perf_counter()
        self.program = subprocess.Popen(
            command,
            stdin=its,
            stdout=its,
            stderr=its,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(its)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.program.kill()
        self.program.wait()

    def send(self, keys):
        self.began = time.perf_counter()
        os.write(self.descriptor, keys.encode())

    def wait_for(self, text, patience=60):
        """Seconds from the launch, or the latest keys, until this is painted."""
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.descriptor], [], [], patience)[0], seen[-2000:]
            seen += os.read(self.descriptor, 1 << 16)
        return time.perf_counter() - self.began

    def idle(self, seconds):
        deadline = time.perf_counter() + seconds
        while select.select([self.descriptor], [], [], max(deadline - time.perf_counter(), 0))[0]:
            os.read(self.descriptor, 1 << 16)
