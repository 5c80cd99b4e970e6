import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the whole run, shared between xdist's workers and apart from the user's."""
    base = tmp_path_factory.getbasetemp()
    os.environ["PROPGRADE_CACHE"] = str((base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "cache")


@pytest.fixture(scope="session")
def cli():
    """Runs grade.py as a user would, outside CI unless `env` says otherwise."""

    def run(*arguments, cwd, env=None, script=ROOT / "grade.py", timeout=300, **options):
        inherited = {k: v for k, v in os.environ.items() if k not in ("CI", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY")}
        return subprocess.run(
            [sys.executable, str(script), *map(str, arguments)],
            cwd=cwd,
            env=inherited | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            **options,
        )

    return run


@pytest.fixture(scope="session")
def write_files():
    def write(folder, files):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
            (folder / name).write_bytes(data)
        return folder

    return write


@pytest.fixture
def check(cli, tmp_path):
    """Runs `check` on a path, and gives the process with its JSON result and its outcomes by id."""

    def run(path, *arguments, **options):
        output = tmp_path / "result.json"
        output.unlink(missing_ok=True)
        process = cli("check", path, "--json", output, *arguments, **{"cwd": tmp_path} | options)
        result = json.loads(output.read_bytes()) if output.exists() else None
        outcomes = {outcome["id"]: outcome for outcome in result["exercises"]} if result else {}
        return SimpleNamespace(**vars(process), result=result, outcomes=outcomes)

    return run


@pytest.fixture(scope="session")
def browser():
    import shutil

    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        assert not os.environ.get("CI"), "CI must run the browser tests: install Chromium, or set CHROMIUM."
        pytest.skip("Chromium is not on PATH; set CHROMIUM to its path.")
    from playwright.sync_api import sync_playwright

    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def open_page(browser):
    """Opens a file. The test fails if the page logs an error or requests anything but its beacon."""
    from propgrade.views.live import beacon_path

    problems, contexts = [], []

    def open_file(path, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        own = ("data:", beacon_path(Path(path)).as_uri() + "?")
        page.on("request", lambda r: r.is_navigation_request() or r.url.startswith(own) or problems.append(r.url))
        page.goto(Path(path).as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert not problems
