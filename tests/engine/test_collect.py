import io
import json
import sys
import tarfile
import zipfile

import pytest

from propgrade.submission import upload as limits
from propgrade.submission.collect import collect
from propgrade.submission.upload import Refused

RIGHT = "from util import ONE\ndef scores(X, w, b):\n    return (X @ w + b) * ONE\n"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry


def test_a_zip_is_graded_through_its_wrapping_and_litter(check, course, tmp_path):
    litter = dict.fromkeys(["__MACOSX/hw/._a.py", "hw/.ipynb_checkpoints/a.py", "hw/.DS_Store"], "def scores(X): 1")
    (tmp_path / "hw.zip").write_bytes(zipped({"hw\\a.py": RIGHT, "hw/util.py": "ONE = 1"} | litter))
    run = check("hw.zip", "--course", course, "--only", "scores")
    assert (run.returncode, run.result["graded"], run.result["notes"]) == (0, "hw.zip/hw/a.py", [])


@pytest.mark.parametrize(
    "name, mode", [("hw.tar.gz", "w:gz"), ("hw.tgz", "w:gz"), ("hw.tar", "w"), ("hw.tar.xz", "w:xz")]
)
def test_a_tar_archive_is_graded(check, course, tmp_path, write_files, name, mode):
    work = (
        "import zipfile\nopen('out/k', 'w').close()\nK = int(zipfile.ZipFile('data.zip').read('k'))\n"
        + RIGHT
        + "ONE = K"
    )
    write_files(
        tmp_path / "hw", {"a.py": work, "util.py": "ONE = 0", "data.zip": zipped({"k": "1"}), "._a.py": "scores"}
    )
    (tmp_path / "hw/out").mkdir()
    with tarfile.open(tmp_path / name, mode) as archive:
        archive.add(tmp_path / "hw", ".")
    run = check(name, "--course", course, "--only", "scores")
    assert (run.returncode, run.result["graded"], run.result["skipped"]) == (0, f"{name}/a.py", [])


@pytest.mark.parametrize("path, target", [("../a.py", ""), ("/a.py", ""), ("a.py", "../../secret")])
def test_a_tar_archive_may_not_lead_out(tmp_path, path, target):
    member = tarfile.TarInfo(path)
    member.type, member.linkname = tarfile.SYMTYPE if target else tarfile.REGTYPE, target
    with tarfile.open(tmp_path / "hw.tar.gz", "w:gz") as archive:
        archive.addfile(member)
    with pytest.raises(Refused, match="leads out"):
        collect(tmp_path / "hw.tar.gz")


def test_a_file_that_is_checked_in_place_finds_its_folder(check, course, tmp_path, write_files):
    reads = "ONE = int(open('../data/k.txt').read()) * int(open('k' + '1').read())\n"
    write_files(tmp_path, {"hw/a.py": RIGHT.replace("from util import ONE\n", reads), "hw/k1": "1", "data/k.txt": "1"})
    assert check("hw/a.py", "--course", course, "--only", "scores").returncode == 0


def test_a_named_file_brings_the_neighbours_that_it_names(tmp_path, write_files):
    files = {
        "a.py": RIGHT + "open('d.csv')\nfrom reference.x import y",
        "util.py": "import deep",
        "deep.py": "",
        "d.csv": "",
    }
    write_files(tmp_path, files | {"other.py": "", "reference/x.py": ""})
    upload = collect(tmp_path / "a.py", [tmp_path / "reference"], with_neighbours=True)
    assert upload.files.keys() == files.keys()
    assert collect(tmp_path / "a.py").files.keys() == {"a.py"}


def test_a_notebook_of_thirty_megabytes_is_ordinary(check, course, tmp_path):
    cell = {
        "cell_type": "code",
        "source": RIGHT.replace("from util import ONE", "ONE = 1"),
        "outputs": ["A" * 30_000_000],
    }
    (tmp_path / "hw.ipynb").write_text(json.dumps({"cells": [cell]}))
    assert check("hw.ipynb", "--course", course, "--only", "scores").returncode == 0


@pytest.mark.parametrize(
    "files, words",
    [
        ({"../a.py": ""}, "leads out"),
        ({"/etc/a.py": ""}, "leads out"),
        ({"C:\\a.py": ""}, "leads out"),
        ({link("a.py"): "../../secret"}, "link a.py, which leads out"),
        ({link("a.py"): "/secret"}, "link a.py, which leads out"),
        ({f"{n}.txt": "" for n in range(limits.MAX_FILES + 1)}, "more than 5,000 files"),
        ({"d/" * 25 + "a.py": ""}, "nested more than 20"),
        ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.py": ""})})})}, "zips nested"),
    ],
)
def test_archives_past_a_limit_are_refused(tmp_path, files, words):
    (tmp_path / "hw.zip").write_bytes(zipped(files))
    with pytest.raises(Refused, match=words):
        collect(tmp_path / "hw.zip")


def test_a_zip_bomb_is_refused_with_a_result(check, course, tmp_path):
    (tmp_path / "hw.zip").write_bytes(zipped({"a.py": bytes(limits.MAX_FILE_BYTES + 1)}))
    run = check("hw.zip", "--course", course, "-a", "arrays")
    assert (run.returncode, run.result["score"]) == (2, 0)
    assert "limit of 100 MB" in run.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs a privilege.")
def test_a_link_out_of_a_folder_is_not_followed(tmp_path, write_files):
    write_files(tmp_path, {"secret.py": RIGHT, "hw/own.py": ""})
    (tmp_path / "hw/a.py").symlink_to(tmp_path / "secret.py")
    (tmp_path / "hw/up").symlink_to(tmp_path)
    upload = collect(tmp_path / "hw")
    assert upload.files.keys() == {"own.py"} and len(upload.notes) == 2
