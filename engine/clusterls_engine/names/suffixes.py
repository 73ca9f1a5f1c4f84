"""Sorting chosen suffixes of many names, with the common prefix of each pair of neighbours."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int32]


def sort_suffixes(names: Sequence[str], lengths: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Sort the first `counts[i]` suffixes of each name.

    Returns, in sorted order, each suffix's name and the length of the prefix it shares with the one
    before. Each round sorts only the suffixes still tied, by their next few characters, so the cost
    follows the shared prefixes and one long name does not slow the rest.
    """
    windows, bits = _windows(names)
    owner = np.repeat(np.arange(len(names), dtype=np.int32), counts)
    total = len(owner)
    offset = np.arange(total, dtype=np.int32) - (np.cumsum(counts, dtype=np.int32) - counts)[owner]
    start = (np.cumsum(lengths, dtype=np.int32) - lengths)[owner] + offset
    size = lengths[owner] - offset
    del offset

    order = np.arange(total, dtype=np.int32)
    shared = np.zeros(total, np.int32)
    differs = np.zeros(total, np.bool_)
    differs[0] = True
    tied = np.arange(total, dtype=np.int32)
    depth = 0
    while len(tied):
        suffix = order[tied]
        key = np.cumsum(differs[tied], dtype=np.uint64) - np.uint64(1)
        width = (64 - max(int(key[-1]).bit_length(), 1)) // bits
        keep_first = np.array(
            [(1 << width * bits) - (1 << (width - n) * bits) for n in range(width + 1)], "u8"
        )
        chunk = windows[start[suffix] + depth].astype(np.uint64)
        chunk >>= np.uint64(64 - width * bits)
        chunk &= keep_first[np.minimum(size[suffix] - depth, width)]
        key <<= np.uint64(width * bits)
        key |= chunk
        del chunk
        by_key = np.argsort(key)
        order[tied] = suffix = suffix[by_key]
        key = key[by_key]
        del by_key

        change = key[1:] ^ key[:-1]
        del key
        equal = np.zeros(len(change), np.uint8)
        for place in range(width):
            equal += change < np.uint64(1 << place * bits)
        follows = ~differs[tied[1:]]
        shared[tied[1:][follows]] = np.minimum(equal.astype(np.int32) + depth, size[suffix[1:]])[follows]
        same = change == 0
        differs[tied[1:]] = ~same
        depth += width
        same &= size[suffix[1:]] >= depth
        tied = tied[np.append(same, False) | np.append(False, same)]

    # Equal suffixes go in name order, whichever way this processor's sort left them.
    by_name = np.cumsum(differs, dtype=np.int64) << 32
    by_name |= owner[order]
    by_name.sort()
    return by_name.astype(np.int32), shared


def _windows(names: Sequence[str]) -> tuple[NDArray[np.uint64], int]:
    """At each position of the joined names, the next eight bytes as a number; and the bits a character."""
    points = np.frombuffer("".join(names).encode("utf-32-le", "surrogatepass"), "<u4")
    present = np.zeros(int(points.max(initial=0)) + 1, np.bool_)
    present[points] = True
    ranks = np.cumsum(present)  # From 1, so that 0 can mean "past the end".
    unit = np.min_scalar_type(ranks[-1]).newbyteorder(">")
    text = np.zeros(len(points) + 8, unit)
    text[: len(points)] = ranks.astype(unit)[points]
    return np.ndarray((len(points) + 1,), ">u8", text, strides=(unit.itemsize,)), unit.itemsize * 8
