"""The root command, and how every command ends."""

import gc
import importlib
import io
import os
import signal
import sys
from pathlib import Path
from typing import Any

import click

from checker.cli.course_option import CourseOption
from checker.model.errors import CheckError

# By the module that defines each, in the order of the help.
COMMANDS = {
    "start": "learn",
    "task": "learn",
    "watch": "checking",
    "stage": "checking",
    "all": "checking",
    "debug": "checking",
    "hint": "learn",
    "list": "learn",
    "solution": "learn",
    "author": "author",
    "grade": "grade",
    "completion": "learn",
}

INTERRUPTED = 130
PIPE_CLOSED = 141

EXAMPLES = """\b
Examples:
  check start my-work        make a workspace in ./my-work
  check                      where am I, and what next?
  check watch                check on each save
  check stage 2 hw.ipynb     check one stage of any file
  check all --format html --output report.html
  check grade class.zip --out grades
"""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"checker.cli.{COMMANDS[cmd_name]}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # As after `| head`. click would exit with 1, which says that the submission failed.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED


@click.group(
    cls=Commands,
    invoke_without_command=True,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--course",
    type=click.Path(file_okay=False, exists=True, path_type=Path),
    metavar="DIR",
    help="The course to use. By default, this folder's, else the shipped one.",
)
@click.version_option(package_name="stagecheck", message="stagecheck %(version)s")
@click.pass_context
def check(context: click.Context, course: Path | None) -> None:
    """Work through a programming course stage by stage, write one, or grade a class."""
    context.obj = CourseOption(course)
    if not context.invoked_subcommand:
        from checker.cli.learn import status

        status(context.obj)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # So that workers and folders are cleared away, as after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    code = _exit_code()
    gc.freeze()  # or Python ends by collecting all the modules, which is a twentieth of a check
    sys.exit(code)


def _exit_code() -> int:
    try:
        code = check.main(
            prog_name="check", standalone_mode=False, color=False if os.environ.get("NO_COLOR") else None
        )
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return INTERRUPTED
    except CheckError as error:
        _complain(str(error))
        return error.exit_code
    except Exception as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # Ctrl-C inside `Event.wait` can upset its lock
            return INTERRUPTED
        if os.environ.get("STAGECHECK_DEBUG"):
            raise
        _complain(
            f"The checker failed, through no fault of the submission: {type(error).__name__}: {error}\n"
            "To see where, set STAGECHECK_DEBUG=1 and run the command again."
        )
        return CheckError.exit_code
    return code if isinstance(code, int) else 0


def _complain(message: str) -> None:
    from checker.render.text import harmless

    click.echo(harmless(message), err=True)
