"""The files that `embed`, `hilbert` and `clusters` of 0.1.0 wrote still open whole."""

import csv

import numpy as np


def test_an_npz_of_embedded_names(project):
    ids = [f"{label}{'Éx'[row % 2]}{row}" for row in range(30) for label in ("Order", "Task")]
    vectors = np.random.default_rng(0).normal(size=(60, 8)) + 40 * np.eye(8)[np.arange(60) % 2]
    np.savez(project.root / "names.npz", ids=np.array(ids), vectors=vectors.astype(np.float32))
    assert project.run("hilbert", "names.npz", "-o", "out.csv").returncode == 0
    with (project.root / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["id"] for row in rows] == ids
    assert (
        len({(row["id"][:4], row["cluster"]) for row in rows}) == len({row["cluster"] for row in rows}) == 2
    )


def test_files_of_ids_and_clusters(project):
    project.write(
        {
            "hilbert.csv": "id,cluster\r\nÉA,0\r\nB,0\r\n'=C,1\r\nD,1\r\n",
            "names.csv": "id,cluster,labels\r\nD,0,task job\r\n'=C,0,task job\r\nB,0,task job\r\nÉA,1,\r\n",
        }
    )
    scores = project.json("bcubed", "hilbert.csv", "names.csv")
    assert sorted(round(scores[name], 3) for name in ("precision", "recall")) == [0.667, 0.75]
