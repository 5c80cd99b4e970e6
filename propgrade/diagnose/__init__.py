"""Looks for the cause of a failure, one kind of evidence to a file. It cannot change a mark."""
