"""A class and its file nearly agree, in a project whose files are named after their classes.

Such a pair is usually what is left of a rename, and a search for the one misses the other. The suggestion
gives the class its file's name. If the file is the one that is wrong, rename that.

```typescript
class EmojisStore {}  // reported in EmojiStore.ts
class EmojiStore {}
```
"""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from clusterls.corpus import Vocabulary
from clusterls.corpus.traits import file_words, is_named_like_file, words_of
from clusterls.lexicon.forms import other_numbers
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context
from clusterls_engine.names.words import word_spans

SEVERITIES = ("info", "hint")


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    for found in declarations:
        words, wanted = words_of(found.name), file_words(found.path)
        if len(words) != len(wanted) or words == wanted or found.nested:
            continue
        differing = [at for at, word in enumerate(words) if word != wanted[at]]
        at = differing[0]
        own, other = words[at], wanted[at]
        if (
            len(differing) > 1
            or min(len(own), len(other)) < 4
            or OSA.distance(own, other) > 2 + (own[:4] == other[:4])
        ):
            continue
        vocabulary = context.corpus.vocabulary(found)
        in_file = [each for each in vocabulary.by("file")[found.path] if not each.nested]
        following, files = _files_following(found, vocabulary)
        if any(map(is_named_like_file, in_file)) or 2 * following < files or not following:
            continue
        start, end = word_spans(found.name)[at]
        new = (
            found.name[:start]
            + (other.capitalize() if found.name[start].isupper() else other)
            + found.name[end:]
        )
        features = {
            "the files near it are named after their classes": following / (files + 1),
            "it is the only class in its file": len(in_file) == 1,
            "the two words differ only in number": other in other_numbers(own),
            "the two words differ by one letter": OSA.distance(own, other) == 1,
            "the file's name is a plural": at == len(words) - 1
            and len(other) > len(own)
            and other[-1] == "s",
            "no name has the file's word": not vocabulary.uses(other),
            "no other name has the class's word": vocabulary.uses(own) == 1,
            "the name is one word": len(words) == 1,
        }
        file = found.path.rpartition("/")[2]
        reason = f"its file is `{file}`, and {following:,} of the {files:,} near it are named after a class"
        yield Candidate(found, new, reason, "file-name", features)


def _files_following(found: Declaration, vocabulary: Vocabulary) -> tuple[int, int]:
    """How many other files with classes are named after one, and of how many: its folder's, or else all."""
    near = vocabulary.by("folder")[folder_of(found.path)]
    others = near if len({each.path for each in near}) > 5 else vocabulary.declarations
    paths = {each.path for each in others} - {found.path}
    return len({each.path for each in others if is_named_like_file(each)}), len(paths)
