"""What a rule is given, and what it answers with."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.model import Changes, Declaration

Features = Mapping[str, float]
"""Each is named by a plain phrase, which `explain` shows as it is. One that is absent is 0."""


class Mentions(Struct, frozen=True):
    """What the text around some classes says of a word in their names. Copies of the names do not count."""

    alone: int = 0
    """Files that have the word by itself."""
    in_identifiers: int = 0
    """Distinct identifiers that have it beside other words."""
    is_dependency: bool = False
    """A manifest or an import names it."""
    corrections: Mapping[str, int] = {}
    """For each word that it may be a slip for, the distinct identifiers with it in the classes' own files."""
    foreignness: float = 0
    """Of the other words in those files. Counted only if the word itself is foreign."""


class Context(Struct, frozen=True):
    corpus: Corpus
    settings: Settings
    changes: Changes | None = None
    """Known only when the run compares with a git revision."""
    least_probability: float = 0
    """Nothing less likely will be reported, so a rule may spare itself the work."""
    mentions: Mapping[str, Mentions] = {}
    """For each lower-case word that `misspelled-word` suspects."""


class Candidate(Struct, frozen=True):
    """A new name for a class, with the evidence for and against it."""

    declaration: Declaration
    suggestion: str | None
    """None if the way out is not a new name for this class."""
    reason: str
    model: str | None = None
    """Which file in `weights/` weighs the features. Without one, the candidate is certain."""
    features: Features = {}
    related: Collection[str] = ()
    """Names that back the suggestion."""
    word: str | None = None
    """The word objected to, which `allow-words` would accept."""
    ceiling: float = 1
    """Its probability is no higher, whatever the features say."""
