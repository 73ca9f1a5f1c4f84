"""Pushing findings to the client, and only those that have changed."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from lsprotocol import types
from msgspec import Struct

from clusterls.model import Declaration, Finding
from clusterls.server.places import Buffer, Places
from clusterls.text import split_lines
from clusterls.workspace.live import LiveProject

SOURCE = "clusterls"
_SEVERITIES = {
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
    "hint": types.DiagnosticSeverity.Hint,
}


class Shown(Struct, frozen=True):
    """What the client shows for a file."""

    uri: str
    version: int | None
    findings: list[Finding]
    diagnostics: list[types.Diagnostic]


class Publisher:
    def __init__(self, places: Places) -> None:
        self.shown: dict[Path, dict[str, Shown]] = {}
        """By project and file."""
        self._places = places

    def update(
        self, project: LiveProject, findings: Mapping[str, list[Finding]], buffers: Mapping[str, Buffer]
    ) -> list[types.PublishDiagnosticsParams]:
        """The messages that make the client show `findings`, and nothing else of the project."""
        root = project.workspace.root
        before, after = self.shown.get(root, {}), {}
        locate = self._locator(project)
        messages = []
        for path, found in findings.items():
            buffer, old = buffers.get(path), before.get(path)
            version = buffer.version if buffer else None
            if old and (old.findings, old.version) == (found, version):
                after[path] = old
                continue
            uri = buffer.uri if buffer else self._places.uri_of(root / path)
            after[path] = Shown(uri, version, found, [_diagnostic(finding, locate) for finding in found])
            messages.append(types.PublishDiagnosticsParams(uri, after[path].diagnostics, version))
        self.shown[root] = after
        # Clearing comes first: the client may take two spellings of a URI for one file.
        gone = [old for path, old in before.items() if path not in after or after[path].uri != old.uri]
        return [types.PublishDiagnosticsParams(old.uri, []) for old in gone] + messages

    def withdraw(self, root: Path) -> list[types.PublishDiagnosticsParams]:
        return [types.PublishDiagnosticsParams(old.uri, []) for old in self.shown.pop(root, {}).values()]

    def _locator(self, project: LiveProject) -> Callable[[Declaration], types.Location]:
        @cache
        def file(path: str) -> tuple[str, list[str]]:
            text = project.read(path)
            return self._places.uri_of(project.workspace.root / path), [] if text.isascii() else split_lines(
                text
            )

        def locate(found: Declaration) -> types.Location:
            uri, lines = file(found.path)
            line = lines[found.line - 1] if found.line <= len(lines) else ""
            return types.Location(uri, self._places.range_of(line, found.line, found.column, found.name))

        return locate


def _diagnostic(finding: Finding, locate: Callable[[Declaration], types.Location]) -> types.Diagnostic:
    return types.Diagnostic(
        range=locate(finding.declaration).range,
        message=finding.message,
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source=SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(locate(relative), relative.name)
            for relative in finding.related
        ],
        data={"name": finding.declaration.name, "suggestion": finding.suggestion},
    )
