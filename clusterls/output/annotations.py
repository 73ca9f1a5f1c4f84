"""Findings for code hosts: SARIF 2.1.0, and GitHub Actions workflow commands."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from clusterls import __version__
from clusterls.model import Declaration, Finding


def sarif(findings: Sequence[Finding], rule_pages: Mapping[str, str]) -> dict[str, Any]:
    rules = [
        {
            "id": name,
            "shortDescription": {"text": page.partition("\n")[0]},
            "help": {"text": page, "markdown": page},
        }
        for name, page in rule_pages.items()
    ]
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": list(rule_pages).index(finding.rule),
            "level": "warning" if finding.severity == "warning" else "note",
            "message": {"text": finding.message},
            "locations": [_location(finding.declaration)],
            "relatedLocations": [
                {"id": number, "message": {"text": relative.name}, **_location(relative)}
                for number, relative in enumerate(finding.related)
            ],
            "properties": {"severity": finding.severity, "suggestion": finding.suggestion},
        }
        for finding in findings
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
    return f"::{level} {','.join(escaped)}::{_escape(finding.message)}"


def _location(found: Declaration) -> dict[str, Any]:
    region = {
        "startLine": found.line,
        "startColumn": found.column,
        "endColumn": found.column + len(found.name),
    }
    return {"physicalLocation": {"artifactLocation": {"uri": quote(found.path)}, "region": region}}


def _escape(text: str, also: str = "") -> str:
    return text.translate({ord(char): f"%{ord(char):02X}" for char in f"%\r\n{also}"})
