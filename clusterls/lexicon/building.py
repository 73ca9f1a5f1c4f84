"""Making the tables from `wordfreq`, whose import alone takes longer than a check. See data/NOTICE."""

import unicodedata

import wordfreq

from clusterls.atomic import replacing
from clusterls.lexicon.slips import by_slip_key
from clusterls.lexicon.tables import FOLDER, encoded


def build() -> None:
    english = _frequencies("en", "large")
    common = {word for word in english if len(word) > 4 and float(english[word]) >= 3}
    # The longer a word, the rarer it can be and still be a likely correction.
    likely = {word for word in english if float(english[word]) >= (54 - 4 * min(len(word), 10)) / 10}
    tables = {
        "english": english,
        "near": {key: " ".join(sorted(words)) for key, words in by_slip_key(frozenset(likely)).items()},
        "starts": {word[:at]: "1" for word in common for at in range(4, len(word) - 2)},
        "foreign": _frequencies("ca cs da de es fi fr hu id it nb nl pl pt ro sv tr", "small"),
        "borrowed": _frequencies("ja ru zh", "large"),
    }
    for name, table in tables.items():
        with replacing(FOLDER / name) as scratch:
            scratch.write_bytes(encoded(table))


def _frequencies(languages: str, size: str) -> dict[str, str]:
    """The highest Zipf frequency of each word of Latin letters in any of the languages."""
    lists = [wordfreq.get_frequency_list(language, size) for language in languages.split()]
    frequencies: dict[str, str] = {}
    # A list has a band of words for every hundredth of a Zipf point, from 9 down.
    for band in reversed(range(max(map(len, lists)))):
        words = [word for bands in lists if band < len(bands) for word in bands[band]]
        text = " ".join(filter(str.islower, words))
        if size == "small":  # Identifiers drop the accents.
            text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        plain = filter(str.isalpha, filter(str.isascii, text.split()))
        frequencies |= dict.fromkeys(plain, f"{9 - band / 100:.1f}")
    return frequencies
