"""Findings for code hosts: SARIF 2.1.0, and GitHub Actions workflow commands."""

import hashlib
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from clusterls import __version__
from clusterls.model import Declaration, Finding


def sarif(findings: Sequence[Finding], rule_pages: Mapping[str, str]) -> dict[str, Any]:
    rules = [
        {
            "id": name,
            "shortDescription": {"text": page.partition("\n")[0]},
            "fullDescription": {"text": _prose(page)},
            "help": {"text": page, "markdown": page},
        }
        for name, page in rule_pages.items()
    ]
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": list(rule_pages).index(finding.rule),
            "level": "warning" if finding.severity == "warning" else "note",
            "message": {"text": _linked_message(finding)},
            "partialFingerprints": {"clusterlsClass/v1": fingerprint},
            "locations": [_location(finding.declaration)],
            "relatedLocations": [
                {"id": number, "message": {"text": relative.name}, **_location(relative)}
                for number, relative in enumerate(finding.related, 1)
            ],
            "properties": {key: getattr(finding, key) for key in ("severity", "suggestion", "probability")},
        }
        for finding, fingerprint in zip(findings, _fingerprints(findings), strict=True)
    ]
    driver = {"name": "clusterls", "version": __version__, "rules": rules}
    return {
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    }


def github_command(finding: Finding) -> str:
    found = finding.declaration
    properties = {
        "file": found.path,
        "line": found.line,
        "col": found.column,
        "endLine": found.line,
        "endColumn": found.column + len(found.name),
        "title": f"clusterls ({finding.rule})",
    }
    escaped = (f"{key}={_escape(str(value), ':,')}" for key, value in properties.items())
    level = "warning" if finding.severity == "warning" else "notice"
    # GitHub annotates ten findings of a level. For the rest, its log shows the message alone.
    message = f"{found.path}:{found.line}:{found.column}: {finding.rule}: {finding.message}"
    return f"::{level} {','.join(escaped)}::{_escape(message)}"


def _prose(page: str) -> str:
    """A rule's page up to its example, within the 1,024 characters that GitHub takes."""
    return textwrap.shorten(page.partition("```")[0], 1024)


def _linked_message(finding: Finding) -> str:
    """GitHub shows a related location only if the message links to its id, as in `[Name](1)`."""
    links = [
        f"[{_sarif_text(relative.name)}]({number})" for number, relative in enumerate(finding.related, 1)
    ]
    return _sarif_text(finding.message) + (f". Compare {', '.join(links)}." if links else "")


def _sarif_text(text: str) -> str:
    return re.sub(r"[\\\[\]]", r"\\\g<0>", text)


def _fingerprints(findings: Sequence[Finding]) -> Iterator[str]:
    """What identifies each finding from run to run, wherever its class stands in the file."""
    seen: Counter[str] = Counter()
    for finding in findings:
        identity = f"{finding.rule} {finding.declaration.path} {finding.declaration.qualified_name}"
        seen[identity] += 1
        yield f"{hashlib.sha256(identity.encode()).hexdigest()[:16]}:{seen[identity]}"


def _location(found: Declaration) -> dict[str, Any]:
    region = {
        "startLine": found.line,
        "startColumn": found.column,
        "endColumn": found.column + len(found.name),
    }
    return {"physicalLocation": {"artifactLocation": {"uri": quote(found.path)}, "region": region}}


def _escape(text: str, also: str = "") -> str:
    return text.translate({ord(char): f"%{ord(char):02X}" for char in f"%\r\n{also}"})
