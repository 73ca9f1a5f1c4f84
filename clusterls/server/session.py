"""The loop that keeps diagnostics current.

Handlers only note what happened and wake the loop. Analysis runs in one background thread, a step at a
time, so requests are answered meanwhile and open files always go first.
"""

import asyncio
import contextlib
import gc
import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from clusterls.model import Finding, without_repeated_parts
from clusterls.server.diagnostics import Publisher
from clusterls.server.options import Options
from clusterls.server.places import Buffer, Places
from clusterls.server.progress import work_progress
from clusterls.server.projects import Projects
from clusterls.workspace.live import LiveProject

Result = TypeVar("Result")

_POLL_SECONDS = 1.0
_POLL_SHARE = 0.02
"""Not every client watches files, so the disk is polled, for at most this share of the time."""
_LONGEST_POLL_SECONDS = 10.0
_TYPING_PAUSE_SECONDS = 0.25
"""How long after an edit the rest of the project is judged again."""


class Session:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.options = Options()
        self.places = Places()
        self.projects = Projects()
        self.publisher = Publisher(self.places)
        self._thread = ThreadPoolExecutor(1, "analysis")
        self._wake = asyncio.Event()
        self._last_keystroke = 0.0
        self._survey_at = 0.0
        self._touched: set[Path] = set()
        self._open_findings: dict[Path, dict[str, list[Finding]]] = {}
        self._applied: dict[Path, dict[str, Buffer]] = {}
        self._told: set[str] = set()
        self._status: dict[str, object] = {}

    def set_buffer(self, file: Path, buffer: Buffer | None, *, typed: bool = False) -> None:
        if buffer is None:
            self.places.buffers.pop(file, None)
        else:
            self.places.buffers[file] = buffer
        if typed:
            self._last_keystroke = time.monotonic()
        owner = self.projects.owner(file)
        if not typed and (not owner or buffer is None or owner[1] not in owner[0].summaries):
            self._survey_at = 0
        self._wake.set()

    def disk_changed(self) -> None:
        self._survey_at = 0
        self._wake.set()

    def set_options(self, options: Options) -> None:
        self.options = options
        self._touched.update(self.projects.by_root)
        self._wake.set()

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def run(self) -> None:
        self._send_status("indexing")
        while True:
            self._wake.clear()
            try:
                await self._catch_up()
            except Exception as error:
                logging.getLogger(__name__).exception("analysis failed")
                self._tell({f"analysis failed, and will be retried: {error}"})
                self._send_status("error", message=str(error))
                self.projects.by_root, self._survey_at = {}, time.monotonic() + _LONGEST_POLL_SECONDS
            await self._sleep_until(self._survey_at)
            while (quiet := self._last_keystroke + self.options.debounce / 1000 - time.monotonic()) > 0:
                await asyncio.sleep(quiet)

    async def _sleep_until(self, moment: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._wake.wait(), max(moment - time.monotonic(), 0))

    async def _catch_up(self) -> None:
        if time.monotonic() >= self._survey_at:
            await self._survey()
        for root, project in self.projects.by_root.items():
            buffers = self.projects.buffers_of(project, self.places.buffers)
            if root in self._touched or buffers != self._applied.get(root):
                self._touched.discard(root)
                await self._follow_buffers(project, buffers)
        for project in self.projects.by_root.values():
            if not project.is_judged:
                await self._sleep_until(self._last_keystroke + _TYPING_PAUSE_SECONDS)
                if not await self._until_woken(project.judge_all()):
                    return
                await self._publish(project)
        self._send_status("error" if self.projects.problems else "ready")

    async def _survey(self) -> None:
        self._survey_at = float("inf")
        folders, files = list(self.places.folders), list(self.places.buffers)
        started = time.monotonic()
        async with work_progress(self.server, "Indexing class names") as report:

            def progress(stage: str, done: int, total: int) -> None:
                if not done or total > 200:  # Not for every save.
                    report(stage, done, total)

            changed = await self.in_thread(lambda: self.projects.survey(folders, files, progress))
        self._touched |= changed
        pause = 0 if changed else min((time.monotonic() - started) / _POLL_SHARE, _LONGEST_POLL_SECONDS)
        self._survey_at = min(self._survey_at, time.monotonic() + max(pause, _POLL_SECONDS))
        for root in self.publisher.shown.keys() - self.projects.by_root.keys():
            self._applied.pop(root, None)
            self._open_findings.pop(root, None)
            self._send(self.publisher.withdraw(root))
        self._tell(set(self.projects.problems.values()))

    async def _follow_buffers(self, project: LiveProject, buffers: dict[str, Buffer]) -> None:
        root, is_new = project.workspace.root, project.corpus is None
        if is_new and project.is_judged and root not in self._applied:
            # Findings from the cache can be shown before there is an index, except where a buffer may differ.
            cached = {path: found for path, found in self._in_view(project).items() if path not in buffers}
            self._send(await self.in_thread(lambda: self.publisher.update(project, cached, {})))

        def follow() -> dict[str, list[Finding]]:
            project.apply({path: buffer.text for path, buffer in buffers.items()})
            return project.judge_open_files(hints=self.options.hints)

        self._open_findings[root] = await self.in_thread(follow)
        self._applied[root] = buffers
        await self._publish(project)
        if is_new:
            gc.freeze()  # A full collection over the index would stall requests.

    async def _until_woken(self, steps: Iterator[None]) -> bool:
        """Whether the steps all ran before something new came in."""
        while not self._wake.is_set():
            if await self.in_thread(lambda: next(steps, True)):
                return True
        return False

    async def _publish(self, project: LiveProject) -> None:
        root = project.workspace.root
        buffers = self._applied[root]
        # Closed files keep what they show until the whole project has been judged again.
        shown = self.publisher.shown.get(root, {})
        kept = {
            path: each.findings
            for path, each in shown.items()
            if path in project.summaries and each.version is None
        }
        findings = dict(self._in_view(project) if project.is_judged else kept)
        findings.update((path, self._open_findings[root].get(path, [])) for path in buffers)
        self._send(await self.in_thread(lambda: self.publisher.update(project, findings, buffers)))

    def path_in_view(self, project: LiveProject) -> Callable[[str], bool]:
        """A project may reach beyond the editor's folders; what lies out there is not shown or counted."""
        root, folders = project.workspace.root, list(self.places.folders)
        if any(root.is_relative_to(folder) for folder in folders):
            return lambda path: True
        inside = tuple(f"{f.relative_to(root).as_posix()}/" for f in folders if f.is_relative_to(root))
        return lambda path: path.startswith(inside)

    def _in_view(self, project: LiveProject) -> dict[str, list[Finding]]:
        in_view = self.path_in_view(project)
        return {path: found for path, found in project.findings.items() if in_view(path)}

    def _count_classes(self, project: LiveProject) -> int:
        in_view = self.path_in_view(project)
        summaries = (summary for path, summary in project.summaries.items() if in_view(path))
        return len(without_repeated_parts(found for summary in summaries for found in summary.declarations))

    def _send(self, messages: list[types.PublishDiagnosticsParams]) -> None:
        for message in messages:
            self.server.text_document_publish_diagnostics(message)

    def _tell(self, problems: set[str]) -> None:
        for problem in sorted(problems - self._told):
            self.server.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"clusterls: {problem}")
            )
        self._told = problems

    def _send_status(self, state: str, message: str | None = None) -> None:
        if not self.options.status:
            return
        projects = self.projects.by_root.values()
        severities = Counter(
            each.severity
            for project in projects
            for found in self._in_view(project).values()
            for each in found
        )
        status: dict[str, object] = {
            "state": state,
            "classes": sum(map(self._count_classes, projects)),
            "warnings": severities["warning"],
            "infos": severities["info"],
            "message": message or "; ".join(self.projects.problems.values()) or None,
        }
        if status != self._status:
            self._status = status
            self.server.protocol.notify("clusterls/status", status)
