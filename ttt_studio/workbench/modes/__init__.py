"""The workbench's modes, one to a module. `workbench/mode.py` says what a mode can do."""
