"""Hover, completion and the view: what the server says of families, conventions and splits."""

import shutil

import pytest

from lsp import path_of
from support import TOPICS, needs_git, python_classes


def rows(client, *labels):
    """The view's rows by label, below the row that these labels lead to."""
    found = client.command("view")
    for label in labels:
        [parent] = [row for row in found if row["label"] == label]
        found = client.command("view", parent=parent["id"])
    assert len({tuple(row["id"]) for row in found}) == len(found)
    return {row["label"]: row for row in found}


def descriptions(client, *labels):
    return {label: row["description"] for label, row in rows(client, *labels).items()}


def hover(client, file, line):
    return client.at("hover", file, line, 8)["contents"]["value"]


def test_hover_gives_the_convention_the_family_and_linked_relatives(client, store):
    file, voucher = store.root / "data/repositories.py", store.root / "data/voucher.py"
    client.start(store.root).edit(file, "\n" + file.read_text())
    assert client.at("hover", file, 1, 10)["range"]["start"] == {"line": 1, "character": 6}
    assert client.at("hover", file, 1, 2) is None
    convention, family, nearest = hover(client, file, 1).split("\n\n")
    exception = f"[`Voucher`]({voucher.as_uri()}#L1)"
    assert convention == f"Subclasses of `Repository` end in `Repository`: 12 of 13, all but {exception}."
    assert family == "`AccountRepository` belongs to the `…Repository` family of 13 classes."
    # The link has the line in the unsaved text.
    assert f"[`CouponRepository`]({file.as_uri()}#L10)" in nearest
    assert "`Voucher` is an exception in the `…Repository` family" in hover(client, voucher, 0)
    assert client.at("hover", store.root / "main.py", 0, 8) is None


def offers(client, file, text):
    """The names offered where `text` has its `|`, after the first, which is the name as typed."""
    before, _, after = text.partition("|")
    client.edit(file, before + after)
    result = client.at("completion", file, before.count("\n"), len(before.split("\n")[-1]))
    if not result:
        return []
    first, *others = sorted(result["items"], key=lambda item: item["sortText"])
    assert [item for item in result["items"] if item.get("preselect")] == [first]
    span = first["textEdit"]["range"]
    line = (before + after).split("\n")[span["start"]["line"]]
    assert first["textEdit"]["newText"] == line[span["start"]["character"] : span["end"]["character"]]
    return [(item["textEdit"]["newText"], item["label"]) for item in others]


def test_completion_offers_the_label_only_on_a_name_that_lacks_it(client, store):
    file = store.root / "data/gift.py"
    client.start(store.root).ready()
    for text in ("class Gift|", "class GiftRep|", "class Gift|(Repository):", "class Gi|ft(Repository): ..."):
        assert ("GiftRepository", "…Repository") in offers(client, file, text), text
    for text in ("x = Gift|", "# class Gift|", '"""\nthis class Gift|\n"""', "class GiftRepository|"):
        assert offers(client, file, text) == [], text


@pytest.mark.parametrize(
    ("extension", "declaration", "typed"),
    [
        ("go", "package jobs\n\ntype {} struct {{}}\n", "package jobs\n\ntype Gift|\n\nfunc main() {}\n"),
        ("go", "package jobs\n\ntype {} struct {{}}\n", "package jobs\n\ntype Gift| struct {\n"),
        ("java", "@Job public class {} {{}}", "@Job public class Gift|"),
        ("ts", "export type {} = {{}};", "export type Gift|"),
        ("rb", "class {}\nend\n", "class Gift|"),
        ("rs", "pub struct {};", "pub(crate) struct Gift|"),
        ("php", "<?php\nclass {} {{}}", "<?php\nfinal class Gift|"),
        ("kt", "class {}", "data class Gift|"),
    ],
)
def test_completion_in_other_languages(client, project, extension, declaration, typed):
    project.write(
        {f"jobs/{at}.{extension}": declaration.format(f"{name}Task") for at, name in enumerate(TOPICS)}
    )
    client.start(project.root).ready()
    assert offers(client, project.root / f"jobs/new.{extension}", typed)[0][0] == "GiftTask"


def test_completion_agrees_with_suggest_and_obeys_the_settings(client, store):
    store.write({"clusterls.toml": '[[conventions]]\nwhen = { folder = "data" }\nsuffix = "Store"\n'})
    client.start(store.root).ready()
    [suggested] = store.json("suggest", "Gift", "--in", "data/gift.py")["suggestions"]
    assert offers(client, store.root / "data/gift.py", "class Gift|") == [(suggested["name"], "…Store")]


def test_the_view_has_families_conventions_and_splits_with_exceptions_first(client, store):
    client.start(store.root).ready()
    assert list(rows(client)) == ["Splits", "Conventions", "Families"]
    expected = {"repository": "13, with 1 exception", "client": "7", "(no family)": "1"}
    assert descriptions(client, "Families") == expected
    members = rows(client, "Families", "repository")
    assert list(members) == ["Voucher", *(f"{topic}Repository" for topic in TOPICS)]
    assert members["Voucher"]["kind"] == "exception"
    assert path_of(members["Voucher"]["place"]["uri"]) == store.root / "data/voucher.py"
    for convention in store.json("conventions")["conventions"]:
        listed = rows(client, "Conventions", f"…{convention['suffix']}")
        assert sorted(listed) == sorted(convention["followers"] + convention["exceptions"])
    assert descriptions(client, "Splits", "Api or API") == {"Api": "4", "API": "3"}
    assert client.command("view", parent=["families", "gone"]) == []


def test_the_view_follows_unsaved_text_and_folders_on_disk(client, store):
    file = store.root / "data/voucher.py"
    client.start(store.root).ready()

    def wait_for_news(change):
        revision = client.sent("clusterls/status")[-1]["revision"]
        change()
        client.wait(lambda: client.sent("clusterls/status")[-1]["revision"] != revision)

    wait_for_news(lambda: client.edit(file, python_classes(["VoucherRepository"], "Repository")))
    assert descriptions(client, "Families")["repository"] == "13"
    wait_for_news(lambda: (store.root / "web").rename(store.root / "http"))
    client.wait(lambda: "client" in rows(client, "Families"))
    assert rows(client, "Families", "client")["AccountApiClient"]["tooltip"] == "http/clients.py"
    wait_for_news(lambda: shutil.rmtree(store.root / "http"))
    client.wait(lambda: list(rows(client, "Families")) == ["repository", "(no family)"])


@needs_git
def test_the_view_shows_the_open_folders_and_nested_projects(client, store):
    store.write({"web/inner/clusterls.toml": "", "web/inner/a.py": python_classes(["One", "Two"])})
    client.start(store.root / "web").ready()
    assert descriptions(client) == {store.root.name: "7 classes", "inner": "2 classes"}
    assert descriptions(client, store.root.name, "Families") == {"client": "7"}
    assert client.sent("clusterls/status")[-1]["classes"] == 9
    assert " in 9 classes" in store.run("check", "web").stdout


@pytest.mark.parametrize(("winner", "losers"), [(0, TOPICS[1:7:2]), (1, TOPICS[:7:2])])
def test_settling_a_split_reports_the_other_form(client, store, winner, losers):
    client.start(store.root).ready()
    choices = rows(client, "Splits")["Api or API"]["choices"]
    client.command("addSettings", **choices[winner]["addition"])
    client.wait(lambda: "Splits" not in rows(client))
    expected = [f"{topic}{choices[1 - winner]['label']}Client" for topic in losers]
    client.wait(
        lambda: [name for _, _, name, rule in client.problems() if rule == "word-variant"] == expected
    )


@pytest.mark.parametrize(
    "config", [{}, {"pyproject.toml": "[project]\n[tool.clusterls]\nhints = true\n[tool.x]\n"}]
)
def test_settling_rival_labels(client, project, config):
    names = [topic + ("Error" if at < 7 else "Exception") for at, topic in enumerate(TOPICS)]
    project.write({"errors.py": python_classes(names, "Exception"), **config})
    client.start(project.root).ready()
    client.command("addSettings", **rows(client, "Splits")["…Error or …Exception"]["choices"][0]["addition"])
    client.wait_for_names(*names[7:])
    assert [new for *_, new in project.findings()] == [f"{topic}Error" for topic in TOPICS[7:]]
