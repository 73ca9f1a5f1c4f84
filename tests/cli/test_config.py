import os

import pytest

from support import FAMILY, needs_git

SOURCE = {"all.py": FAMILY, "a.py": "class UserSeralizer: ...\nclass ÖlSerialzer: ..."}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exclud = []", "unknown setting `exclud`; did you mean `exclude`?"),
        ("allow_words = []", "did you mean `allow-words`?"),
        ('ignore = ["missing-lable"]', "did you mean `missing-label`?"),
        ('severity = { word-order = "warn" }', "did you mean `warning`?"),
        ('per-path-ignores = { "a" = ["wordorder"] }', "did you mean `word-order`?"),
        ('fail-on = "error"', "`fail-on` value `error`"),
        ("threshold = 2", "bad value for `threshold`"),
        ('exclude = "build"', "bad value for `exclude`: expected `array`"),
        ('exclude = ["!"]', "bad value for `exclude`"),
        ('preferred-spellings = { A = "b c" }', "`b c` cannot be part of a class name"),
        ("exclude = [", "clusterls.toml: "),
    ],
)
def test_a_bad_setting_is_named(project, text, message):
    result = project.write(SOURCE | {"clusterls.toml": text}).run("check")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["clusterls.toml", "pyproject.toml"])
def test_settings_load_however_they_were_saved(project, name, encoding):
    text = '[tool.clusterls]\r\n\r\nallow-names = ["ÖlSerialzer"]\r\n'
    project.write(SOURCE | {name: text.encode(encoding)})
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    project.root = project.root.rename(project.root.with_name("ascii"))
    assert [found[0] for found in project.findings(env=os.environ | locale)] == ["UserSeralizer"]


@pytest.mark.parametrize(
    "text",
    [
        'tool.clusterls.ignore = ["misspelled-word"]',
        "[tool]\nclusterls = { select = [] }",
        '[tool."clusterls"]\nselect = []',
    ],
)
def test_any_toml_spelling_of_the_table_counts(project, text):
    assert project.write(SOURCE | {"pyproject.toml": text}).findings() == []


@needs_git
def test_another_tools_pyproject_is_no_root_and_may_be_broken(project):
    project.write(
        {
            "sub/pyproject.toml": '[project\ndependencies = ["clusterls"]\n# [tool.clusterls]',
            "all.py": FAMILY,
            "sub/a.py": SOURCE["a.py"],
        }
    )
    assert project.json("check", cwd="sub")["findings"][0]["path"] == "sub/a.py"
