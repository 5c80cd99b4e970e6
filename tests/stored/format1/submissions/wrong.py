def total(x):
    return abs(x).sum()


def shift(k):
    return k / 0


quiz = {"q1": "b"}
essay = "Déjà vu."
