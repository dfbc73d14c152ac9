from lifelab import parse

seed = parse("b2o$2o$bo!")

for rule in [
    "Life",
    "HighLife",
    "Seeds",
    "Day & Night",
    "Brian's Brain",
]:
    p = seed.with_rule(rule)
    p = p.advance(100)
    print(rule, p.population)
