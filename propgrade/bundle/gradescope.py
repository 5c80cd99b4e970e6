"""The zip that an instructor uploads to Gradescope."""

import io
import stat
import zipfile
from pathlib import Path

from propgrade.bundle.build import bundle_files, prove, shipped
from propgrade.course.schema import Assignment
from propgrade.errors import UsageError
from propgrade.files import write_atomic
from propgrade.grading.outcomes import fault_result
from propgrade.verify.marking import marking_bank
from propgrade.views.gradescope import to_results

SCRIPTS = ("setup.sh", "run_autograder")
FALLBACK = "fallback.json"
R_PACKAGES = "r-packages.txt"  # setup.sh installs R only if this is there.
# A student has these if their work uses them. Marking needs them for the plain run.
PLAIN_RUN_REQUIREMENTS = b"ipython>=8\nmatplotlib>=3.6\n"


def build_zip(assignment: Assignment, bank_path: Path | None, out: Path) -> None:
    if out.exists() and not _is_earlier_zip(out):
        raise UsageError(f"{out} exists already and was left as it is. Choose another name with --out.")
    nothing_run = fault_result(assignment, "")
    bank = marking_bank(assignment, bank_path)
    files = bundle_files(assignment, bank)
    files |= {name: shipped(name) for name in SCRIPTS} | {FALLBACK: to_results(nothing_run, assignment)}
    files["requirements.txt"] += PLAIN_RUN_REQUIREMENTS
    if "r" in assignment.spec.languages:
        files[R_PACKAGES] = "".join(f"{name}\n" for name in assignment.spec.r.packages).encode()
    prove(assignment, bank, files)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or else unzip ignores the mode.
            member.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    write_atomic(out, buffer.getvalue(), mode=0o600)


def _is_earlier_zip(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return {*SCRIPTS, FALLBACK} <= set(archive.namelist())
