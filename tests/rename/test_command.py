import codecs
import json
import os
import signal
import subprocess
import sys

import pytest

from clusterls.rename import Edit, plan_rename
from clusterls.scan.source import scan_source
from clusterls.workspace import Workspace
from support import CLUSTERLS, Project, needs_git, posix_only

JAVA = {
    "sp äce/Old.java": "/* é 😀 */ class Old {}",
    "sp äce/A.java": "class A { Old a; }\n",
    "sp äce/B.java": "class B { Old a; }\n",
}
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf16": lambda text: text.encode("utf-16"),
    "utf16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "no final newline" if os.name == "nt" else 'no "final" newline': lambda text: text.rstrip().encode(),
}


def state(project):
    paths = [path for path in project.root.rglob("*") if ".git" not in path.parts]
    return {
        path.relative_to(project.root).as_posix(): (path.read_bytes(), path.stat().st_mode)
        for path in paths
        if path.is_file()
    }


def apply_diff(project, *arguments, cwd=""):
    diff = subprocess.run([CLUSTERLS, "rename", *arguments], cwd=project.root / cwd, capture_output=True)
    assert diff.returncode == 0, diff.stderr
    project.git("-C", cwd, "apply", input=diff.stdout)


@pytest.mark.parametrize("how", ["write", "diff"])
def test_only_the_names_bytes_change(project, how):
    text = "# Le café coûte 2 € à Zoë\x0c\nfrom core import {0}\n\nx = 'déjà', {0}\n"
    project.write({f"{name}.py": save(text.format("Old")) for name, save in SAVED_AS.items()})
    project.write({"core.py": "class Old: pass\n"})
    (project.root / "bom.py").chmod(0o755)
    before = state(project)
    if how == "write":
        assert project.run("rename", "Old", "Newer", "--write").stdout == ""
    else:
        apply_diff(project, "Old", "Newer")
    expected = {f"{name}.py": save(text.format("Newer")) for name, save in SAVED_AS.items()}
    expected["core.py"] = b"class Newer: pass\n"
    assert state(project) == {path: (data, before[path][1]) for path, data in expected.items()}


@pytest.mark.parametrize("new", ["Nouvé", "OLD"])
def test_diff_and_write_agree_on_moves(project, tmp_path, new):
    twin = Project(tmp_path / "twin").write(JAVA)
    before = state(project.write(JAVA))
    result = project.run("rename", "Old", new)
    assert state(project) == before
    assert "3 edits in 3 files" in result.stderr
    apply_diff(project, "Old", new)
    twin.run("rename", "Old", new, "--write")
    assert state(project) == state(twin)
    assert set(state(twin)) == {f"sp äce/{name}.java" for name in (new, "A", "B")}


@needs_git
def test_project_below_the_top_of_its_repository(project):
    files = {"sub/clusterls.toml": "", "sub/a.py": "class Old: pass\n", "b.py": "from sub.a import Old\n"}
    assert "../b.py:1:19" in project.write(files).run("rename", "Old", "New", cwd="sub").stderr
    (project.root / "b.py").unlink()
    apply_diff(project, "Old", "New", cwd="sub")
    assert (project.root / "sub/a.py").read_text() == "class New: pass\n"


def test_json(project):
    plan = project.write(JAVA | {"notes.md": "See Old.\n"}).json("rename", "Old", "New")
    assert plan["edits"][-1] == {
        "path": "sp äce/Old.java",
        "line": 1,
        "column": 17,
        "old": "Old",
        "new": "New",
    }
    assert plan["moves"] == [{"old": "sp äce/Old.java", "new": "sp äce/New.java"}]
    assert plan["mentions"] == [{"path": "notes.md", "line": 1, "column": 5, "text": "See Old."}]
    assert plan["written"] is False


@needs_git
def test_choosing_the_class(project):
    project.write({"a/x.py": "class Old: pass\n", "b/x.py": "\nclass Old: pass\n"})
    result = project.run("rename", "Old", "New")
    assert (result.returncode, result.stdout) == (2, "")
    assert "x.py:1  a.x.Old" in result.stderr
    assert "FILE:LINE" in result.stderr
    for old in ("b.x.Old", "b/x.py:2", "b/x.py:Old"):
        assert project.json("rename", old, "New")["declaration"]["path"] == "b/x.py"
    assert project.json("rename", "x.py:1", "New", cwd="a")["declaration"]["path"] == "a/x.py"
    assert "did you mean `Old`?" in project.run("rename", "Olde", "New").stderr


def test_a_stub_is_no_rival(project):
    project.write({"a.py": "class Old: pass\n", "a.pyi": "class Old: ...\n"})
    assert [edit["path"] for edit in project.json("rename", "Old", "New")["edits"]] == ["a.py", "a.pyi"]


def test_files_that_are_not_scanned_change_too(project):
    user = "from core import Old\n"
    users = ["skip/a.py", "vendor/a.py", "a_pb2.py", "nested/a.py", "forced/a.py"]
    settings = {"clusterls.toml": 'exclude = ["skip"]', "nested/clusterls.toml": "", ".gitignore": "forced\n"}
    project.write(dict.fromkeys(users, user) | settings | {"core.py": "class Old: pass\n"})
    project.git("add", "-f", "forced")
    assert {edit["path"] for edit in project.json("rename", "Old", "New")["edits"]} == {*users, "core.py"}


def test_buffers_take_the_place_of_the_disk(project):
    project.write({"a.py": "from b import Old\n", "c.py": "from b import Old\n"})
    buffers = {"b.py": "x = '😀'; y = 1\nclass Old: pass\n", "c.py": "\nx = '😀'; from b import Old\n"}
    (declaration,) = scan_source("b.py", buffers["b.py"].encode()).declarations
    plan = plan_rename(Workspace(project.root), declaration, "New", buffers)
    places = {"a.py": (1, 15), "b.py": (2, 7), "c.py": (2, 24)}
    assert plan.edits == {path: [Edit(*place, "Old", "New")] for path, place in places.items()}
    assert plan.texts == buffers | {"a.py": "from b import Old\n"}


def assert_unchanged_by(project, reason, new="New", **options):
    before = state(project)
    result = project.run("rename", "Old", new, "--write", **options)
    assert result.returncode == 2
    assert reason in result.stderr
    assert state(project) == before


def test_read_only_file(project):
    (project.write(JAVA).root / "sp äce/B.java").chmod(0o444)
    assert_unchanged_by(project, "B.java is read-only")


def test_name_that_the_encoding_cannot_hold(project):
    project.write(JAVA | {"C.java": "/* déjà vu à Zoë */ class C { Old a; }".encode("cp1252")})
    assert_unchanged_by(project, "cannot hold the new name", "Новый")


@posix_only
def test_no_room_to_write(project):
    import resource

    project.write(JAVA | {"Z.java": "class Z { Old a; }" + "\n" * 100_000})
    limit = (50_000, 50_000)
    assert_unchanged_by(
        project, "none was changed", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )


STRUCK = """
import errno, os, sys
from clusterls.cli import main
step, number = map(int, sys.argv[1:])
def strike(event, arguments):
    global step
    if event == "os.rename" and str(arguments[1]).startswith(os.getcwd()) and (step := step - 1) == -1:
        if not number:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        os.kill(os.getpid(), number)
sys.addaudithook(strike)
sys.exit(main(["rename", "Old", "New", "--write"]))
"""
STEPS = range(7)


def strike(project, step, number):
    """Fail, or take a signal, just before one of the write's file operations."""
    command = [sys.executable, "-P", "-c", STRUCK, str(step), str(int(number))]
    result = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    assert "Traceback" not in result.stderr
    return result.returncode


def renamed(files):
    return {
        path.replace("Old", "New"): (data.replace(b"Old", b"New"), mode)
        for path, (data, mode) in files.items()
    }


@pytest.mark.parametrize("step", STEPS)
def test_failure_part_way_restores_the_rest(project, step):
    before = state(project.write(JAVA))
    assert strike(project, step, 0) == 2
    assert state(project) == before


@pytest.mark.parametrize(("step", "status"), [(0, 130), (3, 0)])
@posix_only
def test_ctrl_c_leaves_all_or_nothing(project, step, status):
    before = state(project.write(JAVA))
    assert strike(project, step, signal.SIGINT) == status
    assert state(project) == (before if status else renamed(before))


@pytest.mark.parametrize("step", STEPS)
@posix_only
def test_the_next_run_recovers_from_a_kill(project, step):
    before = state(project.write(JAVA))
    assert strike(project, step, signal.SIGKILL) == -signal.SIGKILL
    assert "Undid" in project.run("rename", "Old", "New", "--write").stderr
    assert state(project) == renamed(before)


@posix_only
def test_recovery_keeps_later_edits(project):
    strike(project.write(JAVA), 3, signal.SIGKILL)
    assert "cut short" in project.run("rename", "Old", "New").stderr
    project.write({"sp äce/A.java": "class A { New edited; }\n"})
    assert_unchanged_by(project, "A.java has changed since")


def test_journal_cannot_reach_outside_the_project(project):
    stage = {"journal.json": json.dumps([["../x", "../x"]]), "0.old": "planted", "0.new": "kept"}
    project.write(
        JAVA | {f".clusterls-rename-x/{name}": text for name, text in stage.items()} | {"../x": "kept"}
    )
    assert_unchanged_by(project, "outside the project")
    assert (project.root / "../x").read_text() == "kept"
