"""The entry point. It imports almost nothing until the fork server has been started."""

import gc
import os
import sys
from contextlib import suppress

from propgrade.commands.output import prepare_streams
from propgrade.languages.python import RUNTIME
from propgrade.sandbox import launch

COMMANDS = {
    "check": "grade one submission (the default command)",
    "list": "list the assignments and their exercises",
    "start": "write a starter file",
    "verify": "show whether a course's graders can be trusted",
    "bank": "draw or update the marking bank",
    "batch": "grade a class",
    "handout": "build the folder that students get",
    "gradescope": "build the zip for Gradescope",
    "new": "create a small working course",
    "import": "turn an Otter or nbgrader notebook into a course",
    "schema": "write the JSON Schemas of the YAML files",
}
OK, POINTS_LOST, WRONG_USE, GRADER_FAULT = range(4)


def _split(arguments: list[str]) -> tuple[str, list[str]]:
    """The command, which may stand after `--course DIR` or be left out, and the other arguments."""
    at = 2 if arguments[:1] == ["--course"] else 1 if arguments and arguments[0].startswith("--course=") else 0
    if arguments[at : at + 1] and arguments[at] in COMMANDS:
        return arguments[at], arguments[:at] + arguments[at + 1 :]
    return "check", arguments


def _overview() -> str:
    rows = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
    advice = "COMMAND --help shows its options, such as --watch and --only for check."
    return f"usage: python grade.py [COMMAND] ...   (or: propgrade [COMMAND] ...)\n\n{rows}\n\n{advice}"


def _start_the_sandbox(arguments: list[str]) -> None:
    """For the language that the file's name suggests. A wrong guess costs only time."""
    if not any(argument.lower().endswith((".r", ".rmd", ".qmd")) for argument in arguments):
        launch.start_early(RUNTIME)
        return
    from propgrade.languages.r.installation import installation
    from propgrade.sandbox.hosts import SandboxFault

    with suppress(SandboxFault):  # Each exercise will say so.
        launch.start_early(installation().runtime)


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"], ["--version"]):
        from propgrade import __version__

        print(f"propgrade {__version__}" if arguments == ["--version"] else _overview())
        return OK
    name, arguments = _split(arguments)
    os.environ.update(launch.ONE_THREAD)  # The judge's arrays are tiny, and starting threads takes time.
    if name == "check":
        _start_the_sandbox(arguments)
    import argparse
    from importlib import import_module
    from pathlib import Path

    from propgrade.errors import UsageError

    try:
        command = import_module(f"propgrade.commands.{name}")
        parser = argparse.ArgumentParser(f"grade.py {name}", description=command.__doc__)
        parser.add_argument(
            "--course", type=Path, metavar="DIR", help="the course's folder (default: the built-in one)"
        )
        command.configure(parser)
        return int(command.run(parser.parse_args(arguments)))
    except UsageError as error:
        return _complain(str(error), WRONG_USE)
    except BrokenPipeError:
        return POINTS_LOST
    except OSError as error:
        return _complain(
            f"{error.filename or 'A file'}: {error.strerror}.", WRONG_USE if error.filename else GRADER_FAULT
        )
    except KeyboardInterrupt:
        return _complain("Interrupted.", 130)
    except Exception:
        import traceback

        return _complain(
            f"{traceback.format_exc()}The grader itself failed. This is not the student's doing.", GRADER_FAULT
        )
    finally:
        launch.discard_early()


def _complain(message: str, status: int) -> int:
    from propgrade.views.terminal import harmless

    print(harmless(message), file=sys.stderr)
    return status


def run() -> None:
    prepare_streams()
    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    status = main(sys.argv[1:])
    if _split(sys.argv[1:])[0] == "check":  # All is closed, and taking the interpreter apart would add a tenth.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
