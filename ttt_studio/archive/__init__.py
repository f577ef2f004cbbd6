"""The game database: importing, finding and exploring."""

import lazy_loader

# The names are in `__init__.pyi`. Each loads on first use, so that a command starts with only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
