"""The entry point: picks a command, imports only that one, and turns failures into exit statuses."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from clusterls import __version__
from clusterls.errors import UserError

# Each is a module of clusterls.commands with `configure(parser)` and `run(args) -> int`.
COMMANDS = {
    "check": "report class names that do not fit the project",
    "conventions": "state how the project names its classes, and where it is split",
    "suggest": "suggest names for a class that is not written yet",
    "fix": "rename classes as `check` suggests",
    "baseline": "record today's findings, so that only later ones are reported",
    "clusters": "list the families, and the clusters of similar names",
    "scan": "list the declarations found and the files skipped",
    "explain": "show the evidence about a class, or what a rule does",
    "rename": "rename a class and the references to it",
    "report": "write the naming map, one HTML page",
    "embed": "embed the project's class names with a pretrained model",
    "hilbert": "cluster vectors along Hilbert curves",
    "bcubed": "compare two clusterings",
    "server": "run the language server on stdio",
}


def main(argv: Sequence[str] | None = None) -> int:
    gc.disable()  # A command makes many objects and almost no cycles. The server turns this back on.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        gc.freeze()  # Spares the interpreter a last collection on the way out.
    except BrokenPipeError:
        _discard_output()
        return 141
    except KeyboardInterrupt:
        return 130
    except UserError as error:
        return _fail(str(error))
    except OSError as error:
        _discard_output()
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _fail("out of memory")
    except Exception:
        sys.excepthook(*sys.exc_info())
        return _fail("this is a fault in clusterls; please report it")  # Not status 1, which means findings.
    return status


def _run(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="clusterls",
        description="Learns how a repository names its classes and says where a name does not fit.",
    )
    parser.add_argument("--version", action="version", version=f"clusterls {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    chosen = {name: COMMANDS[name] for name in argv[:1] if name in COMMANDS}
    for name, summary in (chosen or COMMANDS).items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if chosen:
            module = importlib.import_module(f"clusterls.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return int(args.run(args))


def _fail(message: str) -> int:
    print(f"clusterls: error: {message}", file=sys.stderr)
    return 2


def _discard_output() -> None:
    """Keep the interpreter's last flush from failing on a closed pipe or a full disk."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
