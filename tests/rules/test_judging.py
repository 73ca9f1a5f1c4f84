import random

import pytest

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.output.manual import manual
from clusterls.rules import RULE_NAMES, load_rules
from clusterls.scan.source import scan_source
from clusterls.workspace.judging import findings_on
from clusterls_engine.names.distance import lc_substring_distance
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


@pytest.mark.parametrize("seed", range(8))
def test_findings_depend_neither_on_history_nor_on_what_else_is_judged(seed):
    rng = random.Random(seed)
    endings = ["Serializer"] * 30 + ["Serialzer", "Serializers", "", "", "View", "SERIALIZER", "SeriaLizer"]
    texts, corpus = {}, Corpus({})

    def findings(declarations, corpus, hints=True):
        settings = Settings(select=RULE_NAMES)
        return findings_on(declarations, corpus, settings, lambda path: texts.get(path, ""), hints=hints)

    for _ in range(25):
        path = f"{rng.choice(['a', 'tests'])}/m{rng.randrange(4)}.py"
        names = [
            rng.choice(TOPICS) + rng.choice(TOPICS[:3]) + rng.choice(endings)
            for _ in range(rng.randrange(14))
        ]
        texts[path] = python_classes(names, rng.choice(["Serializer", None]))
        corpus = corpus.updated({path: scan_source(path, texts[path].encode())})
        findings(corpus.declarations_in(path), corpus)
    fresh = Corpus({path: scan_source(path, text.encode()) for path, text in texts.items()})
    everything = findings(fresh.declarations, fresh)
    by_file = [found for path in sorted(texts) for found in findings(corpus.declarations_in(path), corpus)]
    assert by_file == everything != []
    shown = [found for found in everything if found.severity != "hint"]
    assert findings(fresh.declarations, fresh, hints=False) == shown


@pytest.mark.parametrize("seed", range(5))
def test_near_names_are_those_within_the_threshold(seed):
    rng = random.Random(seed)
    names = {"".join(rng.choices(["Ab", "Abc", "C", "Order"], k=rng.randint(1, 5))) for _ in range(80)}
    (vocabulary,) = Corpus(
        {"a.py": scan_source("a.py", python_classes(names).encode())}
    ).vocabularies.values()
    for name in names:
        close = [other for other in sorted(names - {name}) if lc_substring_distance(name, other) <= 0.35]
        assert vocabulary.near(name) == close


@pytest.mark.parametrize("name", ["_", "__1", "É", "名前", "A" * 5000, "Ab" * 2000, "ǅx", "ßß", "İİİİİİİİx"])
def test_odd_names_are_judged_without_failing(judged, name):
    for finding in judged(
        {"a.py": SERIALIZERS + python_classes([name], "Serializer")}, with_hints=True
    ).values():
        assert finding.suggestion.isidentifier()


def test_every_rule_has_a_page_and_the_docs_are_made_from_them():
    assert all("```" in rule.page for rule in load_rules().values())
    assert (REPOSITORY / "docs/rules.md").read_text(encoding="utf-8") == manual(), "run `make docs`"
