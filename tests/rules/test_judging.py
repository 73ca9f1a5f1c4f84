import random

import pytest

from clusterls.config import Settings
from clusterls.rules import RULE_NAMES
from clusterls.rules.index import Index
from clusterls.rules.judge import judge, rule_page
from clusterls.rules.manual import manual
from clusterls.scan.source import scan_source
from support import REPOSITORY, SERIALIZERS, TOPICS, python_classes

FILES = {"a.py": SERIALIZERS, "app/b.py": "class GiftSerialzer(Serializer): ..."}


@pytest.mark.parametrize(
    "settings",
    [
        {"allow_names": ("GiftSerialzer",)},
        {"allow_names": ("app.b.GiftSerialzer",)},
        {"allow_words": ("SERIALZER",)},
        {"ignore": ("misspelled-word",)},
        {"select": ("missing-label",)},
        {"severity": {"misspelled-word": "off"}},
        {"severity": {"misspelled-word": "hint"}},
        {"per_path_ignores": {"app/": ("misspelled-word",)}},
        {"per_path_ignores": {"b.*": ("*",)}},
    ],
)
def test_settings_silence_a_finding_without_another_taking_its_place(judged, settings):
    assert list(judged(FILES, per_path_ignores={"a.py": ("*",)})) == ["GiftSerialzer"]
    assert judged(FILES, **settings) == {}


def test_severity_can_be_raised_and_lowered(judged):
    files = FILES | {"c.py": "class Card(Serializer): ..."}
    found = judged(files, severity={"misspelled-word": "info", "missing-label": "warning"})
    assert {name: finding.severity for name, finding in found.items()} == {
        "GiftSerialzer": "info",
        "Card": "warning",
    }


@pytest.mark.parametrize(
    ("comment", "is_reported"),
    [("ignore", False), ("ignore[word-order, misspelled-word]", False), ("ignore[word-order]", True)],
)
def test_ignore_comments(judged, comment, is_reported):
    assert bool(judged(FILES | {"app/b.py": f"{FILES['app/b.py']}  # clusterls: {comment}"})) == is_reported


def test_a_suggestion_never_takes_a_name_in_scope(judged):
    assert judged({"a.py": SERIALIZERS + "class OrderSerialzer: ..."}) == {}
    assert judged({"a.py": SERIALIZERS, "b.py": "class OrderSerialzer: ..."})
    java = {f"{topic}.java": f"package p; class {topic}Serializer {{}}" for topic in TOPICS}
    assert judged(java | {"B.java": "package p; class OrderSerialzer {}"}) == {}
    assert judged(java | {"B.java": "package q; class OrderSerialzer {}"})


@pytest.mark.parametrize("seed", range(15))
def test_an_updated_index_judges_each_file_as_a_fresh_one_judges_all(seed):
    rng = random.Random(seed)
    endings = ["Serializer"] * 30 + ["Serialzer", "Serializers", "", "Srlzr", "SERIALIZER", "SeriaLizer"]
    settings = Settings(select=RULE_NAMES)
    texts = {}
    index = Index({}, settings, texts.__getitem__)
    for _ in range(25):
        path = f"{rng.choice(['a', 'tests'])}/m{rng.randrange(4)}.py"
        names = [
            rng.choice(TOPICS) + rng.choice(TOPICS[:3]) + rng.choice(endings)
            for _ in range(rng.randrange(14))
        ]
        texts[path] = python_classes(names, rng.choice(["Serializer", None]))
        index.update(path, scan_source(path, texts[path].encode()))
        judge(index.declarations_in(path), index, hints=True)
    fresh = Index(
        {path: scan_source(path, text.encode()) for path, text in texts.items()}, settings, texts.__getitem__
    )
    by_file = [
        found for path in sorted(texts) for found in judge(index.declarations_in(path), index, hints=True)
    ]
    assert by_file == judge(fresh.declarations(), fresh, hints=True) != []


@pytest.mark.parametrize("name", ["_", "__1", "É", "名前", "A" * 5000, "Ab" * 2000, "ǅx", "ßß", "İİİİİİİİx"])
def test_odd_names_are_judged_without_failing(judged, name):
    for finding in judged(
        {"a.py": SERIALIZERS + python_classes([name], "Serializer")}, select=RULE_NAMES[:-1]
    ).values():
        assert finding.suggestion.isidentifier()


def test_every_rule_has_a_page_and_the_docs_are_made_from_them():
    assert all("```" in rule_page(name) for name in RULE_NAMES)
    assert (REPOSITORY / "docs/rules.md").read_text(encoding="utf-8") == manual(), "run `make docs`"
