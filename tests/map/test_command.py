import pytest

from support import SERIALIZERS, python_classes


def test_json_holds_the_page_only_when_no_file_is_named(project):
    project.write(
        {"a.py": python_classes(["FooBarOne", "FooBarTwo", "Zebra", "Yak"]), "b.py": "class Yak: ..."}
    )
    counts = {"root": str(project.root), "classes": 5, "names": 4, "clusters": 3, "findings": 0}
    counts |= {"families": 0, "conventions": 0, "splits": 0}

    written = project.json("report", "-o", "map.html")

    assert written == {**counts, "output": str(project.root / "map.html")}
    page = (project.root / "map.html").read_text("utf-8")
    assert project.json("report") == {**counts, "output": None, "html": page}
    assert project.run("report", "-o", "-").stdout == page


def test_the_page_holds_no_path_of_this_machine(project):
    page = project.write({"app/a.py": SERIALIZERS}).json("report", project.root / "app")["html"]

    assert "<h1>my pröject/app</h1>" in page
    assert project.root.parent.name not in page
    assert "site-packages" not in page


def test_a_folder_is_mapped_alone_but_judged_by_the_whole_project(project):
    typo = python_classes(["VoucherSeralizer"], "Serializer")
    project.write({"api/a.py": SERIALIZERS, "new/b.py": typo})

    new, api = project.json("report", "new"), project.json("report", "api")

    assert (new["classes"], new["findings"]) == (1, 1)
    assert (api["classes"], api["findings"]) == (12, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "-o map.html"),
        (["-o", "a.py"], "a.py: exists and is not an .html file"),
        (["-o", "."], "is a folder"),
        (["-o", "missing/map.html"], "missing does not exist"),
        (["missing", "-o", "old.html"], "missing: no such file or folder"),
    ],
)
def test_bad_usage_is_explained_and_loses_nothing(project, arguments, message):
    files = {"a.py": SERIALIZERS, "old.html": "an earlier map"}

    result = project.write(files).run("report", *arguments)

    assert result.returncode == 2
    assert message in result.stderr
    assert {path.name: path.read_text() for path in project.root.iterdir() if path.is_file()} == files
