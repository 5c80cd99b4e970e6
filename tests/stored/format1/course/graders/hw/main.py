from propgrade import expect, plot


def doubles(total, result, x):
    """Doubling x doubles the sum."""
    expect.close(total(2 * x), 2 * result)


def entries(x, result):
    return plot.figure("Entries", "Each entry against your sum.", plot.points([[value, result] for value in x]))
