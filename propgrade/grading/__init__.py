"""Grades a submission from end to end: the choice of a file, the verdicts, and then the feedback."""
