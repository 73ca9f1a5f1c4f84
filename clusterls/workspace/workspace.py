"""A project on disk: its declarations and findings, through the cache."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from clusterls.config import Settings, load_settings
from clusterls.errors import UserError
from clusterls.model import Changes, Declaration, Finding, Skipped, without_repeated_parts
from clusterls.rules import RULE_NAMES
from clusterls.text import read_text
from clusterls.workspace.baseline import load_baseline
from clusterls.workspace.project import group_by_root
from clusterls.workspace.snapshot import refreshed
from clusterls_engine.progress import Progress, no_progress

if TYPE_CHECKING:
    from clusterls.corpus import Corpus


class Workspace:
    """The project at `root`, scanned. `focus` holds the relative paths that the user asked about."""

    def __init__(
        self,
        root: Path,
        focus: Iterable[str] = ("",),
        *,
        settings: Settings | None = None,
        use_cache: bool = True,
        progress: Progress = no_progress,
    ) -> None:
        self.root = root
        self.settings = settings or load_settings(root, RULE_NAMES)
        self._use_cache = use_cache
        self._corpus: Corpus | None = None
        self.baseline = load_baseline(root)
        self.snapshot = refreshed(root, self.settings, None, progress, use_cache=use_cache)
        self.focus = self.snapshot.listing.as_listed(root, list(focus))
        folders = self.focus.difference(self.snapshot.stamps)
        self.focus_prefixes = tuple(f"{folder}/".lstrip("/") for folder in folders)
        """How the paths below the folders in focus start."""

    @classmethod
    def at(cls, path: str | Path, *, use_cache: bool = True, progress: Progress = no_progress) -> "Workspace":
        """The project that `path` belongs to, with `path` in focus."""
        ((root, focus),) = group_by_root([path]).items()
        return cls(root, focus, use_cache=use_cache, progress=progress)

    def refresh(self, progress: Progress = no_progress) -> None:
        self.baseline = load_baseline(self.root)
        snapshot = refreshed(self.root, self.settings, self.snapshot, progress, use_cache=self._use_cache)
        if snapshot is not self.snapshot:
            self.snapshot, self._corpus = snapshot, None

    def in_focus(self, path: str) -> bool:
        return path in self.focus or path.startswith(self.focus_prefixes)

    def declarations(self) -> list[Declaration]:
        """The whole project's, by path and line."""
        summaries = self.snapshot.summaries.decoded().values()
        return without_repeated_parts([found for summary in summaries for found in summary.declarations])

    def declarations_in_focus(self) -> list[Declaration]:
        return [found for found in self.declarations() if self.in_focus(found.path)]

    def count_in_focus(self) -> int:
        summaries = self.snapshot.summaries
        paths = filter(self.in_focus, summaries) if self.focus_prefixes else self.focus
        return len(
            without_repeated_parts([found for path in paths for found in summaries[path].declarations])
        )

    def skipped(self) -> list[Skipped]:
        summaries = self.snapshot.summaries.decoded().items()
        unread = [Skipped(path, summary.skipped) for path, summary in summaries if summary.skipped]
        return sorted(self.snapshot.listing.skipped() + unread)

    def corpus(self) -> "Corpus":
        from clusterls.corpus import Corpus

        if self._corpus is None:
            self._corpus = Corpus(self.snapshot.summaries.decoded())
        return self._corpus

    def findings(
        self, *, hints: bool = False, changes: Changes | None = None, use_baseline: bool = True
    ) -> list[Finding]:
        """On the classes in focus, by path and line."""
        wanted = [found for found in self.corpus().declarations if self.in_focus(found.path)]
        findings = self._judge(wanted, hints=hints, changes=changes)
        return self.unrecorded(findings) if use_baseline else findings

    def unrecorded(self, findings: list[Finding]) -> list[Finding]:
        """Those that the baseline does not hold."""
        if self.baseline.problem:
            raise UserError(self.baseline.problem)
        return self.baseline.unrecorded(
            findings,
            lambda names: self._judge([found for found in self.corpus().declarations if found.name in names]),
        )

    def _judge(
        self, wanted: list[Declaration], *, hints: bool = False, changes: Changes | None = None
    ) -> list[Finding]:
        from clusterls.workspace.judging import findings_on

        return findings_on(wanted, self.corpus(), self.settings, self.read, hints=hints, changes=changes)

    def read(self, path: str) -> str:
        """A file's text; empty if there is no such file, or it holds none."""
        try:
            return read_text(self.root / path) if (self.root / path).is_file() else ""
        except (OSError, UserError):
            return ""


def open_workspaces(paths: Iterable[str], *, use_cache: bool, progress: Progress) -> Iterator[Workspace]:
    """The projects that `paths` touch, and those nested below them."""
    pending = group_by_root(paths)
    while pending:
        root = min(pending)
        workspace = Workspace(root, pending.pop(root), use_cache=use_cache, progress=progress)
        for nested in filter(workspace.in_focus, workspace.snapshot.listing.nested_roots()):
            pending[root / nested] = [""]
        yield workspace
