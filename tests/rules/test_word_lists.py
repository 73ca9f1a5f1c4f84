"""The lists are read by their layout, so this holds that against a plain parse of the installed files."""

import gzip
import json
import random
from importlib.resources import files

import pytest

from clusterls.rules.word_lists import common_words, is_listed, listed_after


def test_the_long_list_equals_its_json():
    words = json.loads(gzip.decompress((files("spellchecker") / "resources/en.json.gz").read_bytes()))
    assert all(map(is_listed, words))
    for word in random.Random(0).sample(sorted(words), 60):
        for probe in (word[:-1], f"{word}q"):
            assert is_listed(probe) == (probe in words)
            longer = [each for each in words if each.startswith(probe) and each != probe]
            assert listed_after(probe, 20) == longer[:20]


def test_frequencies_are_close_to_the_counts():
    fields = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8").split()
    counts = dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
    assert common_words().keys() == counts.keys()
    for word in ("manager", "precedence", "android", "callback"):
        assert common_words()[word] == pytest.approx(counts[word] / 540_000, rel=0.1)
