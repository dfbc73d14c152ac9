import random
from collections import Counter

from lifelab import Pattern, identify


def soup(seed):
    coin = random.Random(seed)
    return Pattern(
        (x, y)
        for x in range(16)
        for y in range(16)
        if coin.random() < 0.5
    )


lives = Counter()
for seed in range(100):
    found = identify(soup(seed))
    lives[seed] = found.lifespan or 0
    print(seed, lives[seed])

[(best, life)] = lives.most_common(1)
print("longest:", best, life)
show(soup(best))
