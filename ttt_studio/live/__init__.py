"""Games in progress: the tournament server, the feeds that follow games, and the overlay."""
