from collections import Counter


def scores(X, w):
    return X @ w


def extremes(x):
    return x.min(), (x == x.min()).nonzero()[0].tolist()


def count_words(words):
    return dict(Counter(words))


def doubled(people):
    return people.assign(score=2 * people["score"])


def applied(f, x, rng):
    return f(x)
