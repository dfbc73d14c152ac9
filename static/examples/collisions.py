from lifelab import identify, parse

glider = parse("bo$2bo$3o!")
block = parse("2o$2o!")

for x in range(4, 17):
    both = glider | block.translate(x, 10)
    end = both.advance(2000)
    kind = identify(end).kind
    print(x, end.population, kind)
