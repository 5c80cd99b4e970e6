import numpy as np


def with_a_function(applied, x, seed):
    return applied(lambda values: 3 * values, x, np.random.default_rng(seed))
