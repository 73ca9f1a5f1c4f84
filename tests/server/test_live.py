"""How much an edit makes the live project judge."""

import pytest

from clusterls.config import Settings
from clusterls.workspace import live
from clusterls_engine.progress import no_progress


@pytest.fixture
def judged(monkeypatch):
    names, findings_on = [], live.findings_on

    def recording(declarations, *arguments, **options):
        names.extend(found.name for found in declarations)
        return findings_on(declarations, *arguments, **options)

    monkeypatch.setattr(live, "findings_on", recording)
    return names


def test_an_edit_is_answered_by_judging_only_what_it_changed(shop, judged):
    path = "shop/serializers.py"
    project, text = live.LiveProject(shop.root, Settings(), no_progress), (shop.root / path).read_text()
    project.apply({path: text})
    while not project.is_judged:
        project.judge_more()
    judged.clear()
    corpus = project.corpus

    project.apply({path: "\n\n" + text})
    assert (judged, project.names_corpus) == ([], corpus)
    [finding] = project.findings["shop/wishlist.py"]
    assert finding.related
    assert set(finding.related) <= set(project.corpus.declarations_in(path))

    project.apply({path: text.replace("OrderSerializer", "OrderSerialiezr")})
    assert (judged, project.is_judged) == (["OrderSerialiezr"], False)
    assert [each.suggestion for each in project.findings[path]] == ["OrderSerializer"]


def test_nested_classes_wait_for_the_one_that_was_renamed(shop, judged):
    path, text = "shop/a.py", "class Outer:\n    class InnerSerialiezr(Serializer): ...\n"
    project = live.LiveProject(shop.write({path: text}).root, Settings(), no_progress)
    project.apply({path: text})
    judged.clear()
    project.apply({path: text.replace("Outer", "Other")})
    assert judged == ["Other"]
    project.judge_more()
    assert "InnerSerializer" in [each.suggestion for each in project.findings[path]]
