"""Real pre-commit, which installs this repository from git into an environment of its own."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from clusterls import __version__
from clusterls.workspace.files import project_files
from support import FAMILY, REPOSITORY, Project

IDENTITY = ("-c", "user.name=clusterls tests", "-c", "user.email=tests@example.invalid")


@pytest.fixture(scope="module")
def hook_source(tmp_path_factory):
    """The work tree as a commit, so that uncommitted changes are tested too."""
    source = Project(tmp_path_factory.mktemp("source"))
    paths = project_files(REPOSITORY).paths
    source.write({path: (REPOSITORY / path).read_bytes() for path in paths if (REPOSITORY / path).is_file()})
    source.git("init", "-q")
    source.git("add", "-A")
    source.git(*IDENTITY, "commit", "-qm", "hook")
    source.git("tag", f"v{__version__}")
    return source.root, tmp_path_factory.mktemp("home")


@pytest.fixture
def hooked(project, hook_source, monkeypatch):
    source, home = hook_source
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home))

    def install(**changes):
        """The manual's snippet, with these changes to its hook."""
        manual = (REPOSITORY / "docs/adoption.md").read_text("utf-8")
        (entry,) = yaml.safe_load(manual.split("```yaml")[1].partition("```")[0])["repos"]
        entry["hooks"][0] |= changes
        config = json.dumps({"repos": [entry | {"repo": str(source)}]})
        files = {
            "a.py": FAMILY,
            "old.py": "class UserSeralizer: ...\n",
            "clusterls.toml": 'exclude = ["legacy"]',
        }
        project.write({".pre-commit-config.yaml": config, **files}).commit()
        subprocess.run(
            [sys.executable, "-m", "pre_commit", "install"], cwd=project.root, check=True, capture_output=True
        )
        return project

    return install


def commit(project):
    project.git("add", "-A")
    result = subprocess.run(
        ["git", "commit", "-m", "change"], cwd=project.root, capture_output=True, text=True
    )
    assert "Traceback" not in result.stderr
    return result.returncode, result.stderr


def test_a_staged_slip_stops_the_commit_and_no_file_changes(hooked):
    source = 'class GiftSerialzer(Serializer):\r\n    name = "app.GiftSerialzer"\r\n'
    project = hooked(args=[]).write({"gift.py": source, "engine.py": "raise SystemExit(9)"})
    status, output = commit(project)
    assert status == 1
    assert project.run("check", "gift.py").stdout.splitlines()[0] in output
    assert "UserSeralizer" not in output
    assert [line.partition(":")[0] for line in output.strip().splitlines()[-2:]] == ["To fix", "To silence"]
    assert (project.root / "gift.py").read_bytes() == source.encode()


def test_the_advice_works_for_one_who_has_only_the_hook(hooked, monkeypatch):
    old = "class UserSeralizer: ...\n"
    project = hooked().write({"old.py": f"{old}class GiftSerialzer(Serializer): ...\n"})
    folders = [each for each in os.get_exec_path() if not shutil.which("clusterls", path=each)]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    fix, comment, _ = re.findall("`([^`]*clusterls[^`]*)`", commit(project)[1])
    subprocess.run(f"{fix} --write", shell=True, cwd=project.root, check=True, capture_output=True)
    assert (project.root / "old.py").read_text() == f"{old}class GiftSerializer(Serializer): ...\n"
    assert commit(project.write({"gift.py": f"{comment}\nclass GiftSerialzer(Serializer): ..."}))[0] == 0


def test_excluded_files_and_deletions_pass(hooked):
    project = hooked(args=[]).write({"legacy/gift.py": "class GiftSerialzer: ...\n"})
    assert commit(project)[0] == 0
    (project.root / "old.py").unlink()
    assert commit(project)[0] == 0


def test_since_head_lets_old_names_be(hooked):
    project = hooked().write({"old.py": "\nclass UserSeralizer: ...\n"})
    assert commit(project)[0] == 0
    status, output = commit(
        project.write({"old.py": "class UserSeralizer: ...\nclass MailSerilaizer: ...\n"})
    )
    assert (status, "MailSerilaizer" in output, "`UserSeralizer`" in output) == (1, True, False)


def pre_commit_run(project, *arguments):
    command = [sys.executable, "-m", "pre_commit", "run", *arguments]
    result = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    return result.returncode, re.findall(r"\] `(\w+)`", result.stdout)


def test_since_head_can_fail_in_ci_too(hooked):
    project = hooked().write({"old.py": "class UserSeralizer: ...\nclass MailSerilaizer: ...\n"})
    project.git("add", "-A")
    assert pre_commit_run(project) == (1, ["MailSerilaizer"])
    project.git("commit", "--no-verify", "-m", "unchecked")
    assert pre_commit_run(project, "--from-ref", "HEAD^", "--to-ref", "HEAD") == (1, ["MailSerilaizer"])
    assert pre_commit_run(project, "--all-files") == (1, ["UserSeralizer", "MailSerilaizer"])
    project.run("baseline")
    assert pre_commit_run(project, "--all-files") == (0, [])


def test_commit_dash_a_is_checked_though_nothing_is_staged(hooked):
    project = hooked().write({"old.py": "\nclass UserSeralizer: ...\n"})
    project.git("commit", "-am", "change")
    with pytest.raises(subprocess.CalledProcessError):
        project.write({"old.py": "class MailSerilaizer: ...\n"}).git("commit", "-am", "change")


def test_a_merge_without_conflicts_is_not_blamed_for_the_other_side(hooked):
    project = hooked()
    subprocess.run(
        [sys.executable, "-m", "pre_commit", "install", "-t", "pre-merge-commit"], cwd=project.root
    )
    project.git("switch", "-qc", "theirs")
    project.write({"theirs.py": "class MailSerilaizer: ..."}).git("add", "-A")
    project.git("commit", "--no-verify", "-m", "unchecked")
    project.git("switch", "-q", "main")
    assert re.search(rb"clusterls\.+Passed", project.git("merge", "--no-ff", "--no-edit", "theirs").stderr)


def test_infos_are_seen_and_a_clean_commit_has_only_pre_commits_own_lines(hooked):
    project = hooked()
    status, output = commit(project.write({"card.py": "class Card(Serializer): ...\n"}))
    assert (status, "rename to CardSerializer" in output) == (0, True)
    status, output = commit(project.write({"b.py": "class GiftSerializer(Serializer): ...", "b_pb2.py": ""}))
    assert re.fullmatch(r"clusterls\.+Passed\n- hook id: clusterls\n- duration: .*\n", output)


def test_each_finding_appears_once_when_files_come_in_batches(hooked):
    folder = "a_long_folder_name_" * 5
    project = hooked(args=[]).write(
        {f"{folder}/m{number}.py": "" for number in range(2500)}
        | {"a0.py": "class HomeSerializre: ...", "z.py": "class MailSerilaizer: ..."}
    )
    project.git("add", "-A")
    command = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
    output = subprocess.run(command, cwd=project.root, capture_output=True, text=True).stdout
    assert sum(line.startswith("Found ") for line in output.splitlines()) > 1
    assert output.count("warning[misspelled-word]") == 3
