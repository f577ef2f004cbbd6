"""The parts of the screen. Each is given one value, made by its `VIEW`, and paints that."""
