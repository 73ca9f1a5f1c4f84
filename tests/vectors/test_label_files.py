import json

import numpy as np
import pytest

from clusterls.errors import UserError
from clusterls.vectors.label_files import read_assignments
from clusterls.vectors.table import Reading
from clusterls_engine import Clustering

CLEAN = "id,cluster\ncafé,1\nb,1\nc,2\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="labels.txt"):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        labels, ids, _ = read_assignments(Reading(tmp_path / name), "gold")
        return Clustering.from_labels(ids or range(len(labels)), labels)

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n\r\n").replace(",", ";"),
        "Gold standard\n\n" + CLEAN.replace("id,cluster", "ID,Cluster"),
        CLEAN.replace("id,cluster", "document,topic"),
        "Details,Result\n" + CLEAN,
        "café\tx y\nb\tx y\nc\tz\n",
        "café 1\nb 1\nc 2\n",
        "label,name\nx,café\nx,b\ny,c\n",
        ",0\ncafé,1\nb,1\nc,2\n",
        "id,label\ncafé,\xe9\nb,e\u0301\nc,y\n",
        "name,topic\ncafé,x\nb,x\nc,y\n",
        "id,cluster,labels\ncafé,0,foo bar\nb,0,foo bar\nc,1,\n",
        json.dumps({"k": 2, "clusters": [{"members": ["café", "b"], "labels": []}, {"members": ["c"]}]}),
        json.dumps({"café": "x", "b": "x", "c": "y"}),
        json.dumps([["café", "b"], ["c"]]),
        '{"id": "café", "label": 1}\n{"id": "b", "label": 1}\n{"id": "c", "label": 2}\n',
    ],
)
def test_every_form_reads_alike(read, content):
    assert read(content) == Clustering([["café", "b"], ["c"]])


@pytest.mark.parametrize(
    "content",
    [
        "5\n5\n-1\n",
        "label\n5\n5\n1",
        "y\n5\n5\n1",
        "big cat\nbig cat\nold dog\n",
        "5,5,1",
        "5 5 1",
        "[5, 5, 1]",
    ],
)
def test_plain_vectors(read, content):
    assert read(content) == Clustering([[0, 1], [2]])


def test_numpy_files(read, tmp_path):
    np.save(tmp_path / "a.npy", [[5], [5], [1]])
    np.savez(tmp_path / "b.npz", x=np.eye(3), labels=[5, 5, 1], label_names=["p", "q"], ids=list("abc"))
    assert read(None, "a.npy") == Clustering([[0, 1], [2]])
    assert read(None, "b.npz") == Clustering(["ab", "c"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "b,2\n", r"repeated \(1\): 'b'"),
        ('{"a": 1, "a": 2}', "'a' is repeated"),
        (CLEAN + "d,\n", "line 5, column 2.*the label is missing"),
        ("a\nb,1\nc,2\n", "line 1, column 2"),
        (CLEAN + "d,1,2\n", "line 5, column 3: the row has 3 cells"),
        ("1,2,3\n4,5,6\n", "3 columns.*--gold-label"),
        ('{"a": null}', "None"),
        ("id,cluster\n", "no labels"),
    ],
)
def test_refuses_and_says_where(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)
