"""Server commands. Each runs the command line in a child process, which a cancellation kills."""

import asyncio
import contextlib
import json
import os
import sys
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from clusterls import PROGRESS_VARIABLE
from clusterls.server.places import path_of
from clusterls.server.progress import work_progress
from clusterls.server.session import Session
from clusterls_engine.progress import Progress

# The command line's name for each, and its positional arguments.
COMMANDS = {
    "clusterls.showClusters": ("clusters", ("path",)),
    "clusterls.conventions": ("conventions", ("path",)),
    "clusterls.suggest": ("suggest", ("stem",)),
    "clusterls.fix": ("fix", ("path", "paths")),
    "clusterls.report": ("report", ("path",)),
    "clusterls.embed": ("embed", ("path",)),
    "clusterls.hilbert": ("hilbert", ("file",)),
    "clusterls.bcubed": ("bcubed", ("solution", "gold")),
}
RUNNING: set[asyncio.subprocess.Process] = set()


async def execute(
    session: Session, name: str, options: dict[str, Any], token: types.ProgressToken | None
) -> Any:
    command, positionals = COMMANDS[name]
    folder = next(iter(session.places.folders), None)
    if folder is None and "path" in positionals and not options.keys() & {"path", "paths", "names"}:
        raise JsonRpcInvalidParams("there is no workspace folder, so `path` is needed")
    if command == "fix" and options.get("write"):
        _require_saved_files(session)
    async with work_progress(session.server, f"clusterls {command}", token) as progress:
        progress("Starting", 0, 1)
        return await _run([command, *_arguments(options, positionals)], folder, progress)


def _require_saved_files(session: Session) -> None:
    """The child renames on disk, so saving a changed buffer afterwards would bring the old names back."""
    for file, buffer in session.places.buffers.items():
        if (owner := session.projects.owner(file)) and buffer.text != owner[0].workspace.read(owner[1]):
            message = f"nothing was renamed, since {owner[1]} has unsaved changes; save it first"
            raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)


def _arguments(options: dict[str, Any], positionals: tuple[str, ...]) -> list[str]:
    def text(value: object) -> str:
        return str(path_of(value) or value) if isinstance(value, str) else json.dumps(value)

    def listed(value: object) -> list[object]:
        return value if isinstance(value, list) else [value]

    arguments = []
    for key, value in options.items():
        if key not in (*positionals, "format") and value is not None and value is not False:
            name = "".join(f"-{char.lower()}" if char.isupper() else char for char in key).replace("_", "-")
            flag = f"-{name}" if len(name) == 1 else f"--{name}"
            arguments += [flag if each is True else f"{flag}={text(each)}" for each in listed(value)]
    given = [text(each) for key in positionals for each in listed(options.get(key)) if each is not None]
    return [*arguments, "--format=json", *(["--", *given] if given else [])]


async def _run(arguments: list[str], folder: Path | None, progress: Progress) -> Any:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "clusterls", *arguments),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=pipe,
        stderr=pipe,
        cwd=folder,
        env=os.environ | {PROGRESS_VARIABLE: "json"},
        limit=1 << 24,
    )
    assert process.stdout and process.stderr  # noqa: PT018
    RUNNING.add(process)
    output = asyncio.ensure_future(process.stdout.read())
    messages = []
    try:
        async for line in process.stderr:
            if line.startswith(b'{"stage"'):
                progress(*json.loads(line).values())
            elif line.strip():
                messages.append(line.decode(errors="replace").strip())
        result = await output
        status = await process.wait()
    finally:
        RUNNING.discard(process)
        with contextlib.suppress(ProcessLookupError):
            process.kill()
    if status not in (0, 1) or not result.startswith(b"{"):
        message = "\n".join(messages).split("error: ", 1)[-1] or "the command was stopped"
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)
    return json.loads(result)
