"""The ways to load a submission, from the quickest to the plain run. A way is the corners that it may cut."""

from propgrade.sandbox.protocol import Corner

Way = frozenset[Corner]

PLAIN: Way = frozenset()
FORGIVING: Way = frozenset({"forgiving"})
QUICK: Way = frozenset({"forgiving", "quick"})
HURRIED: Way = frozenset({"hurried"})

# A pass stands on any rung. A failure stands once no later rung restores a corner that was really cut.
PRACTICE = (QUICK | HURRIED, FORGIVING | HURRIED, PLAIN | HURRIED)
MARKING = (QUICK | HURRIED, FORGIVING, PLAIN)
