def total(x):
    return sum(x)


def shift(k):
    return k + 5


quiz = {"q1": "a"}
essay = "Order does not matter."
print(total([1, 2]))
