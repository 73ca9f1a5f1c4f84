import os
import subprocess

import pytest

from support import FAMILY, Project, needs_git

pytestmark = needs_git


@pytest.fixture
def old(project):
    project.write({"a.py": FAMILY, "old.py": "class OldSerialzer: ...\n"}).commit()
    return project


def names(project, revision="HEAD", *paths, **options):
    return [found[0] for found in project.findings("--since", revision, *paths, **options)]


def test_committed_staged_and_untracked_classes_are_new(old):
    old.write({"b.py": "class GiftSerailizer: ..."}).commit()
    old.write({"c.py": "class CardSeriallizer: ..."}).git("add", "c.py")
    old.write(
        {
            "d.py": "class NoteSerializr: ...",
            "old.py": "\n\nclass OldSerialzer: ...\nclass UserSeralizer: ...",
        }
    )
    assert names(old) == ["CardSeriallizer", "NoteSerializr", "UserSeralizer"]
    assert names(old, "HEAD~1", "b.py") == ["GiftSerailizer"]


def test_a_file_is_new_by_its_content_however_git_tracks_it(old):
    old.write({"meant.py": "class GiftSerailizer: ..."}).git("add", "--intent-to-add", "meant.py")
    old.write({"forced.py": "class CardSeriallizer: ...", ".gitignore": "forced.py"})
    old.git("add", "--force", "forced.py")
    old.git("rm", "-q", "--cached", "old.py")
    assert names(old) == ["CardSeriallizer", "GiftSerailizer"]


def test_moving_a_file_or_a_class_makes_nothing_new(old):
    (old.root / "old.py").rename(old.root / "moved.py")
    assert names(old) == []
    old.write({"moved.py": "", "a.py": FAMILY + "class OldSerialzer: ...\n"})
    assert names(old) == []
    old.write({"copy.py": "class OldSerialzer: ...\n"})
    assert names(old) == ["OldSerialzer"]


def test_an_untracked_copy_does_not_make_a_staged_move_new(old):
    old.git("mv", "old.py", "moved.py")
    assert names(old.write({"backup.py": "class OldSerialzer: ...\n"}), "HEAD", "moved.py") == []


def test_what_the_other_branch_did_meanwhile_is_not_ours(old):
    old.git("branch", "work")
    old.write({"old.py": "class OldSerializer: ...\n"}).commit()
    old.git("switch", "-q", "work")
    assert names(old, "main") == []


def test_before_the_first_commit_everything_is_new(project):
    assert names(project.write({"a.py": FAMILY + "class UserSeralizer: ..."})) == ["UserSeralizer"]


def test_in_a_linked_work_tree_and_a_project_below_the_top(old, tmp_path):
    old.write(
        {"sub/clusterls.toml": "", "sub/all.py": FAMILY, "sub/a.py": "class UserSeralizer: ...\n"}
    ).commit()
    old.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Project(tmp_path / "linked").write(
        {"sub/a.py": "class UserSeralizer: ...\nclass MailSerilaizer: ..."}
    )
    assert names(linked, cwd="sub") == names(linked) == ["MailSerilaizer"]


def test_a_bad_revision_or_no_repository_is_named(old, tmp_path):
    assert "no revision `nope`" in old.run("check", "--since", "nope").stderr
    assert old.run("check", "--since=--output=x").returncode == 2
    assert "needs a git repository" in Project(tmp_path / "plain").run("check", "--since", "HEAD").stderr
    assert (
        "--since: git is not on PATH"
        in old.run("check", "--since", "HEAD", env=os.environ | {"PATH": ""}).stderr
    )


def branch(project, name, files):
    """Commit `files` on a new branch from main. Every branch changes `notes`, so any two conflict."""
    project.git("switch", "-qc", name, "main")
    project.write({"notes": name, **files}).commit()


def stop_at_conflict(project, *command):
    with pytest.raises(subprocess.CalledProcessError):
        project.git(*command)
    project.write({"notes": "settled", "ours.py": "class MailSerilaizer: ..."}).git("add", "-A")


@pytest.mark.parametrize("command", ["merge", "cherry-pick", "rebase"])
def test_only_what_was_written_while_settling_a_conflict_is_new(old, command):
    branch(old, "theirs", {"theirs.py": "class UserSeralizer: ..."})
    branch(old, "work", {"work.py": "class GiftSerailizer: ..."})
    stop_at_conflict(old, command, "theirs")
    assert names(old) == ["MailSerilaizer"]
    assert names(old, "main") == ["MailSerilaizer", "UserSeralizer", "GiftSerailizer"]
    if command == "merge":
        assert names(old, "theirs") == ["MailSerilaizer", "GiftSerailizer"]


def test_an_octopus_merge_and_a_revert_bring_nothing_new(old):
    for name, source in (("one", "class UserSeralizer: ..."), ("two", "class GiftSerailizer: ...")):
        old.git("switch", "-qc", name, "main")
        old.write({f"{name}.py": source}).commit()
    branch(old, "work", {"old.py": ""})
    old.git("merge", "--no-commit", "one", "two")
    assert names(old) == []
    old.commit()
    old.git("revert", "--no-commit", "HEAD^")
    assert (names(old), len(old.findings())) == ([], 3)


def clone(project, folder, *options):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", "--no-single-branch", *options, project.root.as_uri(), folder)
    return Project(folder)


def test_a_shallow_clone_is_used_only_if_it_holds_the_fork_point(old, tmp_path):
    old.commit()
    branch(old, "work", {"work.py": "class UserSeralizer: ..."})
    old.git("switch", "-q", "main")
    old.write({"old.py": ""}).commit()
    result = clone(old, tmp_path / "1", "--depth=1", "-b", "work").run("check", "--since", "origin/main")
    assert (result.returncode, "shallow clone" in result.stderr) == (2, True)
    assert names(clone(old, tmp_path / "2", "--depth=2", "-b", "work"), "origin/main") == ["UserSeralizer"]
    assert names(Project(tmp_path / "1")) == []


def test_a_shallow_clone_that_shows_only_an_earlier_fork_point_is_refused(old, tmp_path):
    old.git("branch", "first")
    old.write({"later.py": "class UserSeralizer: ..."}).commit()
    old.git("branch", "work")
    for name in ("main", "work"):
        old.git("switch", "-q", name)
        for step in range(3):
            old.write({name: str(step)}).commit()
        # A merge puts the first commit within reach, while the true fork point lies past the depth.
        merge = old.git("commit-tree", "-p", "HEAD", "-p", "first", "-m", "merge", "HEAD^{tree}")
        old.git("reset", "-q", merge.stdout.decode().strip())
    assert names(old, "main") == []
    assert (
        "shallow clone"
        in clone(old, tmp_path / "2", "--depth=2").run("check", "--since", "origin/main").stderr
    )


def test_a_partial_clone_fetches_nothing_and_says_what_would(old, tmp_path, monkeypatch):
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    old.write({"old.py": "class OldSerialzer: ...\nclass UserSeralizer: ...\n"}).commit()
    partial = clone(old, tmp_path / "partial", "--filter=blob:none")
    result = partial.run("check", "--since", "HEAD^")
    assert (result.returncode, "git diff --stat" in result.stderr) == (2, True)
    partial.git("diff", "--stat", "HEAD^")
    assert names(partial, "HEAD^") == ["UserSeralizer"]


@pytest.mark.parametrize("hidden_by", ["settings", "sparse checkout"])
def test_a_class_in_a_changed_file_that_is_not_read_has_not_moved(old, hidden_by):
    old.write({"far/a.py": "class UserSeralizer: ...\n"}).commit()
    old.write({"far/a.py": "\nclass UserSeralizer: ...\n"}).commit()
    if hidden_by == "settings":
        old.write({"clusterls.toml": 'exclude = ["far"]'})
    else:
        old.git("sparse-checkout", "set", "near")
    assert names(old.write({"b.py": "class UserSeralizer: ..."}), "HEAD^") == ["UserSeralizer"]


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
