"""The parts of the screen, each named for what it shows."""
