"""A project as an editor sees it: the disk, overlaid with unsaved buffers, and findings that follow both."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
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
from clusterls.workspace.workspace import Workspace
from clusterls_engine.progress import Progress

_BATCH = 400


class LiveProject:
    """One thread calls the methods, one at a time. Others may read the attributes."""

    def __init__(
        self, root: Path, settings: Settings, progress: Progress, *, lone_files: bool = False
    ) -> None:
        """With `lone_files`, the project is just the open files, and nothing below `root` is read."""
        self.lone_files = lone_files
        scope = structs.replace(settings, exclude=("*",)) if lone_files else settings
        self.workspace = Workspace(root, settings=scope, use_cache=not lone_files, progress=progress)
        self.corpus: Corpus | None = None
        self.texts: dict[str, str] = {}
        """The open buffers that belong to the project."""
        self.summaries = dict(self.workspace.snapshot.summaries)
        self.findings: dict[str, list[Finding]] = {}
        """Without hints. Open files are always current; the rest once `is_judged`."""
        self.is_judged = False
        self._consulted: set[str] = set()
        """The files whose text, beyond their declarations, was evidence."""
        self._unapplied: set[str] = set()

    def refresh(self, settings: Settings, progress: Progress) -> bool:
        """Look at the disk, and say whether `apply` has anything to do."""
        workspace, before = self.workspace, self.workspace.snapshot
        if self.lone_files:
            return False
        if settings != workspace.settings:
            workspace.settings, self.corpus, self.is_judged = settings, None, False
        baseline = workspace.baseline
        workspace.refresh(progress)
        if workspace.baseline != baseline:
            self.corpus, self.is_judged = None, False
        if workspace.snapshot.stamps is not before.stamps:
            self._unapplied |= {path for path, _ in workspace.snapshot.stamps.items() ^ before.stamps.items()}
            self._unapplied |= {path for path, stamp in workspace.snapshot.stamps.items() if not stamp}
        return (
            self.corpus is None or bool(self._unapplied) or workspace.snapshot.listing is not before.listing
        )

    def apply(self, buffers: Mapping[str, str]) -> None:
        """Bring the corpus up to date with the disk as last seen, and with these open buffers."""
        texts = {path: text for path, text in buffers.items() if self._includes(path)}
        edited = {
            path for path in texts.keys() | self.texts.keys() if texts.get(path) != self.texts.get(path)
        }
        before, self.texts = self.texts, texts
        changed = {path: self._summary(path) for path in edited | self._unapplied}
        moved: dict[Declaration, Declaration] = {}
        for path, summary in changed.items():
            in_file = displacements(self.summaries.get(path), summary)
            only_opened = path not in before and path not in self._unapplied and path in texts
            is_evidence = path in self._consulted and not (
                only_opened and texts[path] == self.workspace.read(path)
            )
            self.is_judged &= in_file is not None and not is_evidence
            moved |= in_file or {}
            if summary is None:
                self.summaries.pop(path, None)
            else:
                self.summaries[path] = summary
            if in_file is None:
                self.findings.pop(path, None)
        self._unapplied = set()
        if any(was != now for was, now in moved.items()):
            self.findings = {
                path: [displaced(each, moved) for each in found] for path, found in self.findings.items()
            }
        if self.corpus is None:
            self.corpus = Corpus(self.summaries)
        elif changed := {path: each for path, each in changed.items() if each != self.corpus.files.get(path)}:
            self.corpus = self.corpus.updated(changed)

    def judge_open_files(self, *, hints: bool) -> dict[str, list[Finding]]:
        assert self.corpus
        declarations = [found for path in self.texts for found in self.corpus.declarations_in(path)]
        findings = self._judge(declarations, hints=hints and self.workspace.settings.hints)
        by_path = _by_path(self._unrecorded(findings))
        return {path: by_path.get(path, []) for path in self.texts}

    def judge_all(self) -> Iterator[None]:
        """Judge every file, in steps short enough to give way to an edit."""
        assert self.corpus
        declarations, findings = self.corpus.declarations, []
        for start in range(0, len(declarations), _BATCH):
            findings += self._judge(declarations[start : start + _BATCH])
            yield
        self.findings, self.is_judged = _by_path(self._unrecorded(findings)), True

    def _judge(self, declarations: list[Declaration], *, hints: bool = False) -> list[Finding]:
        def consult(path: str) -> str:
            self._consulted.add(path)
            return self.read(path)

        assert self.corpus
        return findings_on(declarations, self.corpus, self.workspace.settings, consult, hints=hints)

    def _unrecorded(self, findings: list[Finding]) -> list[Finding]:
        corpus = self.corpus
        assert corpus
        return self.workspace.baseline.unrecorded(
            findings, lambda names: self._judge([found for name in names for found in corpus.named(name)])
        )

    def read(self, path: str) -> str:
        text = self.texts.get(path)
        return self.workspace.read(path) if text is None else text

    def _includes(self, path: str) -> bool:
        snapshot = self.workspace.snapshot
        if path in snapshot.summaries or not language_of(path):
            return path in snapshot.summaries
        is_unsaved = not (self.workspace.root / path).exists()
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
        return summary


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
    for finding in findings:
        by_path.setdefault(finding.declaration.path, []).append(finding)
    return by_path
