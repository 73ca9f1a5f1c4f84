import pytest

from clusterls_engine import recommend_labels
from clusterls_engine.names.labels import typical_words
from clusterls_engine.names.words import split_words


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("FooBar", "Foo Bar"),
        ("HTTPServer2_test", "HTTP Server test"),
        ("parseURLsFast", "parse URLs Fast"),
        ("JSONIsValid", "JSON Is Valid"),
        ("PublicAPIs", "Public APIs"),
        ("IFoo", "I Foo"),
        ("app.models.User$Meta", "app models User Meta"),
        ("ÉtéCaféÜBER", "Été Café ÜBER"),
        ("Cafe\u0301Bar", "Cafe\u0301 Bar"),
        ("用户Service", "用户 Service"),
        ("_42", ""),
    ],
)
def test_words(name, words):
    assert split_words(name) == words.split()


def test_labels_are_shared_words_most_frequent_first():
    assert recommend_labels(["FooBar", "FooOk", "FooPen"]) == ["foo"]
    assert recommend_labels(["ZipBar", "ZipOk", "ZipBar2"]) == ["zip", "bar"]


def test_labels_come_only_from_typical_words():
    typical = typical_words(["TheFooBar", "TheFooOk", "TheFooOk", "PenBar"])
    assert typical == {"foo", "bar"}
    assert recommend_labels(["TheFooBar", "TheFooOk"], typical) == ["foo"]
    assert recommend_labels(["PenBar"], typical) == ["bar"]
