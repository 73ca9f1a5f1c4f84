"""Colour, and keeping a project's text from acting on the terminal."""

import os
import sys

BOLD, DIM, RED, GREEN, YELLOW, BLUE, CYAN = "1", "2", "31", "32", "1;33", "1;34", "1;36"


def paint(text: str, colour: str) -> str:
    forced = os.environ.get("FORCE_COLOR") or os.environ.get("PRE_COMMIT_COLOR") == "always"
    wanted = forced or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")
    return f"\x1b[{colour}m{text}\x1b[0m" if wanted and not os.environ.get("NO_COLOR") else text


def printable(text: str) -> str:
    """`text` with one stand-in for each control character, so that columns stay as they are."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text)
