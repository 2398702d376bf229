"""Unique values and codes of a numpy string array, by hashing instead of sorting.

Each function returns None if two distinct strings collide, and the caller falls back to a dict.
"""

import numpy as np
from numpy.typing import NDArray

from mlbook._validation.arrays import Array

HASH_BITS = 14  # 40 labels collide with probability 5%, and the lookup table fits in the L2 cache
HASH_MULTIPLIER = 2654435761  # a prime near 2**32 over the golden ratio, which mixes the high bits


def view_code_points(strings: Array) -> NDArray[np.uint32]:
    """Return a matrix with a row of code points for each string, padded with zeros."""
    return np.ascontiguousarray(strings).view(np.uint32).reshape(len(strings), -1)


def _hash_rows(code_points: NDArray[np.uint32]) -> NDArray[np.intp]:
    weights = np.full(code_points.shape[1], HASH_MULTIPLIER, np.uint32).cumprod(dtype=np.uint32)
    return np.asarray(code_points @ weights >> (32 - HASH_BITS), dtype=np.intp)


def find_unique_strings(strings: Array) -> set[str] | None:
    """Return the distinct strings."""
    code_points = view_code_points(strings)
    hashes = _hash_rows(code_points)
    row_by_hash = np.full(2**HASH_BITS, -1, dtype=np.intp)
    row_by_hash[hashes] = np.arange(len(strings))
    if not np.array_equal(code_points.take(row_by_hash.take(hashes), axis=0), code_points):
        return None
    return set(strings[row_by_hash[row_by_hash >= 0]].tolist())


def encode_strings(strings: Array, classes: list[str]) -> NDArray[np.intp] | None:
    """Return the index of each string in `classes`, which must include them all."""
    class_hashes = _hash_rows(view_code_points(np.array(classes, dtype=strings.dtype)))
    if len(set(class_hashes.tolist())) < len(classes):
        return None
    index_by_hash = np.zeros(2**HASH_BITS, dtype=np.intp)
    index_by_hash[class_hashes] = np.arange(len(classes))
    return index_by_hash.take(_hash_rows(view_code_points(strings)))
