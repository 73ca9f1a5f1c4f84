import json

import pytest

from clusterls.workspace import Workspace
from support import FAMILY

FILE = "clusterls-baseline.json"
TYPO, CARD = "class UserSeralizer: ...\n", "class CardSerialzer(Serializer): ...\n"


@pytest.fixture
def recorded(project):
    project.write({"clusterls.toml": "", "all.py": FAMILY, "app/user.py": TYPO, "card.py": CARD})
    assert project.run("baseline").stdout.startswith(f"Recorded 2 findings in {FILE}.")
    return project


def places(project, *arguments):
    return [(each["name"], each["path"]) for each in project.json("check", *arguments)["findings"]]


def entries(project):
    return [each["name"] for each in json.loads((project.root / FILE).read_bytes())["findings"]]


def test_the_file_is_sorted_with_one_entry_a_line(recorded):
    assert (recorded.root / FILE).read_bytes().decode().split("\n") == [
        "{",
        '  "version": 1,',
        '  "findings": [',
        '    {"name": "CardSerialzer", "rule": "misspelled-word", "path": "card.py"},',
        '    {"name": "UserSeralizer", "rule": "misspelled-word", "path": "app/user.py"}',
        "  ]",
        "}",
        "",
    ]


def test_only_later_findings_are_reported(recorded):
    result = recorded.run("check", "--fail-on", "info")
    assert (result.returncode, result.stdout) == (
        0,
        "No findings in 38 classes, besides 2 in the baseline.\n",
    )
    recorded.write({"mail.py": "class MailSerilaizer: ..."})
    assert places(recorded) == [("MailSerilaizer", "mail.py")]
    assert [each.declaration.name for each in Workspace(recorded.root).findings()] == ["MailSerilaizer"]
    assert len(places(recorded, "--no-baseline")) == 3


def test_an_entry_follows_its_class_and_covers_no_copy(recorded):
    recorded.write({"app/user.py": "", "lib/user.py": f"\n\n{TYPO}"})
    assert places(recorded) == places(recorded, "lib/user.py") == []
    recorded.write({"a/copy.py": TYPO})
    assert places(recorded) == places(recorded, "a/copy.py") == [("UserSeralizer", "a/copy.py")]
    assert places(recorded, "lib/user.py") == []


def test_a_rerun_drops_what_no_longer_applies_within_its_paths(recorded):
    recorded.write({"app/user.py": "class UserSerializer: ...", "card.py": ""})
    assert "(0 added, 1 dropped)" in recorded.run("baseline", "app").stdout
    assert entries(recorded) == ["CardSerialzer"]
    recorded.run("baseline")
    assert (entries(recorded), places(recorded)) == ([], [])


def test_a_rerun_in_a_sparse_checkout_keeps_what_it_cannot_see(recorded):
    recorded.commit()
    recorded.git("sparse-checkout", "set", "other")
    recorded.run("baseline")
    assert entries(recorded) == ["CardSerialzer", "UserSeralizer"]


def test_each_project_has_its_own(recorded):
    recorded.write({"sub/clusterls.toml": "", "sub/all.py": FAMILY, "sub/a.py": TYPO})
    assert places(recorded) == [("UserSeralizer", "sub/a.py")]
    recorded.run("baseline")
    assert (places(recorded), (recorded.root / "sub" / FILE).exists()) == ([], True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_read_however_it_was_saved(recorded, encoding):
    text = json.dumps(json.loads((recorded.root / FILE).read_bytes()), indent=4)
    assert places(recorded.write({FILE: text.replace("\n", "\r\n").encode(encoding)})) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is damaged"),
        ('{"version": 1, "findings": [{"name": "A"}]}', "missing required field `rule`"),
        ('{"version": 1, "findings": [\n<<<<<<< HEAD\n=======\n>>>>>>> main\n]}', "merge conflict"),
        ('{"version": 2, "other": []}', "has version 2"),
    ],
)
def test_a_damaged_file_is_named_and_left_as_it_is(recorded, content, cause):
    recorded.write({FILE: content})
    for command in ("check", "baseline"):
        result = recorded.run(command)
        assert (result.returncode, FILE in result.stderr, cause in result.stderr) == (2, True, True)
    assert (recorded.root / FILE).read_text() == content
    assert recorded.run("check", "--no-baseline").returncode == 1
