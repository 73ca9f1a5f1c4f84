"""Finding the words that are one slip from a word, without comparing it with all."""

_LENGTHS = range(4, 40)


class NearWords:
    """Two words a slip apart are equal once at most one letter is deleted from each."""

    def __init__(self) -> None:
        self._words: set[str] = set()
        self._by_deletion: dict[str, list[str]] = {}

    def follow(self, words: set[str]) -> None:
        """Hold just these words. Few change between two edits, so this is quicker than starting anew."""
        table = self._by_deletion
        for word in self._words - words:
            for key in _deletions(word) if len(word) in _LENGTHS else ():
                table[key].remove(word)
                if not table[key]:
                    del table[key]
        for word in words - self._words:
            for key in _deletions(word) if len(word) in _LENGTHS else ():
                table.setdefault(key, []).append(word)
        self._words = words

    def near(self, word: str) -> set[str]:
        """The words one slip away, and a few that are two."""
        table = self._by_deletion
        return {near for key in _deletions(word) if key in table for near in table[key]} - {word}


def _deletions(word: str) -> list[str]:
    return [word, *[word[:at] + word[at + 1 :] for at in range(len(word))]]
