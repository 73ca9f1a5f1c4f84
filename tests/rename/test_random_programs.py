import random
import subprocess
import sys

from clusterls.rename import RenameRefusedError, plan_rename
from clusterls.rename.apply import rewrites_of, write
from clusterls.workspace import Workspace
from support import Project


def random_program(rng):
    """Modules that import, shadow and re-export one name, and log what each use of it finds."""
    files = {"m0.py": "class Old:\n    tag = 'target'\n"}
    for number in range(1, 5):
        lines = []
        for step in range(rng.randint(1, 3)):
            source, tag = f"m{rng.randrange(number)}", f"'{number}.{step}'"
            lines += rng.choice(
                [
                    [f"from {source} import Old"],
                    [f"from {source} import *"],
                    [f"import {source}", f"Old = {source}.Old"],
                    [f"class Old:\n    tag = {tag}"],
                    [f"from {source} import Old", f"class Old(Old):\n    tag = Old.tag + {tag}"],
                    [f"try:\n    from {source} import Old\nexcept ImportError:\n    Old = None"],
                ]
            )
            lines += rng.choice(
                [
                    [],
                    ["print(Old.tag)"],
                    ["def f():\n    return Old.tag\nprint(f())"],
                    ["class C:\n    Old = Old\n    print(Old.tag)\nprint(C.Old.tag)"],
                    [f"def g():\n    from {source} import Old\n    print(Old.tag)\ng()"],
                ]
            )
        files[f"m{number}.py"] = "\n".join(lines) + "\n"
    return files | {
        "main.py": "import m1, m2, m3, m4\nprint(m1.Old.tag, m2.Old.tag, m3.Old.tag, m4.Old.tag)\n"
    }


def test_random_python_programs_behave_the_same(tmp_path):
    def output(folder):
        return subprocess.run([sys.executable, "-SB", "main.py"], cwd=folder, capture_output=True).stdout

    done = 0
    for seed in range(60):
        root = Project(tmp_path / str(seed)).write(random_program(random.Random(seed))).root
        before = output(root)
        workspace = Workspace(root, use_cache=False)
        try:
            plan = plan_rename(workspace, workspace.declarations()[0], "New")
        except RenameRefusedError:
            continue
        write(root, rewrites_of(root, plan))
        assert before
        assert output(root) == before, seed
        done += 1
    assert done > 20
