import json
import os
import subprocess
import sys

import pytest

from support import CLUSTERLS, FAMILY, REPOSITORY, Project, posix_only, python_classes

TYPO = ("GiftSerialzer", "misspelled-word", "GiftSerializer")
LABEL = ("Card", "missing-label", "CardSerializer")


@pytest.fixture
def shop(project):
    files = {
        "app/gift.py": "class GiftSerialzer(Serializer): ...\n",
        "card.py": "class Card(Serializer): ...\n",
    }
    return project.write({"clusterls.toml": "", "app/serializers.py": FAMILY, **files})


def test_the_example_project():
    assert Project(REPOSITORY / "examples/shop").findings() == [
        ("Voucher", "missing-label", "VoucherRepository"),
        ("WishlistSerialzer", "misspelled-word", "WishlistSerializer"),
        ("WishlistDetailViews", "word-variant", "WishlistDetailView"),
    ]


def test_text_output_shows_the_place_and_the_line(shop):
    result = shop.run("check", "gift.py", cwd="app")
    assert (result.returncode, result.stderr) == (1, "")
    assert result.stdout.splitlines() == [
        "gift.py:1:7: warning[misspelled-word] `GiftSerialzer` may be `GiftSerializer`: "
        "`Serializer` is in 36 names, `Serialzer` only here",
        "  |",
        "1 | class GiftSerialzer(Serializer): ...",
        "  |       ^^^^^^^^^^^^^ rename to GiftSerializer",
        "",
        "Found 1 warning in 1 class.",
        "To fix: `clusterls fix gift.py` shows the renames, and `--write` makes them.",
        "To silence: put `# clusterls: ignore[misspelled-word]` above the class, "
        "or accept all with `clusterls baseline`.",
    ]


def test_quiet_prints_nothing_without_findings_and_a_passing_run_gives_no_advice(shop):
    assert shop.run("check", "--quiet", "app/serializers.py").stdout == ""
    assert shop.run("check", "--quiet", "card.py").stdout.endswith("Found 1 info in 1 class.\n")
    assert "`clusterls fix card.py --severity info`" in shop.run("check", "card.py", "--fail-on=info").stdout


def test_the_advice_repeats_the_options_that_chose_the_findings(shop):
    shop.git("commit", "--allow-empty", "-m", "empty")
    options = "--no-baseline --select misspelled-word,file-name --ignore file-name --since main"
    assert f"`clusterls fix gift.py {options}`" in shop.run("check", *options.split(), cwd="app").stdout


@posix_only
def test_a_terminal_gets_colour_but_not_the_projects_escapes(shop):
    shop.write({"app/gift.py": "class GiftSerialzer: ...  # \x1b]0;title\x07"})
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([CLUSTERLS, "check", "app"], cwd=shop.root, stdout=theirs, env=environment)
    output = os.read(ours, 1 << 16)
    assert b"\x1b[1;33mwarning" in output
    assert b"\x1b]" not in output


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([], 1),
        (["card.py"], 0),
        (["card.py", "--fail-on", "info"], 1),
        (["--fail-on", "never"], 0),
        (["--ignore", "misspelled-word,word-order"], 0),
        (["--select", "missing-label", "--hints"], 0),
        (["nowhere.py"], 2),
        (["--select", "misspeled-word"], 2),
        (["--format", "xml"], 2),
    ],
)
def test_exit_status(shop, arguments, status):
    assert shop.run("check", *arguments).returncode == status


def test_it_learns_from_the_project_and_reports_on_the_paths(shop):
    assert shop.findings() == [TYPO, LABEL]
    assert shop.findings("app", "app/gift.py", ".") == [TYPO, LABEL]
    assert shop.findings(cwd="app") == [TYPO]
    assert shop.json("check", "../card.py", cwd="app")["findings"][0]["path"] == "card.py"


def test_hints_are_printed_only_on_request(shop):
    shop.write({"clusterls.toml": 'severity = { misspelled-word = "hint" }'})
    assert shop.findings("app/gift.py") == []
    result = shop.run("check", "app/gift.py", "--hints", "--fail-on", "info")
    assert (result.returncode, "hint[misspelled-word]" in result.stdout) == (0, True)


def test_a_folder_with_its_own_config_is_its_own_project(shop):
    shop.write({"sub/clusterls.toml": "", "sub/a.py": FAMILY + python_classes(["UserSeralizer"])})
    shop.write({"other/clusterls.toml": "", "other/a.py": python_classes(["Note"], "Serializer")})
    paths = [each["path"] for each in shop.json("check")["findings"]]
    assert paths == ["app/gift.py", "card.py", "sub/a.py"]
    assert [each["path"] for each in shop.json("check", "sub")["findings"]] == ["a.py"]
    assert shop.json("check", "sub", "--format", "json")["findings"][0]["name"] == "UserSeralizer"


@posix_only
def test_github_commands_escape_the_path(shop):
    (shop.root / "app/gift.py").rename(shop.root / "app/a,b%\n::error::.py")
    first, second = shop.run("check", "--format", "github").stdout.splitlines()
    assert first.startswith(
        "::warning file=app/a%2Cb%25%0A%3A%3Aerror%3A%3A.py,line=1,col=7,endLine=1,endColumn=20,"
    )
    assert second.startswith("::notice file=card.py,")
    assert "::card.py:1:7: missing-label: `Card`" in second  # The log shows only this part.


def test_sarif_paths_start_at_the_top_of_the_repository(shop):
    shop.commit()
    shop.write({"my app/clusterls.toml": "", "my app/a.py": f"class UserSeralizer: ...\n{FAMILY}"})
    log = json.loads(shop.run("check", "--format", "sarif", cwd="my app").stdout)
    (result,) = log["runs"][0]["results"]
    assert log["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "misspelled-word"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20app/a.py"},
        "region": {"startLine": 1, "startColumn": 7, "endColumn": 20},
    }


def test_sarif_describes_rules_links_related_classes_and_fingerprints_findings(shop):
    def run():
        return json.loads(shop.run("check", "--format", "sarif").stdout)["runs"][0]

    shop.write({"twice.py": "class UserSeralizer: ...\nclass UserSeralizer: ...\n"})
    before = run()
    assert all(
        20 < len(rule["fullDescription"]["text"]) <= 1024 for rule in before["tool"]["driver"]["rules"]
    )
    typo = before["results"][0]
    assert typo["relatedLocations"]
    for related in typo["relatedLocations"]:
        assert f"[{related['message']['text']}]({related['id']})" in typo["message"]["text"]
    fingerprints = [result["partialFingerprints"] for result in before["results"]]
    assert len(set(map(str, fingerprints))) == len(fingerprints) > 2
    shop.write({"app/gift.py": "\n\nclass GiftSerialzer(Serializer):\n    pass\n"})
    assert [result["partialFingerprints"] for result in run()["results"]] == fingerprints


def test_explain_gives_the_evidence_for_and_against(shop):
    text = shop.run("explain", "Card").stdout
    assert "missing-label: info" in text
    assert "36 of 38 classes that extend `Serializer` end in `Serializer`" in text
    assert "convention Subclasses of `Serializer` end in `Serializer`" in text
    assert "its closest relatives have the label" in text
    assert "serializer (" in shop.run("explain", "app.serializers.OrderSerializer").stdout
    shop.write({"clusterls.toml": 'allow-words = ["Serialzer"]'})
    assert "`Serialzer` is in `allow-words`" in shop.run("explain", "GiftSerialzer").stdout
    assert "```" in shop.run("explain", "word-order").stdout
    assert "did you mean `Card`?" in shop.run("explain", "Cart").stderr


def test_a_cached_check_loads_no_heavy_library(shop):
    def imported():
        code = "import sys, clusterls.cli; clusterls.cli.main(); print(*sys.modules, file=sys.stderr)"
        command = [sys.executable, "-c", code, "check", "card.py"]
        return set(subprocess.run(command, cwd=shop.root, capture_output=True, text=True).stderr.split())

    first = imported()
    assert "clusterls.scan.source" in first
    assert not first & {"numpy", "scipy", "numba", "pygls", "tree_sitter_java"}
    imported()  # The first run may have come too soon after the writes to trust their times.
    assert not imported() & {"clusterls.scan.source", "tqdm", "rapidfuzz", "wordfreq", "chardet"}
