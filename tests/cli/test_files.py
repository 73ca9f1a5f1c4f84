"""Which files are read, and that the cache never changes the answer."""

import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from clusterls.workspace import Workspace
from support import CLUSTERLS, FAMILY, REPOSITORY, Project, posix_only

CLASS = "class UserSeralizer: ...\n"
ODD = "class Gift(Serializer): ...\nclass MailSerilaizer(Serializer): ...\n"


def scanned(project, *arguments):
    result = project.json("scan", *arguments)
    return [each["path"] for each in result["declarations"]], {
        each["path"]: each["reason"] for each in result["skipped"]
    }


@pytest.mark.parametrize("has_git", [True, False])
def test_ignored_excluded_and_foreign_code_is_left_out(project, tmp_path, has_git):
    project = project if has_git else Project(tmp_path / "plain")
    paths = "a.py ignored.py keep/ignored.py legacy/a.py env/lib/a.py x/vendor/six.py"
    paths += " build/a.py x/build/a.py a_pb2.py .github/a.py"
    project.write(
        dict.fromkeys(paths.split(), CLASS) | {"env/pyvenv.cfg": "", "clusterls.toml": 'exclude = ["legacy"]'}
    )
    project.write({".gitignore": "ignored.py\r\n", "keep/.gitignore": "!ignored.py"})
    assert scanned(project) == (
        [".github/a.py", "a.py", "keep/ignored.py", "x/build/a.py"],
        {
            "a_pb2.py": "generated",
            "build/": "generated",
            "env/": "virtual environment",
            "x/vendor/": "vendored",
        },
    )
    assert project.findings("legacy/a.py", "ignored.py", "x/vendor/six.py", ".gitignore") == []
    project.write({"clusterls.toml": "default-excludes = false"})
    assert "x/vendor/six.py" in scanned(project)[0]


@pytest.mark.parametrize(
    "files",
    [
        {"src/main/java/com/shop/vendor/Payout.java": "package com.shop.vendor;\nclass Payout {}"},
        {"src/com/shop/thirdparty/mail/Client.kt": "package com.shop.thirdparty.mail\nclass Client"},
        {"internal/vendor/store.go": "package vendor\ntype Store struct{}"},
        {"build/step.go": "package build\ntype Step struct{}"},
        {"src/vendor/vendor.service.ts": "export class Payouts {}"},
        {"shop/vendor/service.py": "class PreferredVendor: ..."},
        {"vendor/__init__.py": "", "vendor/models.py": "class Payout: ...", "order/models.py": ""},
        {"app/models/vendor/payout.rb": "class Vendor::Payout\nend"},
        {"shop/vendor/payouts.py": "from shop.money import Sum\nclass Payout: ..."},
        {"shop/vendor/payouts.py": "from ..money import Sum\nclass Payout: ..."},
        {"src/vendor/payout.ts": "import { Sum } from '../money';\nclass Payout {}"},
        {"src/vendor/mod.rs": "use crate::money::Sum;\nstruct Payout;"},
        {"Cluster/Pods/Watcher.cs": "namespace Cluster.Pods;\nclass Watcher {}"},
        {"build/__init__.py": "class Step: ..."},
        {"tool/venv/__init__.py": "class Maker: ..."},
    ],
)
def test_a_projects_own_package_is_read_whatever_it_is_called(project, files):
    workspace = Workspace(project.write(files).root)
    assert (len(workspace.declarations()), workspace.skipped()) == (1, [])


@pytest.mark.parametrize(
    "files",
    [
        {"vendor/github.com/a/cpu/cpu.go": "package cpu\ntype Vendor struct{}"},
        {
            "vendor/autoload.php": "<?php $vendorDir = 1;",
            "vendor/a/b/Log.php": "<?php\nnamespace A;class Log {}",
        },
        {"shop/vendor/__init__.py": "", "shop/vendor/six.py": CLASS, "shop/order/__init__.py": ""},
        {"shop/vendor/retry.py": "from shop.vendor import six\nclass Retry: ..."},
        {"Pods/Alamofire/Session.swift": "class Session {}"},
        {"venv/lib/a.py": CLASS},
        {"static/vendor/vendors.js": "class Chart {}"},
        {"third_party/gson/Gson.java": "package com.google.gson;\nclass Gson {}"},
        {"dist/a.js": "class Built {}", "src/a.js": ""},
    ],
)
def test_other_peoples_code_and_build_output_are_not(project, files):
    workspace = Workspace(project.write(files).root)
    assert (workspace.declarations(), len(workspace.skipped())) == ([], 1)


@pytest.mark.parametrize("has_git", [True, False])
def test_check_says_what_it_left_out(project, tmp_path, has_git):
    project = project if has_git else Project(tmp_path / "plain")
    paths = [
        "a.py",
        "vendor/six.py",
        "vendor/x/y.py",
        "api_pb2.py",
        "legacy/b.py",
        "ignored/c.py",
        "notes.md",
    ]
    project.write(dict.fromkeys(paths, "class Order: ...") | {"made.py": "# @generated\nclass Order: ..."})
    project.write({".gitignore": "ignored", "clusterls.toml": 'exclude = ["legacy"]'})
    assert project.run("check").stdout.splitlines() == [
        "Left out 5 files (2 generated, 2 vendored, 1 excluded by the settings).",
        "No findings in 1 class.",
    ]
    assert project.run("check", "a.py").stdout == "No findings in 1 class.\n"
    reasons = {
        "ignored/c.py": "ignored by git",
        "legacy": "excluded by the settings",
        "made.py": "generated",
        "notes.md": "not in a supported language",
        "vendor/x/y.py": "vendored",
    }
    lines = project.run("check", *reasons).stdout.replace(os.sep, "/").splitlines()
    assert lines[:-1] == [f"{path}: left out, {reason}" for path, reason in reasons.items()]
    named = project.json("check", *reasons)["left_out"]["named"]
    assert {each["path"]: each["reason"] for each in named} == reasons
    assert "made.py: left out" in project.run("check", "made.py", "--format", "github").stderr


def test_a_path_in_another_case_is_the_same_file_only_where_the_disk_says_so(project):
    project.write({"clusterls.toml": "", "shop/views.py": CLASS, "all.py": FAMILY})
    if not (project.root / "SHOP").exists():  # A hard link stands in for a disk that ignores case.
        project.write({"SHOP/OTHER.PY": "", "shop/other.py": CLASS})
        os.link(project.root / "shop/views.py", project.root / "SHOP/VIEWS.PY")
        assert project.findings("SHOP/OTHER.PY") == []
    else:
        assert len(project.findings("SHOP")) == 1
    assert [each["path"] for each in project.json("check", "SHOP/VIEWS.PY")["findings"]] == ["shop/views.py"]


def test_an_edit_to_the_engine_empties_the_cache(project, tmp_path):
    for package in ("clusterls", "engine/clusterls_engine"):
        shutil.copytree(REPOSITORY / package, tmp_path / "code" / Path(package).name)
    project.write({"a.py": CLASS})
    time.sleep(0.1)

    def scans():
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "code"), "CLUSTERLS_PROGRESS": "json"}
        return "Scanning" in project.run("scan", env=environment).stderr

    assert [scans(), scans()] == [True, False]
    with (tmp_path / "code/clusterls_engine/names/words.py").open("a") as file:
        file.write("\n")
    assert scans()


@posix_only
def test_links_pipes_submodules_and_odd_names(project, tmp_path):
    library = Project(tmp_path / "library").write({"a.py": CLASS})
    library.git("init", "-q")
    library.commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "sub")
    project.write({"é é/a b.py": CLASS, os.fsdecode(b"caf\xe9.py"): CLASS, "folder.py/a.txt": ""})
    (project.root / "loop").symlink_to(project.root)
    (project.root / "link.py").symlink_to(library.root / "a.py")
    os.mkfifo(project.root / "pipe.py")
    assert scanned(project) == (
        ["é é/a b.py"],
        {"caf?.py": "its name is not UTF-8", "sub/": "another git repository"},
    )


@posix_only
def test_names_that_are_not_utf8_are_reported_without_git_too(tmp_path):
    paths = map(os.fsdecode, [b"a.py", b"caf\xe9.py", b"d/\xe9/b.py"])
    assert scanned(Project(tmp_path).write(dict.fromkeys(paths, CLASS))) == (
        ["a.py"],
        dict.fromkeys(["caf?.py", "d/?/b.py"], "its name is not UTF-8"),
    )


@posix_only
def test_a_project_path_that_is_not_utf8_is_refused(tmp_path):
    result = Project(tmp_path / os.fsdecode(b"caf\xe9")).write({"a.py": CLASS}).run("check")
    assert (result.returncode, "not UTF-8" in result.stderr) == (2, True)


@posix_only
def test_unreadable_files_and_folders_are_skipped(project):
    project.write({"a.py": CLASS, "b.py": CLASS, "closed/c.py": CLASS, "z/d.py": CLASS})
    for path in ("b.py", "closed"):
        (project.root / path).chmod(0)
    # The superuser reads everything unless it gives up that capability.
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    result = subprocess.run([*drop, CLUSTERLS, "scan"], cwd=project.root, capture_output=True, text=True)
    (project.root / "closed").chmod(0o700)
    assert result.stdout.splitlines()[2:] == [
        "b.py: skipped, unreadable: Permission denied",
        "closed/: skipped, unreadable",
        "2 declarations, 2 skipped.",
    ]


def test_files_that_vanish_during_a_scan(project):
    project.write({f"m{number:03}.py": CLASS for number in range(250)})

    def delete_the_rest(stage, done, total):
        for file in sorted(project.root.glob("*.py"))[100:]:
            file.unlink()

    assert len(Workspace(project.root, progress=delete_the_rest).declarations()) == 100
    assert len(scanned(project)[0]) == 100


@pytest.mark.parametrize("damage", ["flip", "cut", "empty", "folder"])
def test_a_damaged_cache_is_rebuilt(project, damage):
    expected = project.write({"a.py": CLASS + FAMILY}).json("check")
    (cache,) = Path(os.environ["CLUSTERLS_CACHE_DIR"]).iterdir()
    data = cache.read_bytes()
    cache.write_bytes({"flip": data.replace(b"Seralizer", b"Seralyzer"), "cut": data[:-9]}.get(damage, b""))
    if damage == "folder":
        cache.unlink()
        cache.mkdir()
    assert project.json("check") == expected


def test_abandoned_caches_are_removed_and_nothing_else(project):
    folder = (
        Project(Path(os.environ["CLUSTERLS_CACHE_DIR"])).write({"old.clusterls": "", "notes.txt": ""}).root
    )
    for file in folder.iterdir():
        os.utime(file, (0, 0))
    project.write({"a.py": CLASS}).run("check")
    assert (folder / "notes.txt").exists()
    assert not (folder / "old.clusterls").exists()


@posix_only
def test_a_cache_that_cannot_be_written(project):
    project.write({"a.py": CLASS + FAMILY})
    expected = project.findings("--no-cache")
    assert list(Path(os.environ["CLUSTERLS_CACHE_DIR"]).iterdir()) == []
    assert project.findings(env={"HOME": "/dev/null"}) == expected != []
    full_disk = ["sh", "-c", 'ulimit -f 0; exec "$0" check', CLUSTERLS]
    assert b"UserSerializer" in subprocess.run(full_disk, cwd=project.root, capture_output=True).stdout
    assert list(Path(os.environ["CLUSTERLS_CACHE_DIR"]).iterdir()) == []


@pytest.mark.parametrize("seed", range(3))
def test_cached_results_equal_fresh_ones_through_random_changes(project, seed):
    rng = random.Random(seed)
    project.write({"all.py": FAMILY})
    contents = [
        "class SerialzerGift: ...\n",
        "\nclass SerialzerGift: ...\n",
        "class SerialzerCard: ...\n",
        "serialzer = 1\n",
    ]
    for _ in range(40):
        file = project.root / rng.choice(["a.py", "b.py", "d/a.py", "d/e/a.py"])
        match rng.choice(["write", "write", "write", "delete", "ignore", "exclude", "environment"]):
            case "write":
                times = file.stat() if file.exists() else None
                project.write({file: rng.choice(contents)})
                if times and os.name != "nt":  # Windows keeps no second time of change.
                    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
            case "delete":
                file.unlink(missing_ok=True)
            case "ignore":
                project.write(
                    {
                        rng.choice([".gitignore", "d/.gitignore", ".git/info/exclude"]): rng.choice(
                            ["a.py", "e/", ""]
                        )
                    }
                )
            case "exclude":
                project.write(
                    {"clusterls.toml": rng.choice(['exclude = ["d"]', 'allow-names = ["SerialzerGift"]', ""])}
                )
            case "environment":
                marker = project.root / "d/e/pyvenv.cfg"
                marker.unlink() if marker.exists() else project.write({marker: ""})
        time.sleep(rng.choice([0, 0.04]))  # Both sides of the time in which a stamp is not trusted.
        cached, fresh = Workspace(project.root), Workspace(project.root, use_cache=False)
        assert (cached.declarations(), cached.skipped()) == (fresh.declarations(), fresh.skipped())
        assert cached.findings() == fresh.findings()


@pytest.fixture
def large(project):
    """Enough files to start worker processes."""
    filler = "class Meta: ...\n" + "def step(): ...\n" * 50
    files = {f"d{number % 9}/m{number}.py": filler for number in range(900)}
    return project.write(files | {"a.py": CLASS + ODD, "all.py": FAMILY})


@posix_only
def test_one_core_gives_what_several_do(large):
    expected = large.findings("--no-cache")
    assert [found[1] for found in expected] == ["misspelled-word", "missing-label", "misspelled-word"]
    assert (
        large.findings(
            "--no-cache", preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        )
        == expected
    )


def test_two_runs_at_once_agree_with_one(large):
    runs = [
        subprocess.Popen([CLUSTERLS, "check"], cwd=large.root, stdout=subprocess.PIPE, text=True)
        for _ in range(3)
    ]
    assert (
        {run.communicate()[0] for run in runs}
        == {large.run("check").stdout}
        == {large.run("check", "--no-cache").stdout}
    )


@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
@posix_only
def test_an_interrupted_scan_leaves_no_process(large, stop):
    environment = os.environ | {"CLUSTERLS_PROGRESS": "json"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = subprocess.Popen(
        [CLUSTERLS, "scan"], cwd=large.root, env=environment, start_new_session=True, **pipes
    )
    run.stderr.readline()
    os.killpg(run.pid, signal.SIGINT) if stop == "ctrl-c" else run.kill()
    _, errors = run.communicate(timeout=30)  # The pipes close only when every worker has gone.
    assert b"Traceback" not in errors
    assert run.returncode == (130 if stop == "ctrl-c" else -signal.SIGKILL)


@posix_only
def test_a_closed_pipe_and_a_full_disk_end_quietly(large):
    piped = subprocess.run(
        f'"{CLUSTERLS}" scan | head -1', shell=True, cwd=large.root, capture_output=True, text=True
    )
    assert (piped.stdout.count("\n"), piped.stderr) == (1, "")
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [CLUSTERLS, "check"], cwd=large.root, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (result.returncode, result.stderr) == (2, "clusterls: error: [Errno 28] No space left on device\n")
