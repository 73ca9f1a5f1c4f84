import gzip
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import safetensors.numpy

from clusterls.errors import UserError
from clusterls.vectors.table import Reading
from clusterls.vectors.vector_files import read_vectors

IDS, POINTS = ["café", "b", "c"], [[1.5, -2.0], [3.0, 4.25], [5.0, 6.0]]
CLEAN = "id,x,y\ncafé,1.5,-2\nb,3,4.25\nc,5,6\n"


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        if callable(content):
            content(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        points, ids, _, _ = read_vectors(Reading(path, **options))
        return points.tolist(), ids

    return read


def parquet(**columns):
    return lambda path: pq.write_table(pa.table(columns), path)


def npy(array):
    return lambda path: np.save(path, array)


def npz(**arrays):
    return lambda path: np.savez(path, **arrays)


FRAME = pd.DataFrame(POINTS, IDS, ["x", "y"])
SPACED = CLEAN.removeprefix("id,x,y\n").replace(",", " ")
RECORDS = [{"id": id, "text": "…", "embedding": point} for id, point in zip(IDS, POINTS, strict=True)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("v.csv", CLEAN.encode(encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("v.csv", CLEAN.replace("\n", "\r\n")),
        ("v.csv", CLEAN.replace("\n", ",,\n,,,,\n\n")),
        ("v.csv", CLEAN.replace(",", ";").replace(".", ",")),
        ("v.csv", "sep=;\n" + CLEAN.replace(",", ";")),
        ("v.csv", "Survey of 2024,,\n\n" + CLEAN.replace("id,x,y", " ID , X , Y ")),
        ("v.csv", CLEAN.removeprefix("id,x,y\n")),
        ("v.csv", CLEAN.replace("id,x,y", ",0,1")),
        ("v.csv", CLEAN.replace("id,x,y", '"x","y"')),
        ("v.csv", 'x,y,name,label\n"1,5",-2,café,0\n3,"4,25",b,1\n5,6,c,1\n'),
        ("v.csv", 'id,vector\ncafé,"[1.5, -2]"\nb,"[3, 4.25]"\nc,"[5, 6]"\n'),
        ("v.csv", CLEAN + "Total,9.5,8.25\n"),
        ("v.tsv", CLEAN.replace(",", "\t")),
        ("v.txt", CLEAN.replace(",", "   ")),
        ("v.jsonl", "\n\n".join(map(json.dumps, RECORDS)).encode("utf-16")),
        ("v.json", json.dumps(RECORDS, indent=1)),
        ("v.json", json.dumps(dict(zip(IDS, POINTS, strict=True)))),
        ("v.json", json.dumps({"object": "list", "data": RECORDS, "usage": {}})),
        *(("v.json", FRAME.to_json(orient=form)) for form in ("split", "index", "columns", "table")),
        ("glove.txt", SPACED),
        ("word2vec.vec", "3 2\n" + SPACED),
        ("v.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)),
        ("v.xlsx", FRAME.to_excel),
        ("v.csv", CLEAN.replace("id,x,y", "country,2019,2020")),
        ("v.csv", "CustomerID,x,y,OrderId\ncafé,1.5,-2,7\nb,3,4.25,90\nc,5,6,3\n"),
        ("v.npz", npz(ids=IDS, anything=POINTS, labels=[1, 2, 3])),
        ("v.parquet", parquet(id=IDS, year=[1, 2, 3], vector=POINTS)),
        ("v.parquet", parquet(x=[1.5, 3, 5], y=[-2, 4.25, 6], title=IDS)),
    ],
)
def test_every_form_reads_alike(read, name, content):
    assert read(name, content) == (POINTS, IDS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.csv", "1.5,-2\n3,4.25\n5e0,6\n"),
        ("v.csv", "0,1\n1.5,-2\n3,4.25\n5,6\n"),
        ("v.txt", "# x y\n1.5 -2\n3 4.25\n5 6\n"),
        ("v.jsonl", "\n".join(map(json.dumps, POINTS))),
        ("v.npy", npy(np.array(POINTS, ">f4"))),
        ("v.safetensors", lambda path: safetensors.numpy.save_file({"weight": np.array(POINTS)}, path)),
    ],
)
def test_files_without_ids(read, name, content):
    assert read(name, content) == (POINTS, None)


def test_options_settle_what_cannot_be_guessed(read):
    table = "7,2020,2021,9\n8,1,2,9\n"
    assert read("v.csv", table, header="yes", id_column="1", ignored=["9"]) == ([[1, 2]], ["8"])
    assert read("v.npz", npz(a=POINTS, b=[[1]]), chosen=["b"]) == ([[1]], None)


def test_a_guess_is_reported(tmp_path):
    (tmp_path / "v.csv").write_text("".join(f"{row},{row * row}\n" for row in range(1, 13)))
    reading = Reading(tmp_path / "v.csv")
    assert read_vectors(reading).points.shape == (12, 1)
    assert "column 1 counts the rows" in reading.notes[0]


def huge_header(path):
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "<f4", "fortran_order": False, "shape": (10**9, 99)}
        )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.csv", CLEAN.replace("4.25", "NaN"), r"line 3, column 3 \('y'\): 'NaN'"),
        ("v.csv", CLEAN.replace("3,", ","), "line 3, column 2.*missing"),
        ("v.csv", CLEAN.replace(",4.25", ""), "line 3, column 3.*missing"),
        ("v.csv", CLEAN.replace("4.25", "4,25"), "line 3, column 4"),
        ("v.csv", "1,oops\n2,3\n4,5\n", "line 1, column 2: 'oops'"),
        ("v.csv", "1\n2,3\n4,5\n", "line [12], column 2"),
        ("v.csv", "a,1\nb,2,3\nc,4,5\n", "line [12], column 3"),
        ("v.csv", "x;y\n1,5;2,5\n1.234;3\n", "line 3, column 1.*decimal comma"),
        ("v.tsv", "x\ty\n1,234\t2\n", "decimals or thousands"),
        ("v.csv", CLEAN.replace("b,", '"b,'), "quotation mark"),
        ("v.csv", "id,x,y\n", "no rows"),
        ("v.csv", "", "empty"),
        ("v.csv", bytes(range(256)) * 9, "not a text file"),
        ("v.jsonl", "[1, 2]\n[3, NaN]\n", "line 2.*number 2"),
        ("v.jsonl", "[1, 2]\n[3, null]\n", "line 2.*number 2: the value is missing"),
        ("v.jsonl", "[1, 2]\n\n[3]\n", "line 3.*length is 1, not 2"),
        ("v.jsonl", "[1, 2]\n[3,", "line 2.*not JSON"),
        ("v.jsonl", "[" * 100_000, "line 1"),
        ("v.npy", npy([[1, 2], [np.inf, 4]]), "row 2, column 1"),
        ("v.npy", npy([1, 2]), r"shape is \(2,\)"),
        ("v.npy", npy(np.array([[print]])), "never unpickled"),
        ("v.npy", huge_header, "the limit is 50,000,000"),
        ("v.npy", "text", "not a whole .npy"),
        ("v.npz", npz(x=POINTS, ids=np.array(IDS, object)), "never unpickled"),
        ("v.npz", npz(a=POINTS, b=POINTS), "--vectors"),
        ("v.npz", npz(x=POINTS, ids=[1]), "ids have the shape"),
        ("v.parquet", parquet(vector=[[1, 2], [3]]), "row 2.*length is 1"),
        ("v.parquet", parquet(x=[1, 2], y=[3, None]), "row 2, column 2"),
        ("v.parquet", "text", "not a whole Parquet"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refuses_and_says_where(read, name, content, message):
    with pytest.raises(UserError, match=message):
        read(name, content)
