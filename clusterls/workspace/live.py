"""A project as an editor sees it: the disk, overlaid with unsaved buffers, and findings that follow both."""

import time
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

from msgspec import structs

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.model import Declaration, FileSummary, Finding
from clusterls.scan.languages import language_of
from clusterls.scan.source import has_syntax_errors, scan_bytes
from clusterls.text import split_lines
from clusterls.workspace.displacement import displaced, displacements
from clusterls.workspace.judging import findings_on
from clusterls.workspace.stamps import stamps_of
from clusterls.workspace.workspace import Workspace
from clusterls_engine.progress import Progress

_STEP_SECONDS = 0.03
"""The longest that an edit should wait for the judging of other files."""


class LiveProject:
    """An edit is answered by judging only the classes that it changed. All others are judged afterwards,
    in short steps, and keep their findings until then.

    One thread calls the methods, one at a time. Others may read the attributes.
    """

    def __init__(
        self, root: Path, settings: Settings, progress: Progress, *, lone_files: bool = False
    ) -> None:
        """With `lone_files`, the project is just the open files, and nothing below `root` is read."""
        self.lone_files = lone_files
        scope = structs.replace(settings, exclude=("*",)) if lone_files else settings
        self.workspace = Workspace(root, settings=scope, use_cache=not lone_files, progress=progress)
        self.texts: dict[str, str] = {}
        """The open buffers that belong to the project."""
        self.summaries = dict(self.workspace.snapshot.summaries)
        self.corpus = Corpus(self.summaries)
        self.names_corpus = self.corpus
        """The corpus as of the last edit that did more than move classes, so its lines may be out of date.
        Conventions are worked out from this one, and so outlast edits to the classes' bodies."""
        self.findings: dict[str, list[Finding]] = {}
        """By file. Hints are sought only in open files."""
        self._pending = dict.fromkeys(self.summaries)
        """The files whose findings may be out of date, in the order in which they will be judged."""
        self._files_per_step = 1
        self._readers: dict[str, set[str]] = {}
        """For each file whose text was evidence, the files that were being judged."""
        self._evidence_stamps: dict[str, int] = {}
        """Of those among them that are not source, such as manifests."""
        self._unapplied: set[str] = set()
        self._saved: dict[str, str] = {}
        """What each open buffer held when it last matched the disk."""

    @property
    def is_judged(self) -> bool:
        return not self._pending

    def refresh(self, settings: Settings, progress: Progress) -> bool:
        """Look at the disk, and say whether anything has changed."""
        workspace = self.workspace
        if self.lone_files:
            return False
        before, rules = workspace.snapshot, (workspace.settings, workspace.baseline)
        if settings != workspace.settings:
            workspace.settings = settings
            self._unapplied.update(self.summaries)
        workspace.refresh(progress)
        if has_new_rules := (workspace.settings, workspace.baseline) != rules:
            self._doubt_everything()
        if workspace.snapshot.stamps is not before.stamps:
            self._unapplied |= {path for path, _ in workspace.snapshot.stamps.items() ^ before.stamps.items()}
            self._unapplied |= {path for path, stamp in workspace.snapshot.stamps.items() if not stamp}
        paths = list(self._evidence_stamps)
        stamps = stamps_of(str(workspace.root), paths)
        self._doubt_readers_of(path for path, _ in stamps.items() - self._evidence_stamps.items())
        self._evidence_stamps = stamps
        return has_new_rules or bool(self._unapplied) or workspace.snapshot.listing is not before.listing

    def apply(self, buffers: Mapping[str, str]) -> None:
        """Follow the disk as last seen and these open buffers, and judge what is new in the buffers."""
        before = self.texts
        self.texts = {path: text for path, text in buffers.items() if self._includes(path, text)}
        edited = {path for path, _ in self.texts.items() ^ before.items()} | self._unapplied
        opened = self.texts.keys() - before.keys()
        saved = {path for path in edited & self.texts.keys() if self.texts[path] == self.workspace.read(path)}
        self._saved = {path: text for path, text in self._saved.items() if path in buffers}
        self._saved |= {path: self.texts[path] for path in saved if self.texts[path]}
        only_opened = (opened & saved) - self._unapplied
        self._unapplied = set()

        summaries = {path: self._summary(path) for path in edited}
        old_corpus = self.corpus
        has_new_names = self._replace(
            {path: summary for path, summary in summaries.items() if summary != self.summaries.get(path)}
        )
        old, new = (
            [found for path in edited for found in corpus.declarations_in(path)]
            for corpus in (old_corpus, self.corpus)
        )
        moved = displacements(old, new)
        self._carry_findings(edited, moved)
        if has_new_names:
            self.names_corpus = self.corpus
            self._doubt_everything()
        self._doubt_readers_of(edited - only_opened)

        changed = {found for found in new if found.path in self.texts}.difference(moved.values())
        # A rename also changes the classes nested in it or derived from it. Those can wait a step.
        old_names = {(found.path, found.name) for found in old}
        renamed = {found for found in changed if (found.path, found.name) not in old_names}
        asked = (renamed or changed).union(found for found in new if found.path in opened)
        kept = [each for path in self.texts for each in self.findings.pop(path, ())]
        findings = [each for each in kept if each.declaration not in asked]
        self.findings |= _by_path(findings + self._findings_on(sorted(asked), is_open=True))

    def judge_more(self) -> None:
        """Judge the open files if any is out of date, or else as many others as fit into a short step."""
        started = time.monotonic()
        open_paths = [path for path in self.texts if path in self._pending]
        paths = open_paths[:1] or list(islice(self._pending, self._files_per_step))
        declarations = [found for path in paths for found in self.corpus.declarations_in(path)]
        findings = self._findings_on(declarations, is_open=bool(open_paths))
        for path in paths:
            del self._pending[path]
            self.findings.pop(path, None)
        self.findings |= _by_path(findings)
        is_quick = time.monotonic() - started < _STEP_SECONDS
        self._files_per_step = len(paths) + 1 + len(paths) // 4 if is_quick else max(len(paths) // 2, 1)

    @property
    def open_files_are_judged(self) -> bool:
        return not any(path in self._pending for path in self.texts)

    def _replace(self, summaries: Mapping[str, FileSummary | None]) -> bool:
        """Put these files into the corpus, and say whether that did more than move classes."""
        old = [found for path in summaries for found in self.summaries.get(path, FileSummary()).declarations]
        new = [found for summary in summaries.values() if summary for found in summary.declarations]
        for path, summary in summaries.items():
            if summary is None:
                del self.summaries[path]
            else:
                self.summaries[path] = summary
        if summaries:
            self.corpus = self.corpus.updated(summaries)
        return not len(old) == len(new) == len(displacements(old, new))

    def _carry_findings(self, edited: set[str], moved: dict[Declaration, Declaration]) -> None:
        """Findings follow their classes, and go with those that were changed or removed."""
        self.findings = _by_path(
            displaced(each, moved)
            for path, findings in self.findings.items()
            for each in findings
            if path not in edited or each.declaration in moved
        )

    def _doubt_everything(self) -> None:
        """Any name can bear on any other. Files with findings go first, then those that waited longest."""
        self._pending = dict.fromkeys([*self.findings, *self._pending, *self.summaries])

    def _doubt_readers_of(self, paths: Iterable[str]) -> None:
        self._pending |= {reader: None for path in paths for reader in self._readers.pop(path, ())}

    def _findings_on(self, declarations: list[Declaration], *, is_open: bool) -> list[Finding]:
        """Without those that the baseline holds."""
        settings, judged = self.workspace.settings, {found.path for found in declarations}

        def consult(path: str) -> str:
            self._readers.setdefault(path, set()).update(judged)
            if path not in self.summaries and path not in self._evidence_stamps:
                self._evidence_stamps |= stamps_of(str(self.workspace.root), [path])
            return self.read(path)

        def on_names(names: Iterable[str]) -> list[Finding]:
            named = [found for name in names for found in self.corpus.named(name)]
            return findings_on(named, self.corpus, settings, consult)

        if not declarations:
            return []
        findings = findings_on(declarations, self.corpus, settings, consult, hints=is_open and settings.hints)
        return self.workspace.baseline.unrecorded(findings, on_names)

    def read(self, path: str) -> str:
        text = self.texts.get(path)
        return self.workspace.read(path) if text is None else text

    def _includes(self, path: str, text: str) -> bool:
        snapshot = self.workspace.snapshot
        if path in snapshot.summaries or not language_of(path):
            return path in snapshot.summaries
        # Editors keep a deleted file open. It counts as a new file only if it has changes to save.
        is_unsaved = not (self.workspace.root / path).exists() and text != self._saved.get(path)
        return self.lone_files or (is_unsaved and snapshot.listing.would_list(path, self.workspace.settings))

    def _summary(self, path: str) -> FileSummary | None:
        if path not in self.texts:
            return self.workspace.snapshot.summaries.get(path)
        text = self.texts[path]
        source = text.encode(errors="replace")
        summary = scan_bytes(path, source, skip_generated=self.workspace.settings.default_excludes)
        hidden = _hidden_by_typing(self.summaries.get(path), summary, text)
        if hidden and text != self.workspace.read(path) and has_syntax_errors(path, source):
            return FileSummary(tuple(sorted([*summary.declarations, *hidden])))
        # The corpus keeps what it has worked out about the very same objects.
        known = {found: found for found in self.summaries.get(path, summary).declarations}
        return structs.replace(summary, declarations=tuple([known.get(d, d) for d in summary.declarations]))


@lru_cache(maxsize=2)
def declarations_in(path: str, text: str) -> tuple[Declaration, ...]:
    """For a buffer that is ahead of the corpus."""
    return scan_bytes(path, text.encode(errors="replace"), skip_generated=False).declarations


def _hidden_by_typing(old: FileSummary | None, new: FileSummary, text: str) -> list[Declaration]:
    """Declarations that the scan has lost though they are still written, as after an unclosed string."""
    names = {found.name for found in new.declarations}
    lost = [
        found for found in (old.declarations if old and not new.skipped else ()) if found.name not in names
    ]
    lines = split_lines(text) if lost else []
    hidden = []
    for found in lost:
        start, end = found.column - 1, found.column - 1 + len(found.name)
        rows = [
            row
            for row, line in enumerate(lines, 1)
            if line.startswith(found.name, start) and line[:start].endswith(f"{found.kind} ")
            if not line[: end + 1][start:].isidentifier() or len(line) == end
            if not line.lstrip().startswith(("#", "//"))
        ]
        hidden += (
            [structs.replace(found, line=min(rows, key=lambda row: abs(row - found.line)))] if rows else []
        )
    return hidden


def _by_path(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    by_path: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda each: each.declaration):
        by_path.setdefault(finding.declaration.path, []).append(finding)
    return by_path
