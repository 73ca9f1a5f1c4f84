"""Reasons not to report a candidate, however likely it is."""

import keyword
import re
from collections.abc import Callable
from functools import lru_cache

from clusterls.config import path_matcher
from clusterls.corpus.declared import contradicts
from clusterls.corpus.traits import bases_of
from clusterls.model import Declaration
from clusterls.scoring.candidates import Candidate, Context

_NUMBERED_FILE = re.compile(r"(?i)(?:^|/)(?:v|version|m|migration)?_?\d[^/]*$")


def impossibility(candidate: Candidate, context: Context) -> str | None:
    """Why the class cannot take the suggested name."""
    found, new = candidate.declaration, candidate.suggestion
    if found.foreign:
        return "it adds to a type that is declared elsewhere"
    if new is None:
        return None
    if candidate.model and contradicts(found, new, context.corpus, context.settings):
        return "that goes against a declared convention"
    if new == found.name or not new.replace("$", "_").isidentifier() or keyword.iskeyword(new):
        return f"`{new}` cannot be its name"
    namesakes = context.corpus.vocabulary(found).named(new)
    if new in bases_of(found) or any(_shares_scope(found, other) for other in namesakes):
        return f"`{new}` is taken"
    return None


def silencer(rule: str, candidate: Candidate, context: Context) -> str | None:
    """The comment or setting by which the user has asked not to hear of it."""
    settings, found = context.settings, candidate.declaration
    if rule in found.ignores or "*" in found.ignores:
        return "a comment ignores it"
    if found.name in settings.allow_names or found.qualified_name in settings.allow_names:
        return "the name is in `allow-names`"
    word = (candidate.word or "").lower()
    # An entry such as `Log4j` is several words to the rules, so it is looked for in the name.
    for allowed in map(str.lower, settings.allow_words if word else ()):
        if allowed == word or (not allowed.isalpha() and word in allowed and allowed in found.name.lower()):
            return f"`{candidate.word}` is in `allow-words`"
    patterns = tuple(key for key, rules in settings.per_path_ignores.items() if rule in rules or "*" in rules)
    if patterns and _matcher(patterns)(found.path):
        return "`per-path-ignores` covers the file"
    return None


def is_old_migration(found: Declaration, context: Context) -> bool:
    """A database records the migrations that it has run by name, so only a new one can be renamed."""
    if context.changes and found in context.changes.added:
        return False
    return bool(_NUMBERED_FILE.search(found.path)) and "migrat" in f"{found.path} {found.bases}".lower()


def _shares_scope(found: Declaration, other: Declaration) -> bool:
    encloses = f"{found.scope}.".startswith(f"{other.scope}.") or other.scope == found.qualified_name
    return other.scope == found.scope or (other.path == found.path and (encloses or not other.scope))


@lru_cache(maxsize=32)
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    return path_matcher(patterns)
