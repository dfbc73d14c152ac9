"""128 cells at a time, whose states are held as bit planes."""

from lifelab.kernels.circuit import PLANES
from lifelab.kernels.language import Vectors, i32, inline, load128, store128, v128


@inline
def load_planes(address: i32, plane_bytes: i32) -> Vectors:
    return [load128(address + plane * plane_bytes) for plane in range(PLANES)]


@inline
def store_planes(address: i32, plane_bytes: i32, planes: Vectors) -> None:
    for plane in range(PLANES):
        store128(address + plane * plane_bytes, planes[plane])


@inline
def either(vectors: Vectors) -> v128:
    union = vectors[0]
    for at in range(1, len(vectors)):
        union |= vectors[at]
    return union
