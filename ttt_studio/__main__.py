"""The process that `ttt-studio` starts."""

import gc
import io
import os
import sys


def run() -> None:
    # Imports and trees make many objects and few cycles; at the default rate, collecting is a tenth of a launch.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads for algebra that we never do.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    from ttt_studio.cli import main

    sys.exit(main())


if __name__ == "__main__":
    run()
