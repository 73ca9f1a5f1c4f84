import pytest

from support import TOPICS, python_classes

MANY, FEW = TOPICS[:7], TOPICS[7:11]


def named(pattern, topics):
    return [pattern.replace("*", topic) for topic in topics]


def both(usual, rarer, base=None):
    return {"a.py": python_classes(named(usual, MANY) + named(rarer, FEW), base)}


def bases(usual, rarer):
    names = named(usual, MANY) + named(rarer, FEW)
    heirs = "".join(python_classes([f"Real{number}"], name) for number, name in enumerate(names))
    return {"a.py": python_classes([*names, "KnowledgeBase", "Base64Codec"]) + heirs}


def suites(usual, rarer):
    names = named(usual, MANY) + named(rarer, FEW)
    text = "".join(f"class {name}(TestCase):\n    def test_it(self): ...\n" for name in names)
    return {"tests/test_a.py": text, "a.py": python_classes(["SpeedTest"])}


@pytest.mark.parametrize(
    ("files", "usual", "rarer", "kind", "forms"),
    [
        (both, "*ApiKey", "*APIKey", "spelling", ("Api", "API")),
        (both, "*UseCase", "*Usecase", "spelling", ("UseCase", "Usecase")),
        (both, "*Color", "*Colour", "spelling", ("Color", "Colour")),
        (lambda *names: both(*names, "Exception"), "*Error", "*Exception", "label", ("Error", "Exception")),
        (lambda *names: both(*names, "Router"), "*Controller", "*Routes", "label", ("Controller", "Routes")),
        (both, "*Utils", "*Util", "label", ("Utils", "Util")),
        (bases, "Base*", "*Base", "position", ("Base*", "*Base")),
        (bases, "*Base", "Base*", "position", ("*Base", "Base*")),
        (suites, "Test*", "*Test", "position", ("Test*", "*Test")),
        (lambda *names: both(*names, "Plugin"), "*Handler", "Handler*", "position", ("*Handler", "Handler*")),
    ],
)
def test_a_splits_line_makes_check_report_the_losers(project, files, usual, rarer, kind, forms):
    (split,) = project.write(files(usual, rarer)).json("conventions")["splits"]
    assert (split["kind"], list(split["forms"].items())) == (kind, [(forms[0], 7), (forms[1], 4)])
    assert split["setting"] in project.run("conventions").stdout
    project.write({"clusterls.toml": split["setting"]})
    renames = [(name, suggestion) for name, _, suggestion in project.findings()]
    assert renames == list(zip(named(rarer, FEW), named(usual, FEW), strict=True))
    assert project.json("conventions")["splits"] == []


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": python_classes(named("*Request", MANY) + named("*Response", MANY), "Message")},
        {"a.py": python_classes(named("*Service", MANY) + named("*Config", FEW), "Component")},
        {"users/a.py": python_classes(named("*User", MANY) + named("User*", FEW))},
        {
            "a.py": python_classes(named("*API", MANY)),
            "a.ts": "".join(f"class {n} {{}}\n" for n in named("*Api", FEW)),
        },
        {
            "tracks/a.py": python_classes(named("*Track", MANY) + named("*Tracks", FEW)),
            "b.py": "class B: ...",
        },
        {"a.py": python_classes(named("*Gems", MANY) + named("*GemS3", FEW))},
        {
            "a.py": python_classes(named("*Api", MANY)),
            "migrations/01_a.py": python_classes(named("*API", FEW)),
        },
    ],
    ids=[
        "two roles in pairs",
        "a role and its data",
        "a topic",
        "two languages",
        "a number",
        "S3",
        "migrations",
    ],
)
def test_what_is_no_split(project, files):
    assert project.write(files).json("conventions")["splits"] == []


def test_the_more_contested_comes_first_and_all_lines_stand_together(project):
    names = [*named("*Url", MANY), *named("*URL", FEW[:2]), *named("*Utils", MANY), *named("*Util", FEW)]
    names += [*named("*Json", MANY), *named("*JSON", FEW[:3])]
    splits = project.write({"a.py": python_classes(names)}).json("conventions")["splits"]
    assert [list(each["forms"])[1] for each in splits] == ["Util", "JSON", "URL"]
    project.write({"pyproject.toml": "\n".join(["[tool.clusterls]", *(each["setting"] for each in splits)])})
    assert len(project.findings()) == 9


def test_a_declared_convention_settles_a_split(project):
    project.write(both("*Error", "*Exception", "Exception"))
    project.write({"clusterls.toml": 'conventions = [{ when = { base = "Exception" }, suffix = "Error" }]'})
    assert project.json("conventions")["splits"] == []
