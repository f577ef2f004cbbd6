import sys

from ttt_studio.cli import main

sys.exit(main())
