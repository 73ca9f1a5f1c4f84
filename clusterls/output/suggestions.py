"""The answer of `suggest` as text."""

from pathlib import Path
from typing import Any

from clusterls.output.findings import shown_path
from clusterls.output.terminal import BOLD, CYAN, paint, printable


def print_suggestions(answer: dict[str, Any], root: Path) -> None:
    suggestions, similar = answer["suggestions"], answer["similar"]
    width = max([len(each["name"]) for each in suggestions + similar], default=0)
    for each in suggestions:
        name = paint(printable(each["name"].ljust(width)), CYAN)
        print(f"{name}  {each['probability']:4.0%}  {printable(each['message'])}")
    if similar:
        print(paint("\nThese may already do the job:", BOLD))
    for each in similar:
        place = f"{shown_path(root, each['path'])}:{each['line']}:{each['column']}"
        print(f"{printable(each['name'].ljust(width))}  {place}")
