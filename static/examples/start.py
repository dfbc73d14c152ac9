later = board.advance(1000)
print("now:  ", board.population)
print("later:", later.population)
show(later)
