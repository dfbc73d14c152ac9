pattern = board
for _ in range(120):
    pattern = pattern.advance(1)
    show(pattern)
