from pathlib import Path

from propgrade import cases, mistake, trait


def total(x):
    return x.sum()


@cases(total, family="large")
def large_values(rng, size):
    return {"x": rng.uniform(-1e6, 1e6, 3)}


@trait(total, when="an entry is negative")
def negative(x):
    return (x < 0).any()


@mistake(total, hint="Signs matter here.")
def sum_of_sizes(x):
    return abs(x).sum()


def shift(k):
    return k + int(Path("step.txt").read_text())
