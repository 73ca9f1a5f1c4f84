"""Results as the JSON that programs rely on."""

import sys
from typing import Any

import msgspec

from clusterls.model import Declaration, Finding, place_json


def print_json(value: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n")


def declaration_json(declaration: Declaration) -> dict[str, Any]:
    fields = ("qualified_name", "kind", "bases", "annotations", "language")
    return place_json(declaration) | {field: getattr(declaration, field) for field in fields}


def finding_json(finding: Finding) -> dict[str, Any]:
    fields = ("rule", "severity", "message", "suggestion", "probability")
    related = [place_json(relative) for relative in finding.related]
    return place_json(finding.declaration) | {f: getattr(finding, f) for f in fields} | {"related": related}
