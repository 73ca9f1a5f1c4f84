import pytest

from support import SERIALIZERS, Project


@pytest.fixture
def old(project):
    project.write({"a.py": SERIALIZERS, "old.py": "class OldSerialzer: ...\n"}).commit()
    return project


def names(project, revision="HEAD", *paths, **options):
    return [found[0] for found in project.findings("--since", revision, *paths, **options)]


def test_committed_staged_and_untracked_classes_are_new(old):
    old.write({"b.py": "class GiftSerailizer: ..."}).commit()
    old.write({"c.py": "class CardSeriallizer: ..."}).git("add", "c.py")
    old.write(
        {"d.py": "class NoteSerializr: ...", "old.py": "\n\nclass OldSerialzer: ...\nclass UserManagr: ..."}
    )
    assert names(old) == ["CardSeriallizer", "NoteSerializr", "UserManagr"]
    assert names(old, "HEAD~1", "b.py") == ["GiftSerailizer"]


def test_moving_a_file_or_a_class_makes_nothing_new(old):
    (old.root / "old.py").rename(old.root / "moved.py")
    assert names(old) == []
    old.write({"moved.py": "", "a.py": SERIALIZERS + "class OldSerialzer: ...\n"})
    assert names(old) == []
    old.write({"copy.py": "class OldSerialzer: ...\n"})
    assert names(old) == ["OldSerialzer"]


def test_what_the_other_branch_did_meanwhile_is_not_ours(old):
    old.git("branch", "work")
    old.write({"old.py": "class OldSerializer: ...\n"}).commit()
    old.git("switch", "-q", "work")
    assert names(old, "main") == []


def test_before_the_first_commit_everything_is_new(project):
    assert names(project.write({"a.py": "class UserManagr: ..."})) == ["UserManagr"]


def test_in_a_linked_work_tree_and_a_project_below_the_top(old, tmp_path):
    old.write({"sub/clusterls.toml": "", "sub/a.py": "class UserManagr: ...\n"}).commit()
    old.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Project(tmp_path / "linked").write(
        {"sub/a.py": "class UserManagr: ...\nclass MailReciever: ..."}
    )
    assert names(linked, cwd="sub") == names(linked) == ["MailReciever"]


def test_a_bad_revision_or_no_repository_is_named(old, tmp_path):
    assert "no revision `nope`" in old.run("check", "--since", "nope").stderr
    assert old.run("check", "--since=--output=x").returncode == 2
    assert "needs a git repository" in Project(tmp_path / "plain").run("check", "--since", "HEAD").stderr
    assert (
        "needs git"
        in old.run("check", "--since", "HEAD", env={"PATH": "", "CLUSTERLS_CACHE_DIR": str(tmp_path)}).stderr
    )


def test_a_test_left_behind_by_a_rename(project):
    tests = {"test/ClientTest.java": "class ClientTest {}", "test_a.py": "class TestReader: ..."}
    project.write(
        {"Client.java": "class Client {}", "a.py": "class Reader: ...\nclass Other: ...", **tests}
    ).commit()
    (project.root / "Client.java").unlink()
    project.write({"Gateway.java": "class Gateway {}", "a.py": "\nclass Loader: ...\nclass Other: ..."})
    assert project.findings("--since", "HEAD") == [
        ("ClientTest", "stale-test-name", "GatewayTest"),
        ("TestReader", "stale-test-name", "TestLoader"),
    ]
    assert project.findings() == []
