import pytest

from support import python_classes

NAMES = ["OrderSerializer", "OfferSerializer", "CaféWidget", "CafèWidget2", "Lonely"]
EXPECTED = {
    "k": 2,
    "clusters": [
        {"members": ["OfferSerializer", "OrderSerializer"], "labels": ["serializer"]},
        {"members": ["CafèWidget2"], "labels": ["widget"]},
        {"members": ["CaféWidget"], "labels": ["widget"]},
        {"members": ["Lonely"], "labels": []},
    ],
}


def test_a_project_and_a_list_give_the_same_clusters(project):
    project.write({"a.py": python_classes(NAMES), "b/c.py": python_classes(NAMES[:1])})
    assert (
        project.json("clusters")
        == project.json("clusters", "--names", "-", input="\n".join(NAMES))
        == EXPECTED
    )
    assert project.json("clusters", "b", "--qualified")["clusters"][0]["members"] == ["b.c.OrderSerializer"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_as_people_save_it(project, encoding):
    project.write({"names.txt": ("\r\n" + " \r\n\r\n".join(NAMES)).encode(encoding)})
    assert project.json("clusters", "--names", "names.txt") == EXPECTED


def test_threshold_k_and_typical_words(project):
    project.write({"a.py": python_classes(NAMES), "words.txt": "Lonely\n"})
    assert len(project.json("clusters", "--threshold", "1")["clusters"]) == 2
    assert len(project.json("clusters", "-k", "5")["clusters"]) == 5
    labels = [each["labels"] for each in project.json("clusters", "--typical-words", "words.txt")["clusters"]]
    assert labels == [[], [], [], ["lonely"]]


def test_csv_keeps_names_from_being_formulas(project):
    result = project.run("clusters", "--names", "-", "--format", "csv", input='=1+1\nA"b\n')
    assert result.stdout.splitlines() == ["id,cluster,labels", "'=1+1,0,", '"A""b",1,']


def test_a_long_listing_opens_with_a_summary(project):
    names = [f"{chr(65 + row) * 9}{column}" for row in range(26) for column in range(2)]
    text = project.run("clusters", "--names", "-", input="\n".join(names)).stdout
    assert text.startswith("52 names in 26 clusters (k = 7); 0 alone.\n\nLargest:\n")


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (["--threshold", "nan"], "A", "between 0 and 1"),
        (["-k", "0"], "A", "at least 1"),
        ([], "A\n" + "B" * 10_001, "names.txt:2: a name is longer"),
        ([], bytes(range(256)), "not a text file"),
        ([], "name;count\nFoo;1\nBar;2\n", "one name a line"),
    ],
    ids=["threshold", "k", "long", "binary", "table"],
)
def test_bad_input_is_named(project, arguments, content, message):
    result = project.write({"names.txt": content}).run("clusters", "--names", "names.txt", *arguments)
    assert (result.returncode, message in result.stderr) == (2, True)
