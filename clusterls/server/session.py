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
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, TypeVar, TypeVarTuple

from lsprotocol import types
from msgspec import Struct, to_builtins
from pygls.lsp.server import LanguageServer

from clusterls.server.diagnostics import Publisher
from clusterls.server.options import Options
from clusterls.server.overview import Overview, Scope
from clusterls.server.places import Buffer, Places
from clusterls.server.progress import work_progress
from clusterls.server.projects import Projects
from clusterls.workspace.live import LiveProject

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
State = Literal["indexing", "ready", "error"]

_POLL_SECONDS = 1.0
_POLL_SHARE = 0.02
"""Not every client watches files, so the disk is polled, for at most this share of the time."""
_LONGEST_POLL_SECONDS = 10.0
_TYPING_PAUSE_SECONDS = 0.25
"""How long after an edit the rest of the project is judged again."""
_PUBLISH_SECONDS = 1.0
"""How often findings are sent while a large project is being judged."""


class Status(Struct, frozen=True):
    state: State
    classes: int = 0
    warnings: int = 0
    infos: int = 0
    message: str | None = None
    revision: int = 0
    """Changes whenever the rows of the view may have."""


class Session:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.options = Options()
        self.places = Places()
        self.projects = Projects()
        self.publisher = Publisher(self.places)
        self._thread = ThreadPoolExecutor(1, "analysis")
        self._advice_thread = ThreadPoolExecutor(1, "advice")
        self._wake = asyncio.Event()
        self._last_keystroke = 0.0
        self._survey_at = 0.0
        self._touched: set[Path] = set()
        self._overviews: dict[Path, Overview] = {}
        self._revision = 0
        self._applied: dict[Path, dict[str, Buffer]] = {}
        self._told: set[str] = set()
        self._status: Status | None = None

    def set_buffer(self, file: Path, buffer: Buffer | None, *, typed: bool = False) -> None:
        if buffer is None:
            self.places.buffers.pop(file, None)
        else:
            self.places.buffers[file] = buffer
        if typed:
            self._last_keystroke = time.monotonic()
            if self._survey_at:  # A poll can wait for a pause, unless a change on disk is known.
                self._survey_at = max(self._survey_at, self._last_keystroke + _POLL_SECONDS)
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

    async def in_thread(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def advise(self, work: Callable[[], Result]) -> Result:
        """Conventions can take seconds to learn, so they have a thread of their own. Requests take turns."""
        return await asyncio.get_running_loop().run_in_executor(self._advice_thread, work)

    async def run(self) -> None:
        self._announce(Status("indexing"))
        while True:
            self._wake.clear()
            try:
                await self._catch_up()
            except Exception as error:
                logging.getLogger(__name__).exception("analysis failed")
                self._tell({f"analysis failed, and will be retried: {error}"})
                self._announce(Status("error", message=str(error)))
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
        projects = self.projects.by_root
        for root, project in projects.items():
            buffers = self.projects.buffers_of(project, self.places.buffers)
            if root in self._touched or buffers != self._applied.get(root):
                self._touched.discard(root)
                await self.in_thread(project.apply, {path: buffer.text for path, buffer in buffers.items()})
                self._applied[root] = buffers
                await self._publish(project)
        for project in projects.values():
            while not project.open_files_are_judged and not self._wake.is_set():
                await self.in_thread(project.judge_more)
                await self._publish(project)
        await self._sleep_until(self._last_keystroke + _TYPING_PAUSE_SECONDS)
        for project in projects.values():
            while not project.is_judged and not self._wake.is_set() and time.monotonic() < self._survey_at:
                await self._judge_for_a_while(project)
                await self._publish(project)
                await self._send_status()
        if not self._wake.is_set():
            await self._send_status()

    async def _judge_for_a_while(self, project: LiveProject) -> None:
        until = time.monotonic() + _PUBLISH_SECONDS
        while not project.is_judged and not self._wake.is_set() and time.monotonic() < until:
            await self.in_thread(project.judge_more)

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
        if self.projects.by_root.keys() - self._applied.keys():
            gc.freeze()  # A full collection over a new project's index would stall requests.
        pause = 0 if changed else min((time.monotonic() - started) / _POLL_SHARE, _LONGEST_POLL_SECONDS)
        self._survey_at = min(self._survey_at, time.monotonic() + max(pause, _POLL_SECONDS))
        for root in self.publisher.shown.keys() - self.projects.by_root.keys():
            self._applied.pop(root, None)
            self._overviews.pop(root, None)
            self._revision += 1
            self._send(self.publisher.withdraw(root))
        self._tell(set(self.projects.problems))

    async def _publish(self, project: LiveProject) -> None:
        buffers, in_view = self._applied[project.workspace.root], self.scope_of(project).holds
        findings = {}
        for path in project.findings.keys() | buffers.keys():
            shows_hints = self.options.hints and path in buffers
            shown = [
                each for each in project.findings.get(path, ()) if shows_hints or each.severity != "hint"
            ]
            if path in buffers or (shown and in_view(path)):
                findings[path] = shown
        self._send(await self.in_thread(self.publisher.update, project, findings, buffers))

    def scope_of(self, project: LiveProject) -> Scope:
        return Scope.of(project.workspace.root, self.places.folders)

    def overview(self, project: LiveProject) -> Overview:
        """The same object for as long as the project's names, its settings and the editor's folders last."""
        root, corpus, settings = project.workspace.root, project.names_corpus, project.workspace.settings
        known, scope = self._overviews.get(root), self.scope_of(project)
        if not known or (known.corpus, known.settings, known.scope) != (corpus, settings, scope):
            self._overviews[root] = Overview(root, corpus, settings, scope)
            self._revision += 1
        return self._overviews[root]

    def _send(self, messages: list[types.PublishDiagnosticsParams]) -> None:
        for message in messages:
            self.server.text_document_publish_diagnostics(message)

    def _tell(self, problems: set[str]) -> None:
        for problem in sorted(problems - self._told):
            self.server.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"clusterls: {problem}")
            )
        self._told = problems

    async def _send_status(self) -> None:
        if not self.options.status:
            return
        projects = list(self.projects.by_root.values())
        overviews = [self.overview(project) for project in projects]
        severities = Counter(
            each.severity
            for project, overview in zip(projects, overviews, strict=True)
            for path, findings in project.findings.items()
            if overview.scope.holds(path)
            for each in findings
        )
        # Judging again after an edit is not announced, or the status would flicker.
        was_ready = self._status and self._status.state == "ready"
        is_starting = not was_ready and not all(each.is_judged for each in projects)
        problem = "; ".join(self.projects.problems) or None
        classes = await self.in_thread(lambda: sum(overview.class_count for overview in overviews))
        state: State = "error" if problem else "indexing" if is_starting else "ready"
        self._announce(
            Status(state, classes, severities["warning"], severities["info"], problem, self._revision)
        )

    def _announce(self, status: Status) -> None:
        if self.options.status and status != self._status:
            self.server.protocol.notify("clusterls/status", to_builtins(status))
        self._status = status
