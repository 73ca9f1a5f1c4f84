"""A class and its file nearly agree, in a project whose files are named after their classes.

Such a pair is usually what is left of a rename, and a search for the one misses the other. The suggestion
gives the class its file's name. If the file is the one that is wrong, rename that.

```typescript
class EmojisStore {}  // reported in EmojiStore.ts
class EmojiStore {}
```
"""

from collections.abc import Iterator, Sequence

from clusterls.corpus import Vocabulary
from clusterls.corpus.traits import file_words, is_named_like_file, words_of
from clusterls.lexicon.forms import other_numbers
from clusterls.lexicon.slips import edit_distance
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context
from clusterls_engine.names.words import word_spans

SEVERITIES = ("info", "hint")

_SAMPLE = 200


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    for found in declarations:
        words, wanted = words_of(found.name), file_words(found.path)
        if len(words) != len(wanted) or words == wanted or found.nested:
            continue
        at, *others = [at for at, word in enumerate(words) if word != wanted[at]]
        own, other = words[at], wanted[at]
        if others or min(len(own), len(other)) < 4 or edit_distance(own, other) > 2 + (own[:4] == other[:4]):
            continue
        vocabulary = context.corpus.vocabulary(found)
        in_file = [each for each in vocabulary.by("file")[found.path] if not each.nested]
        if any(map(is_named_like_file, in_file)) or (following := _share_following(found, vocabulary)) < 0.5:
            continue
        features = {
            "the files near it are named after their classes": following,
            "it is the only class in its file": len(in_file) == 1,
            "it is a class, not an alias or an interface": found.kind in ("class", "component", "object"),
            "the two words differ only in number": other in other_numbers(own),
            "the two words differ by one letter": edit_distance(own, other) == 1,
            "its file's name is a plural, as a module's often is": at == len(words) - 1
            and other in (own + "s", own + "es", own[:-1] + "ies"),
            "its file's name begins with a capital": found.path.rpartition("/")[2][0].isupper(),
            "no other name has the class's word": vocabulary.uses(own) == 1,
            "the name is one word": len(words) == 1,
        }
        start, end = word_spans(found.name)[at]
        new = (
            found.name[:start] + (other.title() if found.name[start].isupper() else other) + found.name[end:]
        )
        reason = f"it is in `{found.path.rpartition('/')[2]}`, and most files are named after their classes"
        yield Candidate(found, new, reason, "file-name", features)


def _share_following(found: Declaration, vocabulary: Vocabulary) -> float:
    """The share of other files that are named after a class: of its folder's, or else of a sample of all."""
    near = vocabulary.by("folder")[folder_of(found.path)]
    if len({each.path for each in near}) <= 5:
        near = vocabulary.declarations[:: len(vocabulary.declarations) // _SAMPLE + 1]
    paths = {each.path for each in near} - {found.path}
    return len({each.path for each in near if is_named_like_file(each)}) / (len(paths) + 1)
