"""The findings that a team has accepted for now, in a file that it commits."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

import msgspec

from clusterls.atomic import replacing
from clusterls.errors import UserError
from clusterls.model import Declaration, Finding
from clusterls.paths import folders_above
from clusterls.text import read_text

BASELINE_NAME = "clusterls-baseline.json"
_VERSION = 1


class Entry(msgspec.Struct, frozen=True, order=True):
    """An accepted finding. With no line number it survives edits; the path only tells namesakes apart."""

    name: str
    rule: str
    path: str

    @classmethod
    def of(cls, finding: Finding) -> "Entry":
        return cls(finding.declaration.name, finding.rule, finding.declaration.path)


class Baseline(msgspec.Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    problem: str | None = None
    """What is wrong with the file. Commands stop with it, while an editor shows it and carries on."""

    def unrecorded(
        self, findings: Sequence[Finding], findings_on: Callable[[Collection[str]], Iterable[Finding]]
    ) -> list[Finding]:
        """Leave out the recorded findings. Each entry covers one, so a second class of its name is reported.

        `findings_on` gives the whole project's findings on the classes with these names.
        """
        recorded = {(entry.name, entry.rule) for entry in self.entries}
        names = {each.declaration.name for each in findings if (each.declaration.name, each.rule) in recorded}
        covered = self._covered(findings_on(names)) if names else set()
        return [each for each in findings if (each.declaration, each.rule) not in covered]

    def _covered(self, findings: Iterable[Finding]) -> set[tuple[Declaration, str]]:
        """The class and rule of each finding that an entry is matched with."""
        spare = Counter(self.entries)
        covered: set[tuple[Declaration, str]] = set()
        elsewhere: dict[tuple[str, str], list[Finding]] = {}
        for finding in findings:
            if spare[entry := Entry.of(finding)]:
                spare[entry] -= 1
                covered.add((finding.declaration, finding.rule))
            else:
                elsewhere.setdefault((entry.name, entry.rule), []).append(finding)
        # The class of an entry that is still unmatched may have moved. The most similar path is taken.
        for entry in spare.elements():
            if candidates := elsewhere.get((entry.name, entry.rule)):
                moved = max(candidates, key=lambda each: _similarity(entry.path, each.declaration.path))
                candidates.remove(moved)
                covered.add((moved.declaration, moved.rule))
        return covered


class _Header(msgspec.Struct):
    version: int


class _Document(_Header):
    findings: tuple[Entry, ...]


def load_baseline(root: Path) -> Baseline:
    path = root / BASELINE_NAME
    try:
        text = read_text(path)
        if (version := msgspec.json.decode(text, type=_Header).version) != _VERSION:
            return Baseline(
                problem=f"{path}: has version {version}, and this clusterls reads {_VERSION}; upgrade it"
            )
        return Baseline(msgspec.json.decode(text, type=_Document).findings)
    except FileNotFoundError:
        return Baseline()
    except OSError as error:
        return Baseline(problem=f"{path}: {error.strerror}")
    except UserError:
        cause = "it is not text"
    except msgspec.DecodeError as error:
        cause = "it holds a merge conflict" if "\n=======" in text else str(error)
    advice = "repair it, or delete it and run `clusterls baseline`"
    return Baseline(problem=f"{path}: the baseline is damaged ({cause}); {advice}")


def save_baseline(root: Path, entries: Iterable[Entry]) -> None:
    """One entry a line, sorted, so that the file reads and merges well."""
    lines = [
        b"\n    " + msgspec.json.format(msgspec.json.encode(entry), indent=0) for entry in sorted(entries)
    ]
    with replacing(root / BASELINE_NAME) as scratch:
        scratch.write_bytes(
            b'{\n  "version": %d,\n  "findings": [%b\n  ]\n}\n' % (_VERSION, b",".join(lines))
        )


def _similarity(path: str, other: str) -> tuple[bool, int]:
    """Whether the files have one name, and how many folders they share."""
    shared = set(folders_above(path)).intersection(folders_above(other))
    return path.rpartition("/")[2] == other.rpartition("/")[2], len(shared)
