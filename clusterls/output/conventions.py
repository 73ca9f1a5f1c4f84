"""Conventions and splits as lines of text, Markdown and TOML."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from clusterls.advice.conventions import Convention
from clusterls.advice.groups import is_mark
from clusterls.advice.split import Split
from clusterls.advice.toml import pairs
from clusterls.config import When
from clusterls.corpus.corpus import naming_language
from clusterls.corpus.declared import Label
from clusterls.corpus.traits import is_test_path, words_of
from clusterls.model import Declaration
from clusterls.output.terminal import BOLD, CYAN, DIM, YELLOW, paint, printable
from clusterls.text import counted

_ON_SCREEN = 14
_SPLITS_ON_SCREEN = 5
IN_MARKDOWN = 40
_SPLITS_IN_MARKDOWN = 10
_EXAMPLES = 2
_EXCEPTIONS = 2
_LANGUAGE_TITLES = {
    "cpp": "C++",
    "csharp": "C#",
    "javascript": "JavaScript",
    "php": "PHP",
    "typescript": "TypeScript",
}


class Overview(NamedTuple):
    conventions: Sequence[Convention]
    splits: Sequence[Split]
    classes: Sequence[Declaration]

    @property
    def summary(self) -> str:
        classes = counted(len(self.classes), "class")
        if not self.conventions:
            return f"No conventions in {classes}."
        followers = len({found for each in self.conventions for found in each.followers})
        return f"{counted(len(self.conventions), 'convention')}, followed by {followers:,} of {classes}."

    def language_note(self, when: When | None) -> str:
        """Empty where the project has only one language."""
        first = naming_language(self.classes[0].language) if self.classes else None
        if (
            not when
            or not when.language
            or all(naming_language(each.language) == first for each in self.classes)
        ):
            return ""
        return f" ({language_title(when.language)})"


def as_text(overview: Overview, everything: bool) -> Iterator[str]:
    conventions = [
        each
        for at, each in enumerate(overview.conventions)
        # A declared convention that covers no class is probably misspelt.
        if everything or at < _ON_SCREEN or not (each.followers or each.exceptions)
    ]
    splits = overview.splits[: None if everything else _SPLITS_ON_SCREEN]
    yield paint(overview.summary, BOLD)
    if conventions:
        yield ""
    width = max([len(_score(each)) for each in conventions], default=0)
    for each in conventions:
        notes = overview.language_note(each.when) + " (declared)" * each.declared
        yield f"{_score(each):>{width}}  {_highlighted(each.sentence)}{paint(notes, DIM) if notes else ''}"
        details = names_and_exceptions(each.followers, each.exceptions, each.label, everything)
        yield f"{'':{width}}  {details or 'No class matches it.'}"
    if splits:
        yield paint(
            f"\n{counted(len(overview.splits), 'split')}. To settle one, add its line to the settings.", BOLD
        )
        yield ""
    for split in splits:
        yield f"{_highlighted(split.counted_sentence)}{overview.language_note(split.when)}"
        yield f"  {paint(printable(split.line(split.forms[0])), DIM)}"
    left_out = [
        counted(count, f"more {noun}")
        for count, noun in (
            (len(overview.conventions) - len(conventions), "convention"),
            (len(overview.splits) - len(splits), "split"),
        )
        if count
    ]
    if left_out:
        yield f"\n`--all` shows {' and '.join(left_out)}."


def as_markdown(overview: Overview, everything: bool) -> Iterator[str]:
    yield "## Class names"
    conventions = overview.conventions[: None if everything else IN_MARKDOWN]
    yield f"\n{overview.summary}" + f" These are the {len(conventions)} largest." * (
        conventions != overview.conventions
    )
    for language in dict.fromkeys(each.when.language for each in conventions):
        own = [each for each in conventions if each.when.language == language]
        yield (
            f"\n### {language_title(language) if language else 'Every language'}\n"
            if own != conventions
            else ""
        )
        for each in own:
            examples = ", ".join(f"`{name}`" for name in examples_of(each))
            line = f"- {each.sentence} ({_score(each)}){': ' * bool(examples)}{examples}."
            yield printable(
                line + f" Except {_listed(each.exceptions, everything, '`')}." * bool(each.exceptions)
            )
    if overview.splits:
        yield "\n### Not settled\n"
    for split in overview.splits[: None if everything else _SPLITS_IN_MARKDOWN]:
        yield printable(f"- {split.counted_sentence}{overview.language_note(split.when)}.")


def as_toml(overview: Overview, is_under_tool: bool) -> Iterator[str]:
    """What is declared already is left out, so that the output can be appended to the settings."""
    heading = "[[tool.clusterls.conventions]]" if is_under_tool else "[[conventions]]"
    yield ""  # The file may not end in a line break.
    yield f"# From `clusterls conventions`, for {'[tool.clusterls]' if is_under_tool else 'clusterls.toml'}."
    if overview.splits:
        place = "just below [tool.clusterls]" if is_under_tool else "above the file's first heading"
        yield f"# To settle a split, move its line {place}, without the `#`."
    for split in overview.splits:
        counts = " to ".join(f"{len(form.classes):,}" for form in split.forms)
        yield printable(f"# {split.line(split.forms[0])}  # {counts}")
    for each in overview.conventions:
        if not each.declared:
            exceptions = f", except {_listed(each.exceptions, False)}" * bool(each.exceptions)
            yield f"\n{heading}  # {_score(each)}{printable(exceptions)}"
            yield from pairs(msgspec.to_builtins(each.setting))


def language_title(language: str) -> str:
    return _LANGUAGE_TITLES.get(language, language.title())


def _score(convention: Convention) -> str:
    followers = len(convention.followers)
    return f"{followers:,} of {followers + len(convention.exceptions):,}"


def names_and_exceptions(
    followers: Sequence[Declaration],
    exceptions: Sequence[Declaration],
    label: Label,
    everything: bool = False,
) -> str:
    """`EmailTask, ExportTask; except PurgeStars`, for a terminal."""
    details = [paint(printable(", ".join(_plainest(followers, label))), DIM)] if followers else []
    if exceptions:
        details.append(f"{paint('except', YELLOW)} {printable(_listed(exceptions, everything))}")
    return "; ".join(details)


def examples_of(convention: Convention) -> list[str]:
    return _plainest(convention.followers, convention.label)


def _plainest(followers: Sequence[Declaration], label: Label) -> list[str]:
    """The shortest names of ordinary classes. They seldom change as classes are added."""
    ranks = set()
    for found in followers:
        rest = set(words_of(found.name)).difference(words_of(label.text))
        is_odd = found.abstract or found.nested or not rest or any(map(is_mark, rest))
        ranks.add((is_odd, is_test_path(found.path), len(found.name), found.name))
    return list(dict.fromkeys(name for *_, name in sorted(ranks)))[:_EXAMPLES]


def _listed(classes: Sequence[Declaration], everything: bool, quote: str = "") -> str:
    names = sorted({found.name for found in classes})[: None if everything else _EXCEPTIONS]
    more = sum([found.name not in names for found in classes])
    return ", ".join(f"{quote}{name}{quote}" for name in names) + f" and {more:,} more" * bool(more)


def _highlighted(sentence: str) -> str:
    return re.sub("`[^`]*`", lambda quoted: paint(quoted[0], CYAN), printable(sentence))
