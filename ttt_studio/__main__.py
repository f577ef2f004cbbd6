"""The process that `ttt-studio` starts."""

import gc
import os
import sys


def run() -> None:
    # Imports and trees make many objects and few cycles; at the default rate, collecting is a tenth of a launch.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads for algebra that we never do.
    from ttt_studio.cli import main
    from ttt_studio.cli.stand_ins import use_stand_ins

    use_stand_ins()
    sys.exit(main())


if __name__ == "__main__":
    run()
