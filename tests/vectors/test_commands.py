import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest


@pytest.fixture
def table(project):
    """Two clusters of named points; the ids of one look like formulas and hold TeX."""
    rng = np.random.default_rng(0)
    ids = [f"=Red$\\x${row}" if row % 2 else f"BlueThing{row}" for row in range(80)]
    rows = [",".join([id, *map(str, rng.normal(size=3) + 30 * (row % 2))]) for row, id in enumerate(ids)]
    gold = [f"{id},{id[:3]}" for id in reversed(ids)]
    project.write({"$a$.csv": "\n".join(rows), "gold.csv": "\n".join(gold)})
    return "$a$.csv"


def test_hilbert_writes_rows_a_summary_and_a_plot_that_bcubed_reads(project, table):
    environment = os.environ | {"CLUSTERLS_PROGRESS": "json"}
    options = ["-o", "out.csv", "--plot", "map.svg", "--outliers", "--format", "json"]
    result = project.run("hilbert", table, *options, env=environment)
    summary = json.loads(result.stdout)
    assert [(each["size"], each["labels"]) for each in summary["clusters"]] == [
        (40, ["blue", "thing"]),
        (40, ["red"]),
    ]
    assert summary["output"] == str(project.root / "out.csv")
    assert "Clustering" in {json.loads(line)["stage"] for line in result.stderr.splitlines()}

    lines = (project.root / "out.csv").read_text().splitlines()
    assert lines[0] == "id,cluster,outlier"
    assert [line[:-2] for line in lines[1:3]] == ["BlueThing0,0", "'=Red$\\x$1,1"]
    assert "$a$.csv: 80 points in 2 clusters" in ElementTree.parse(summary["plot"]).getroot().itertext()
    assert project.json("bcubed", "out.csv", "gold.csv")["f"] == 1
    tips = [each.text for each in ElementTree.parse(summary["plot"]).findall(".//{*}circle/{*}title")]
    assert (len(tips), tips[1]) == (80, "=Red$\\x$1\ncluster 1 red")


def test_hilbert_says_which_columns_it_used_and_takes_a_level(project):
    project.write(
        {"t.csv": "CustomerID,age,spend\n" + "".join(f"{row},{row % 4}.5,{row % 4}\n" for row in range(80))}
    )
    result = project.run("hilbert", "t.csv", "-k", "2", "--strength")
    assert "2 clusters" in result.stderr
    assert "Clustered 'age', 'spend'; ids from 'CustomerID'." in result.stderr
    assert result.stdout.startswith("id,cluster,strength\n")
    assert project.json("hilbert", "t.csv", "--min-cluster-size", "50")["k"] == 1
    assert "4 distinct points" in project.run("hilbert", "t.csv", "-k", "5").stderr


def test_hilbert_numbers_rows_and_prints_them_without_an_output(project):
    np.save(project.root / "v.npy", [[0], [1], [100], [101], [102]])
    result = project.run("hilbert", "v.npy", "--plot", "map.png")
    assert result.stdout == "id,cluster\n0,1\n1,1\n2,0\n3,0\n4,0\n"
    assert "5 points in 1 dimension: 2 clusters" in result.stderr
    assert (project.root / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bad.csv"], "line 2, column 2"),
        (["absent.npy"], "No such file"),
        (["out.csv"], "would replace the input"),
        (["good.csv", "--plot", "map.gif"], ".png or .svg"),
        (["good.csv", "--plot", "nowhere/map.png"], "does not exist"),
        (["good.csv", "--linkage-distance", "1"], "single-link"),
    ],
)
def test_a_failed_run_leaves_the_output_whole(project, arguments, message):
    project.write({"bad.csv": "1,2\n3,nan\n", "good.csv": "1,2\n", "out.csv": "old"})
    result = project.run("hilbert", *arguments, "-o", "out.csv")
    assert (result.returncode, (project.root / "out.csv").read_text()) == (2, "old")
    assert message in result.stderr


def test_bcubed_lists_the_costly_clusters(project):
    project.write({"ours.csv": "id,cluster\n3,x\n0,x\n1,x\n2,y\n", "gold.txt": "a\na\nb\nb\n"})
    result = project.json("bcubed", "ours.csv", "gold.txt", "--alpha", "1")
    assert (result["precision"], result["recall"], result["f"]) == pytest.approx((2 / 3, 3 / 4, 2 / 3))
    text = project.run("bcubed", "ours.csv", "gold.txt").stdout
    assert "0.3333  x: 3 items in 2 gold clusters  (3, 0, 1)" in text
    assert "0.2500  b: 2 items in 2 solution clusters" in text


def test_bcubed_chooses_columns_shared_ids_and_noise(project):
    project.write(
        {
            "ours.csv": "id,cluster\na,-1\nb,-1\nc,0\nd,0\nz,0\n",
            "gold.csv": "id,one,two\na,1,p\nb,1,q\nc,1,r\nd,1,r\n",
        }
    )
    assert "--gold-label" in project.run("bcubed", "ours.csv", "gold.csv").stderr
    command = ["bcubed", "ours.csv", "gold.csv", "--gold-label", "two", "--shared"]
    assert project.json(*command)["precision"] == 0.75
    result = project.json(*command, "--noise=-1")
    assert (result["f"], result["all_alone"]["recall"], result["all_together"]["precision"]) == (
        1,
        0.75,
        0.375,
    )
    assert project.json(*command, "--gold-noise", "q")["items"] == 3


def test_bcubed_does_not_score_a_header(project):
    rows = "word,topic\ncat,pet\ndog,pet\noak,tree\nelm,tree\nash,tree\n"
    project.write({"a.csv": rows, "b.csv": rows.replace("word,topic", "thing,sort")})
    assert (
        project.json("bcubed", "a.csv", "a.csv")["items"]
        == project.json("bcubed", "a.csv", "b.csv")["items"]
        == 5
    )
    assert "--header" in project.run("bcubed", "b.csv", "b.csv").stderr


@pytest.mark.parametrize(("by", "f"), [("folder", 1), ("base", 0.5), ("label", 2 / 3)])
def test_a_project_is_a_gold(project, by, f):
    source = "class {}View(P): ...\nclass {}View(Q): ...\n"
    project.write(
        {
            "a/x.py": source.format("A", "B"),
            "b/x.py": source.format("C", "D"),
            "ours.csv": "AView,1\nBView,1\nCView,2\nDView,2\n",
        }
    )
    assert project.json("bcubed", "ours.csv", ".", "--by", by)["f"] == pytest.approx(f)


def test_bcubed_points_out_doubtful_labels(project):
    project.write({"a.txt": "cat\nCat.\nNaN\n", "b.txt": "1\n1\n2\n"})
    assert project.json("bcubed", "a.txt", "b.txt")["notes"] == [
        "a.txt: 'cat' and 'Cat.' count as two clusters",
        "a.txt: 'NaN' counts as a cluster, not as a missing label",
    ]


def test_bcubed_matches_accents_however_they_are_stored(project):
    project.write({"ours.csv": "Caf\xe9,1\nb,2\n", "gold.csv": "Cafe\u0301,1\nb,2\n"})
    assert project.json("bcubed", "ours.csv", "gold.csv")["f"] == 1


def test_bcubed_names_missing_ids(project):
    project.write({"ours.csv": "a,1\nb,1\n", "gold.csv": "a,1\nc,1\n"})
    result = project.run("bcubed", "ours.csv", "gold.csv")
    assert result.returncode == 2
    assert "missing from the gold: 'b'; missing from the solution: 'c'" in result.stderr


@pytest.mark.parametrize("command", [["hilbert", "v.npy"], ["embed", "-o", "v.npz"]])
def test_without_the_extra_the_install_line_is_printed(command):
    script = "import sys; sys.modules.update(numba=None, onnxruntime=None)\n"
    script += "import clusterls.cli as c; sys.exit(c.main())"
    result = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, text=True)
    assert result.returncode == 2
    assert 'pip install ".[embeddings]"' in result.stderr
