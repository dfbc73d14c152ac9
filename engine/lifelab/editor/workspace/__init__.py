"""The open piece of work: its cells, its history and its time."""
