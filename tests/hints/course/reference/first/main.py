import math
from collections import Counter

import numpy as np
import pandas as pd


def spread(items):
    return max(items) - min(items) if items else 0


def count_above(items, limit):
    return sum(item > limit for item in items)


def has_negative(items):
    return any(item < 0 for item in items)


def position(items, wanted):
    return items.index(wanted) if wanted in items else -1


def evens(items):
    return [item for item in items if item % 2 == 0]


def row_sums(rows):
    return list(map(sum, rows))


def factorial(n):
    return math.factorial(n)


def ordered(items):
    return np.sort(np.array(items, int)).tolist()


def tally(words):
    return dict(Counter(words))


def unit(x):
    length = np.linalg.norm(x)
    return length, x / (length or 1)


def direction(x):
    return x


def doubled(table):
    return pd.concat([table, table], ignore_index=True)


def drop_zeros(items):
    items[:] = filter(None, items)


def same(n):
    return n
