"""Grades a file of wrong answers, and measures the feedback that they get.

    python benchmarks/feedback/measure.py benchmarks/feedback/held_out.yaml --show

Whether a hint is true takes a reader: --show prints each one beside the planted cause.
"""

import argparse
import sys
from fractions import Fraction
from pathlib import Path

import yaml

sys.path.insert(1, str(Path(__file__).resolve().parents[2]))
from propgrade.course.catalogue import Course
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.store.practice import practice_bank
from propgrade.submission.upload import Upload
from propgrade.values.show import leaves


def fits_on_paper(counterexample):
    """At most 20 numbers, each an integer up to 100 or a fraction of one with a denominator up to 10."""
    values = list(leaves(counterexample.arguments))
    if len(values) > 20 or any(isinstance(value, str) for value in values):
        return False
    return all(abs(value) <= 100 and float(Fraction(value).limit_denominator(10)) == value for value in values)


def outcomes(answers):
    for assignment in Course().assignments():
        bank = practice_bank(assignment)
        with open_sandbox(assignment) as sandbox:
            grader = Grader(assignment, bank, sandbox)
            for number, answer in enumerate(answers):
                if answer["assignment"] == assignment.id:
                    upload = Upload({"work.py": answer["code"].encode()})
                    yield (
                        number,
                        answer,
                        grader.grade(upload, [answer["exercise"]], pictures=False).exercises[0],
                    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    answers = [answer for file in options.files for answer in yaml.safe_load(file.read_bytes())]
    counts = dict.fromkeys(["rejected", "diagnosed", "planted line", "another line", "fits on paper"], 0)
    for number, answer, outcome in outcomes(answers):
        diagnosis = outcome.diagnosis
        line = diagnosis.line if diagnosis else None
        on_paper = bool(outcome.counterexample and fits_on_paper(outcome.counterexample))
        rejected = outcome.status not in ("passed", "fault")
        faulty = (answer["line"], answer.get("other_line", answer["line"]))
        for name, holds in zip(
            counts,
            (rejected, diagnosis, line in faulty, line not in (None, *faulty), on_paper),
        ):
            counts[name] += bool(holds)
        if options.show:
            print(f"{number} {answer['exercise']} {outcome.status}{'' if on_paper else ' (not on paper)'}")
            print(f"  cause: {answer['cause']} Line {answer['line']}.\n  found: {outcome.message}")
            print(f"  hint ({diagnosis.cause}): {diagnosis.hint} Line {line}." if diagnosis else "  no hint")
    for name, count in counts.items():
        print(f"{name}: {count} of {len(answers)} ({count / len(answers):.0%})")


if __name__ == "__main__":
    main()
