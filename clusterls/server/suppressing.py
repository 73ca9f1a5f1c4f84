"""The text changes that make a finding go away without a rename."""

import re
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from clusterls.config import settings_table
from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.scan.languages import language_of
from clusterls.text import split_lines

_IGNORE_LIST = re.compile(r"clusterls:\s*ignore\[")


def with_ignore_comment(text: str, found: Declaration, rule: str) -> tuple[int, str]:
    """The column on the declaration's line, counted from 1, and what to insert there."""
    language = language_of(found.path)
    assert language
    line = split_lines(text)[found.line - 1]
    if existing := _IGNORE_LIST.search(line, found.column):
        return existing.end() + 1, f"{rule}, "
    comment = f"{language.comment} clusterls: ignore[{rule}]"
    if not any(sign in line[found.column :] for sign in ('"', "'", "`", "\\", "/*", "?>")):
        return len(line.rstrip()) + 1, f"{'  ' if language.name == 'python' else ' '}{comment}"
    # The line may end inside a string or a comment, so the comment gets a line of its own.
    indent = line[: len(line) - len(line.lstrip())]
    return 1, indent + comment + ("\r\n" if "\r\n" in text else "\n")


def with_allowed_word(text: str, config: Path, word: str) -> str:
    """The config file's text with `word` in `allow-words`. Comments and layout stay."""
    is_crlf = "\r\n" in text
    plain = text.replace("\r\n", "\n")
    try:
        document = tomlkit.parse(plain)
        if config.name == "pyproject.toml" and "clusterls" not in document.get("tool", {}):
            document = tomlkit.parse(plain.rstrip("\n") + "\n\n[tool.clusterls]\n")
        table = settings_table(document, config)
        if "allow-words" in table:
            table["allow-words"].append(word)
        else:
            table["allow-words"] = [word]
    except (TOMLKitError, AttributeError, TypeError) as error:
        raise UserError(f"{config}: {error}") from None
    edited = tomlkit.dumps(document)
    return edited.replace("\n", "\r\n") if is_crlf else edited
