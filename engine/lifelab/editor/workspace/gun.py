"""The opening pattern. It is not taken from the library, which is loaded only on demand."""

from lifelab.formats import rle
from lifelab.quadtree import Quadtree

GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
    "10bo5bo7bo$11bo3bo$12b2o!"
)


def is_gun(tree: Quadtree) -> bool:
    return tree == rle.read_runs(GUN, "").tree
