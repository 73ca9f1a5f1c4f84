"""An immutable view of a project's class names, and the families that they form. It does no I/O."""

from clusterls.corpus.corpus import Corpus
from clusterls.corpus.family import Family
from clusterls.corpus.vocabulary import Vocabulary

__all__ = ["Corpus", "Family", "Vocabulary"]
