"""Which language reads a submission. R's modules are imported only for work in R."""

from collections.abc import Sequence

from propgrade.languages.interface import Language
from propgrade.languages.python.language import PYTHON
from propgrade.languages.r import is_in_r
from propgrade.submission.upload import Upload, is_code


def language_named(name: str) -> Language:
    if name.lower() != "r":
        return PYTHON
    from propgrade.languages.r.language import R_LANGUAGE

    return R_LANGUAGE


def languages_in(upload: Upload) -> Sequence[Language]:
    """Those that its code is in, or Python if it seems to have none."""
    names = [upload.main] if upload.main else filter(is_code, upload.files)
    found = {"r" if is_in_r(name, upload.files[name]) else "python" for name in names}
    return list(map(language_named, sorted(found or ["python"])))
