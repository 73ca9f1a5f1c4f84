"""Inside a repository, git says which files belong to the project."""

import os

import pytest

from clusterls.workspace.files import git_files
from support import FAMILY, Project, needs_git

pytestmark = needs_git

CLASS = "class UserSeralizer: ...\n"


def read(project, **options):
    return [each["path"] for each in project.json("scan", **options)["declarations"]]


def test_a_tracked_file_is_read_whatever_gitignore_says(project):
    project.write({"lib/a.py": CLASS, "gone.py": CLASS}).commit()
    project.write({".gitignore": "lib/\n", "lib/b.py": CLASS})
    (project.root / "gone.py").unlink()
    assert read(project) == ["lib/a.py"]
    project.git("rm", "-q", "--cached", "lib/a.py")
    assert read(project) == []


def test_every_source_of_ignore_rules_takes_effect_at_once(project, tmp_path):
    project.commit()
    project.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Project(tmp_path / "linked").write(dict.fromkeys(["a.py", "b.py", "c.py"], CLASS))
    assert read(linked) == ["a.py", "b.py", "c.py"]
    project.write({".git/info/exclude": "a.py"})
    assert read(linked) == ["b.py", "c.py"]
    project.write({"personal": "b.py"}).git("config", "core.excludesFile", project.root / "personal")
    assert read(linked) == ["c.py"]


def test_a_file_in_conflict_is_read_once(project):
    project.write({"a.py": CLASS + "x = 0\n"}).commit()
    project.write({"a.py": CLASS + "x = 1\n"}).git("stash")
    project.write({"a.py": CLASS + "x = 2\n"}).commit()
    project.git("read-tree", "-m", "HEAD^", "HEAD", "stash")
    assert (git_files(project.root).paths, read(project)) == (["a.py"], ["a.py"])


def test_a_sparse_checkout_says_what_it_lacks(project):
    project.write({"near/a.py": CLASS, "far/b.py": CLASS}).commit()
    project.git("sparse-checkout", "set", "near")
    assert project.json("check")["left_out"]["files"] == {"outside the sparse checkout": 1}
    assert git_files(project.root / "near", whole_repository=True).absent == ["../far/b.py"]


def test_a_tracked_folder_that_became_a_link_is_not_followed(project, tmp_path):
    project.write({"lib/a.py": CLASS}).commit()
    (project.root / "lib").symlink_to((project.root / "lib").rename(tmp_path / "elsewhere"))
    assert read(project) == []


def test_a_project_in_an_ignored_folder_is_read_like_any_folder(project):
    project.write({".gitignore": "*", "scratch/clusterls.toml": "", "scratch/a.py": CLASS})
    assert (read(project), read(project, cwd="scratch")) == ([], ["a.py"])


def test_a_folder_of_repositories_is_several_projects(project, tmp_path):
    project.write({"a.py": CLASS, ".git/info/exclude": "b.py", "b.py": CLASS})
    assert read(Project(tmp_path).write({"c.py": CLASS})) == ["c.py", f"{project.root.name}/a.py"]


def test_the_variables_of_another_repositorys_hook_do_not_mislead(project, tmp_path):
    other = Project(tmp_path / "other").write({"b.py": CLASS})
    other.git("init", "-q")
    other.commit()
    project.write({"a.py": CLASS + FAMILY}).commit()
    project.write({".gitignore": "a.py"})
    hook = {"GIT_DIR": str(other.root / ".git"), "GIT_INDEX_FILE": str(other.root / ".git/index")}
    assert set(read(project, env=os.environ | hook)) == {"a.py"}
    assert project.findings("--since", "HEAD", env=os.environ | hook) == []


@pytest.mark.parametrize(
    ("variables", "cause"),
    [({"PATH": ""}, "git is not on PATH"), ({"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}, "dubious ownership")],
)
def test_without_gits_help_the_folder_is_walked_and_the_user_is_told(project, variables, cause):
    project.write({"a.py": CLASS + FAMILY, "b.py": CLASS, ".gitignore": "b.py"})
    no_trust = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    result = project.run("check", env=os.environ | no_trust | variables)
    assert (result.returncode, "a.py:1" in result.stdout, "b.py" in result.stdout) == (1, True, False)
    assert cause in result.stderr


def test_no_command_in_the_repositorys_settings_is_run(project, tmp_path):
    project.write({"a.py": CLASS + FAMILY, ".gitattributes": "*.py filter=a=b diff=odd"}).commit()
    # With the index's own time, git cannot trust the file's times and reads it through the filter.
    moment = (project.root / "a.py").stat().st_mtime_ns
    os.utime(project.root / ".git/index", ns=(moment, moment))
    trace = tmp_path / "ran"
    for key in ("core.fsmonitor", "filter.a=b.clean", "diff.odd.textconv", "diff.external"):
        project.git("config", key, f"touch '{trace}'; cat")
    project.git("config", "filter.a=b.required", "true")
    assert len(project.write({"b.py": "class MailSerilaizer: ..."}).findings("--since", "HEAD")) == 1
    assert not trace.exists()
    project.git("-c", "core.fsmonitor=", "diff-index", "HEAD")
    assert trace.exists()
