from lifelab import Pattern, parse

glider = parse("bo$2bo$3o!")

row = Pattern()
for i in range(0, 32, 8):
    row |= glider.translate(i, i)

corners = [(0, 0), (45, 0), (45, 45), (0, 45)]
wheel = Pattern()
for turns, (x, y) in enumerate(corners):
    arm = row.rotate(turns)
    wheel |= arm.translate(x, y)

print(wheel.population, "cells")
show(wheel)
