"""No place is left behind in silence: it is renamed, shown to be something else, or listed."""

import random
import re

import pytest

from clusterls.rename import Rename, plan_rename, plan_renames
from clusterls.rename.file import File
from clusterls.workspace import Workspace
from support import posix_only

PYTHON = {"shop/__init__.py": "", "shop/core.py": "class «UserMgr»: pass\n"}
JAVA = {"p/UserMgr.java": "package p; public class «UserMgr» {}"}
SCRIPT = {"src/UserMgr.js": "export class «UserMgr» {}\n"}
LISTED = {
    "jni": (JAVA, "a.c", "int Java_p_UserMgr_run() {}"),
    "generated class": (JAVA, "U.java", "class U { UserMgrBuilder a; }"),
    "bean name": (JAVA, "a.xml", '<ref bean="userMgr"/>'),
    "reverse relation": (PYTHON, "a.py", "order.usermgr_set.all()\n"),
    "lookup": (PYTHON, "a.py", "orders.filter(usermgr__pk=1)\n"),
    "template": (PYTHON, "templates/usermgr_list.html", ""),
    "package under another name": (PYTHON, "a.py", "import mylib\nmylib.UserMgr()\n"),
    "migration keeps the past": (PYTHON, "migrations/a.py", "old = 'shop.core.UserMgr'\n"),
    "bundler alias": (SCRIPT, "a.js", 'import { UserMgr } from "shared";'),
    "global": (SCRIPT, "a.js", 'import "./setup"; new UserMgr();'),
    "glob": (JAVA, "pom.xml", "<include>**/*Mgr.java</include>"),
    "utf-16": (JAVA, "a.ini", "a=UserMgr\r\n".encode("utf-16")),
}


@pytest.mark.parametrize(("home", "path", "source"), LISTED.values(), ids=LISTED)
def test_listed(rename, project, home, path, source):
    project.write({path: source})
    plan = rename(home, "UserManager")
    assert path in {mention.path for mention in plan.mentions}
    assert path not in plan.edits


SHOWN = {
    "required library": PYTHON | {"requirements.txt": "lib==1\n", "a.py": "from lib import UserMgr\n"},
    "dependency": SCRIPT
    | {"package.json": '{"dependencies": {"a": "1"}}', "a.js": 'import { UserMgr } from "a";'},
    "variable": JAVA | {"p/U.java": "package p; class U { int f(«UserMgr» userMgr) { return userMgr.a; } }"},
    "longer class": JAVA | {"U.java": "class UserMgrPool { UserMgrPool a; }"},
    "unexported type": {"a.ts": "export {}; interface «Props» {}", "b.ts": "// Props\nconst a = 'Props';"},
}


@pytest.mark.parametrize("files", SHOWN.values(), ids=SHOWN)
def test_not_listed(rename, files):
    assert rename(files, "UserManager").mentions == []


@pytest.mark.parametrize(
    "files",
    [
        PYTHON
        | {
            "shop/lazy.py": "def __getattr__(n): ...\n",
            "a.py": "from shop.lazy import «UserMgr»\n«UserMgr»\n",
        },
        PYTHON | {"a.py": "def f(module):\n    return module.«UserMgr»\n"},
        {"b.ts": "export class «UserMgr» {}", "a.ts": 'import { «UserMgr» } from "~/b"; «UserMgr»;'},
    ],
)
def test_an_untraced_use_of_a_unique_name_is_renamed_and_listed(rename, files):
    assert ["traced" in mention.note for mention in rename(files).mentions] == [True]


def test_a_common_word_in_prose_is_listed_once(rename):
    (mention,) = rename({"a.py": "class «Order»: pass\n", "a.md": "An Order is placed.\n" * 50}).mentions
    assert "50 places" in mention.note


STAYS = {
    "variant": {"src/UserMgr.web.js": ""},
    "mock": {"src/__mocks__/UserMgr.js": ""},
    "script": {"package.json": '{"scripts": {"start": "node src/UserMgr"}}'},
    "glob": {"build.js": 'find("src/*Mgr.js");'},
}


@pytest.mark.parametrize("files", STAYS.values(), ids=STAYS)
def test_a_file_that_something_else_needs_stays(rename, files):
    assert rename.plan(SCRIPT).moves
    assert not rename.plan(SCRIPT | files).moves


@posix_only
def test_a_link_to_a_file_that_must_move(rename, project):
    (project.root / "UserMgr.java").symlink_to("p/UserMgr.java")
    assert "links to it" in rename.refusal(JAVA)


def test_sparse_checkout(project):
    project.write({"lib/a.py": "class Old: pass\n", "app/b.py": "from lib.a import Old\n"})
    project.commit()
    project.git("sparse-checkout", "set", "lib")
    result = project.run("rename", "Old", "New", "--write")
    assert (result.returncode, "sparse checkout" in result.stderr) == (2, True)


def test_a_change_of_case_reaches_a_git_that_ignores_case(project):
    project.write({"sub/clusterls.toml": "", "sub/UrlMap.java": "class UrlMap {}"})
    project.git("add", "-A")
    project.git("config", "core.ignorecase", "true")
    project.run("rename", "UrlMap", "URLMap", "--write", cwd="sub")
    assert project.git("ls-files", "*.java").stdout.split() == [b"sub/URLMap.java"]


FRAGMENTS = {
    "py": ["from lib import N", "from core import N", "x.N", "N()", "'N'", "# N", "f(N=1)", "x = [N N) ]"],
    "ts": ['import { N } from "lib";', 'import { N } from "./core";', "x.N;", "new N();", "'N';", "// N"],
}


@pytest.mark.parametrize("ending", FRAGMENTS)
def test_every_file_that_keeps_the_name_is_listed(project, ending):
    rng, home = random.Random(0), {"py": "class UserMgr: pass\n", "ts": "export class UserMgr {}"}[ending]
    lines = [line.replace("N", "UserMgr") for line in FRAGMENTS[ending] if "=" not in line]
    files = {f"a{n}.{ending}": "\n".join(rng.sample(lines, 2)) + "\n" for n in range(60)}
    workspace = Workspace(project.write(files | {f"core.{ending}": home}).root, use_cache=False)
    plan = plan_rename(workspace, workspace.declarations()[0], "UserManager")
    kept = {path for path, text in files.items() if text.count("UserMgr") > len(plan.edits.get(path, ()))}
    assert kept
    assert kept <= {mention.path for mention in plan.mentions}


MANY_USES = {
    "java": (
        "class Old { static int X; }",
        "class U {{ {} }}",
        "Old f(Old x) { int i = Old.X; return x; }\n",
    ),
    "cs": ("enum Old { X }", "class U {{ {} }}", "Old f(Old Old) { return Old.X; }\n"),
    "py": ("class Old: pass", "from a import Old\n{}", "def f(x: Old):\n    return Old.X\n"),
    "ts": ("export class Old {}", 'import {{ Old }} from "./a";\n{}', "function f(x: Old) { Old.X; }\n"),
    "rs": ("pub struct Old;", "use crate::a::Old;\n{}", "fn f(x: Old) { Old::X; }\n"),
}


@pytest.mark.parametrize("ending", MANY_USES)
def test_work_grows_with_the_references(project, monkeypatch, ending):
    home, frame, use = MANY_USES[ending]
    node_at, calls = File.node_at, []
    monkeypatch.setattr(File, "node_at", lambda *arguments: calls.append(1) or node_at(*arguments))

    def work(count):
        project.write({f"a.{ending}": home, f"b.{ending}": frame.format(use * count)})
        workspace = Workspace(project.root, use_cache=False)
        calls.clear()
        assert (
            len(plan_rename(workspace, workspace.declarations()[0], "New").edits[f"b.{ending}"]) >= 2 * count
        )
        return len(calls)

    assert work(200) <= 11 * work(20)


def test_a_cancelled_plan_stops(project):
    uses = {f"U{n}.java": f"class U{n} {{ Old a; }}" for n in range(20)}
    workspace = Workspace(project.write(uses | {"Old.java": "class Old {}"}).root, use_cache=False)
    stages = []

    def cancel(stage, done, total):
        stages.append(stage)
        if stage == "Planning":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        plan_renames(workspace, [Rename(workspace.declarations()[0], "New")], progress=cancel)
    assert re.fullmatch("S*P", "".join(stage[0] for stage in stages))


def test_a_name_deep_in_text_without_spaces(rename):
    assert rename(JAVA | {"a.properties": "a=" + "あ" * 40 + "_UserMgr_\n"}, "UserManager").mentions
