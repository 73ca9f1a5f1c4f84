import random
from string import ascii_lowercase

import pytest
import wordfreq
from rapidfuzz.distance import OSA

from clusterls.lexicon.forms import regional_twin
from clusterls.lexicon.slips import english_near, slip_keys, slip_kind
from clusterls.lexicon.words import borrowed, is_foreign, zipf


def test_the_table_has_the_frequencies_of_wordfreq():
    words = [word for word in wordfreq.iter_wordlist("en", "large") if word.isascii() and word.isalpha()]
    for word in random.Random(0).sample(words, 300):
        for probe in (word, word[:-1], f"{word}q", word[1:]):
            assert zipf(probe) == pytest.approx(wordfreq.zipf_frequency(probe, "en"), abs=0.06), probe


def test_words_that_could_confuse_the_table_are_unlisted():
    assert [zipf(word) for word in ("", "the=", "\nthe", "thé", "名前")] == [0] * 5


def test_one_slip_is_what_the_edit_distance_says():
    rng = random.Random(0)
    for _ in range(20_000):
        written, meant = ("".join(rng.choices("abc", k=rng.randint(3, 5))) for _ in range(2))
        is_slip = OSA.distance(written, meant) == 1
        assert (slip_kind(written, meant) is not None) == (is_slip and written[1:] != meant), (written, meant)
        assert not is_slip or slip_keys(written) & slip_keys(meant)


def test_every_common_word_is_found_from_a_slip_of_it():
    rng = random.Random(0)
    for word in wordfreq.top_n_list("en", 2000):
        if len(word) > 4 and word.isascii() and word.isalpha():
            at = rng.randrange(1, len(word))
            assert word in english_near(word[:at] + rng.choice(["", *ascii_lowercase]) + word[at + 1 :])


def test_only_a_long_word_survives_two_slips():
    assert slip_kind("neccesary", "necessary") == "it would take two slips"
    assert slip_kind("aplee", "apple") is None


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("behavioural", "behavioral"),
        ("deserialiser", "deserializer"),
        ("analysers", "analyzers"),
        ("cancellation", "cancelation"),
        ("centres", "centers"),
        ("licence", "license"),
        ("greyscale", "grayscale"),
        ("fulfilment", "fulfillment"),
    ],
)
def test_regional_twins_lead_to_each_other(british, american):
    assert (regional_twin(british), regional_twin(american)) == (american, british)


@pytest.mark.parametrize("word", ["four", "for", "filed", "filled", "controler", "instalation", "promise"])
def test_a_chance_likeness_or_a_slip_has_no_twin(word):
    assert regional_twin(word) is None


def test_other_languages_tell_terms_and_foreign_words_from_slips():
    words = ["nginx", "echeance", "recieve"]
    assert [(borrowed(word) > 0, is_foreign(word)) for word in words] == [(1, 0), (0, 1), (0, 0)]
