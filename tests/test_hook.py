"""Real pre-commit, which installs this repository from git into an environment of its own."""

import json
import shutil
import subprocess
import sys

import pytest

from support import REPOSITORY, SERIALIZERS, Project

IDENTITY = ("-c", "user.name=clusterls tests", "-c", "user.email=tests@example.invalid")


@pytest.fixture(scope="module")
def hook_source(tmp_path_factory):
    """The work tree as a commit, so that uncommitted changes are tested too."""
    source = Project(tmp_path_factory.mktemp("source"))
    for folder in ("clusterls", "engine"):
        shutil.copytree(
            REPOSITORY / folder, source.root / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", ".pre-commit-hooks.yaml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / file, source.root)
    source.git("init", "-q")
    source.git("add", "-A")
    source.git(*IDENTITY, "commit", "-qm", "hook")
    return (
        source.root,
        source.git("rev-parse", "HEAD").stdout.decode().strip(),
        tmp_path_factory.mktemp("home"),
    )


@pytest.fixture
def hooked(project, hook_source, monkeypatch):
    source, revision, home = hook_source
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home))

    def install(*arguments):
        hooks = [{"id": "clusterls", "args": arguments}]
        config = json.dumps({"repos": [{"repo": str(source), "rev": revision, "hooks": hooks}]})
        files = {
            "a.py": SERIALIZERS,
            "old.py": "class UserManagr: ...\n",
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
    project = hooked().write({"gift.py": source, "engine.py": "raise SystemExit(9)"})
    status, output = commit(project)
    assert status == 1
    assert project.run("check", "gift.py").stdout.splitlines()[0] in output
    assert "UserManagr" not in output
    assert (project.root / "gift.py").read_bytes() == source.encode()


def test_excluded_files_and_deletions_pass(hooked):
    project = hooked().write({"legacy/gift.py": "class GiftSerialzer: ...\n"})
    assert commit(project)[0] == 0
    (project.root / "old.py").unlink()
    assert commit(project)[0] == 0


def test_since_head_lets_old_names_be(hooked):
    project = hooked("--since", "HEAD").write({"old.py": "\nclass UserManagr: ...\n"})
    assert commit(project)[0] == 0
    status, output = commit(project.write({"old.py": "class UserManagr: ...\nclass MailReciever: ...\n"}))
    assert (status, "MailReciever" in output, "`UserManagr`" in output) == (1, True, False)


def test_each_finding_appears_once_when_files_come_in_batches(hooked):
    folder = "a_long_folder_name_" * 5
    project = hooked().write(
        {f"{folder}/m{number}.py": "" for number in range(2500)} | {"z.py": "class MailReciever: ..."}
    )
    project.git("add", "-A")
    command = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
    output = subprocess.run(command, cwd=project.root, capture_output=True, text=True).stdout
    assert sum(line.startswith(("Found ", "No findings")) for line in output.splitlines()) > 1
    assert output.count("[misspelled-word]") == 2
