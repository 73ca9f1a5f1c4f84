"""`clusterls fix`, and renames by pattern."""

import subprocess

import pytest

from clusterls.model import Finding
from clusterls.rename import plan_renames, renames_for
from clusterls.workspace import Workspace
from support import needs_git

NAMES = ["Order", "Invoice", "Payment", "Customer", "Product", "Shipment", "Refund", "Account"]
SERVICES = {f"{name}Service.java": f"class {name}Service {{}}\n" for name in NAMES}
SLIPS = {
    "CartServcie.java": "class CartServcie {}\n",
    "TaxServcie.java": "class TaxServcie { CartServcie cart; }\n",
}


@pytest.fixture
def shop(project):
    return project.write(SERVICES | SLIPS)


def java_files(project):
    return {path.name: path.read_text() for path in project.root.glob("*.java") if path.name not in SERVICES}


FIXED = {name.replace("cie", "ice"): text.replace("cie", "ice") for name, text in SLIPS.items()}


@needs_git
def test_the_diff_and_write_agree(shop):
    diff = shop.run("fix").stdout
    assert java_files(shop) == SLIPS
    subprocess.run(["git", "apply"], cwd=shop.root, input=diff.encode(), check=True)
    assert java_files(shop) == FIXED
    subprocess.run(["git", "apply", "-R"], cwd=shop.root, input=diff.encode(), check=True)
    assert "git add -- CartService.java TaxService.java" in shop.run("fix", "--write").stderr
    assert java_files(shop) == FIXED
    assert shop.run("fix").stderr == "Nothing to rename.\n"


def test_paths_and_rules_choose_the_findings(shop):
    assert [each["new"] for each in shop.json("fix", "CartServcie.java")["renamed"]] == ["CartService"]
    assert shop.json("fix", "--select", "word-order")["renamed"] == []


def test_a_refusal_stops_no_other_rename(shop):
    plan = shop.write({"a.groovy": "new TaxServcie()\n"}).json("fix", "--write")
    assert [(each["old"], "groovy" in each["reason"]) for each in plan["refused"]] == [("TaxServcie", True)]
    assert java_files(shop)["TaxServcie.java"] == "class TaxServcie { CartService cart; }\n"


def test_a_read_only_file_stops_only_its_rename(shop):
    (shop.write({"U.java": "class U { TaxServcie a; }"}).root / "U.java").chmod(0o444)
    assert [each["old"] for each in shop.json("fix", "--write")["renamed"]] == ["CartServcie"]


@pytest.mark.parametrize(
    ("answers", "names"),
    [
        ("y\nn\n", {"CartService", "TaxServcie"}),
        ("what\ne\nBasket\ny\n", {"Basket", "TaxService"}),
        ("a\n", {"CartService", "TaxService"}),
        ("", {"CartServcie", "TaxServcie"}),
    ],
)
def test_interactive(shop, answers, names):
    shop.run("fix", "--interactive", input=answers)
    assert {name.removesuffix(".java") for name in java_files(shop)} == names


def test_ignoring_and_renaming_in_one_file(shop):
    shop.run("fix", "--interactive", input="y\ni\n")
    assert "CartService cart; } // clusterls: ignore[" in java_files(shop)["TaxServcie.java"]
    assert shop.json("check")["findings"] == []


def test_hints_are_not_written_unseen(shop):
    assert "--interactive" in shop.run("fix", "--severity", "hint", "--write").stderr
    assert java_files(shop) == SLIPS


def suggested(project, files, suggestions):
    workspace = Workspace(project.write(files).root, use_cache=False)
    named = {found.name: found for found in workspace.declarations()}
    findings = [Finding(named[old], "a", "info", "", new, probability=p) for old, new, p in suggestions]
    plan = plan_renames(workspace, renames_for(findings))
    return [each.new for each in plan.renamed], list(plan.refused.values())


def test_suggestions_never_collide(project):
    suggestions = [("A", "Likely", 0.9), ("A", "Unlikely", 0.6), ("B", "Likely", 0.9)]
    renamed, refused = suggested(project, {"a.py": "class A: pass\nclass B: pass\n"}, suggestions)
    assert (renamed, refused) == (["Likely"], ["`A` is being renamed to `Likely`"])


def test_a_table_is_not_renamed_unattended(project):
    files = {"a.py": "class Ordr(models.Model): pass\nclass ApiKey(models.Model): pass\n"}
    renamed, (reason,) = suggested(project, files, [("Ordr", "Order", 1), ("ApiKey", "APIKey", 1)])
    assert renamed == ["APIKey"]
    assert "database table" in reason


def test_pattern(project):
    source = "class UserManager: pass\nclass JobManager(UserManager): pass\nclass Managerial: pass\n"
    project.write({"a.py": source + "class TaxManager: pass\nclass TaxService: pass\n"})
    plan = project.json("rename", "*Manager", "*Service", "--write")
    assert [each["new"] for each in plan["renamed"]] == ["UserService", "JobService"]
    assert [each["old"] for each in plan["refused"]] == ["TaxManager"]
    assert "class JobService(UserService)" in (project.root / "a.py").read_text()
    assert "no class matches" in project.run("rename", "Manager*", "Boss*").stderr
    assert "same number" in project.run("rename", "*Service", "Service").stderr


FOLLOWING = {
    "java": (
        {"Old.java": "class Old {}", "test/OldTest.java": "class OldTest { Old a; }"},
        {"Old.java": "New.java", "test/OldTest.java": "test/NewTest.java"},
        ["New", "NewTest"],
    ),
    "python": (
        {
            "a.py": "class Old: pass\n",
            "test_old.py": "from a import Old\nclass TestOld:\n    def test(s): Old\n",
        },
        {"test_old.py": "test_new.py"},
        ["New", "TestNew"],
    ),
    "itself a test": (
        {"test/old_test.rb": "class Old\nend\n", "test/a/old_test.rb": "class OldTest\nend\n"},
        {},
        ["New"],
    ),
    "named by the runner": (
        {"a.java": "class Old {}", "test/OldTest.java": "class OldTest {}", "ci.yml": "run: -Dtest=OldTest"},
        {},
        ["New"],
    ),
}


@pytest.mark.parametrize(("files", "moves", "names"), FOLLOWING.values(), ids=FOLLOWING)
def test_tests_follow_their_class(project, files, moves, names):
    plan = project.write(files).json("rename", "Old", "New")
    assert {move["old"]: move["new"] for move in plan["moves"]} == moves
    assert [each["new"] for each in plan["renamed"]] == names


def test_a_recovery_folder_of_the_first_release(project):
    stage = {"journal.json": '[["Old.java","New.java"]]', "0.old": "class Old {}", "0.new": "class New {}"}
    project.write({f".clusterls-rename-x/{name}": text for name, text in stage.items()})
    assert "Undid" in project.write({"New.java": "class New {}"}).run("fix", "--write").stderr
    assert java_files(project) == {"Old.java": "class Old {}"}
