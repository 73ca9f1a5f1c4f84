import re

import pytest

from clusterls.config import KINDS, LANGUAGE_NAMES, When, load_settings
from clusterls.corpus.declared import Demand, Label
from clusterls.errors import UserError
from clusterls.labels.required import conforming
from clusterls.rules import RULE_NAMES
from clusterls.scan.languages import LANGUAGES
from support import REPOSITORY, python_classes

SOURCES = {
    "a.py": "class PurgeStars: ...",
    "a.java": "class PurgeStars {}",
    "a.ts": "class PurgeStars {}",
    "a.js": "class PurgeStars {}",
    "a.cs": "class PurgeStars {}",
    "a.kt": "class PurgeStars",
    "a.scala": "class PurgeStars",
    "a.go": "package a\ntype PurgeStars struct{}",
    "a.rs": "struct PurgeStars;",
    "a.cpp": "class PurgeStars {};",
    "a.php": "<?php class PurgeStars {}",
    "a.rb": "class PurgeStars\nend",
    "a.swift": "class PurgeStars {}",
}


def declare(when, label='suffix = "Task"'):
    return f"[[conventions]]\nwhen = {{ {when} }}\n{label}\n"


def reported(project, settings, files):
    findings = project.write(files | {"clusterls.toml": settings}).findings("--select", "declared-convention")
    return {name: suggestion for name, _, suggestion in findings}


def test_it_is_a_warning_in_every_language_though_nobody_follows_it(project):
    project.write({f"src/jobs/{name}": text + "\n" for name, text in SOURCES.items()})
    project.write({"myjobs/a.py": "class Elsewhere: ..."})
    project.write({"clusterls.toml": declare('folder = "jobs"')})
    findings = project.json("check")["findings"]
    assert [each["path"] for each in findings] == sorted(f"src/jobs/{name}" for name in SOURCES)
    assert {(each["rule"], each["severity"], each["suggestion"]) for each in findings} == {
        ("declared-convention", "warning", "PurgeStarsTask")
    }
    assert project.run("check").returncode == 1


JAVA = {
    "jobs/All.java": """
        class Child extends BaseTask {}
        class Grandchild extends Child {}
        @Scheduled class Nightly {}
        interface Retrying {}
        enum Level {}
        class Outer { static class Inner {} }
    """,
    "other/Far.java": "@Scheduled class Far extends CronTask<Long> {}",
}


@pytest.mark.parametrize(
    ("when", "names"),
    [
        ('base = "BaseTask"', "Child Grandchild"),
        ('base = "org.cron.CronTask<T>"', "Far"),
        ('base = "*Task"', "Child Grandchild Far"),
        ('annotation = "@Scheduled"', "Nightly Far"),
        ('annotation = "Scheduled", folder = "jobs/"', "Nightly"),
        ('kind = "enum"', "Level"),
        ('file = "F*.java"', "Far"),
        ('folder = "jobs"', "Child Grandchild Nightly Retrying Outer"),
        ('folder = "jobs", language = "kotlin"', ""),
    ],
)
def test_all_of_when_must_hold(project, when, names):
    assert list(reported(project, declare(when), JAVA)) == names.split()


def test_the_settings_know_the_scanners_languages_and_kinds():
    assert set(LANGUAGE_NAMES) == {language.name for language in LANGUAGES}
    queries = "".join(file.read_text() for file in REPOSITORY.glob("clusterls/scan/queries/*.scm"))
    assert set(KINDS) == set(re.findall(r"@definition\.(\w+)", queries))


def test_the_narrower_of_two_conventions_holds(project):
    files = {"jobs/a.py": python_classes(["Purge", "SendTask"]), "jobs/cron/a.py": python_classes(["Backup"])}
    settings = declare('folder = "jobs"') + declare('folder = "cron"', 'prefix = "Daily"\nsuffix = "Cron"')
    assert reported(project, settings, files) == {"Purge": "PurgeTask", "Backup": "DailyBackupCron"}


def test_a_name_that_is_taken_is_not_suggested(project):
    files = {"jobs/a.py": python_classes(["Purge", "PurgeTask"])}
    assert reported(project, declare('folder = "jobs"'), files) == {"Purge": None}


def test_a_convention_that_covers_nothing_is_shown(project):
    project.write({"a.py": "class A: ...", "clusterls.toml": declare('base = "BaseTsak"')})
    assert "No class matches it." in project.run("conventions").stdout


@pytest.mark.parametrize(
    ("name", "pattern", "instead_of", "expected"),
    [
        ("PurgeStarsJob", "*Task", None, "PurgeStarsTask"),
        ("PurgeStarsTaks", "*Task", None, "PurgeStarsTask"),
        ("PurgeStarsTasks", "*Task", None, "PurgeStarsTask"),
        ("UserSettings", "*Controller", None, "UserSettingsController"),
        ("UserService", "*Controller", None, "UserController"),
        ("UserDTO", "*Dto", None, "UserDto"),
        ("LoginViewmodel", "*ViewModel", None, "LoginViewModel"),
        ("LoginModel", "*ViewModel", None, "LoginViewModel"),
        ("LoginView", "*ViewModel", None, "LoginViewModel"),
        ("TestLogin", "*Test", None, "LoginTest"),
        ("Item", "I*", None, "IItem"),
        ("_Cache", "Abstract*", None, "_AbstractCache"),
        ("point", "*_t", None, "point_t"),
        ("StoreBase", "Base*", "*Base", "BaseStore"),
        ("SDMock", "mock*", "*Mock", "MockSD"),
        ("mockStore", "*Mock", "mock*", "storeMock"),
    ],
)
def test_the_suggested_name(name, pattern, instead_of, expected):
    assert (
        conforming(name, [Demand(When(), Label.parse(pattern), instead_of and Label.parse(instead_of))])
        == expected
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (declare('folder = "a"', ""), "convention 1: it needs a `prefix` or a `suffix`"),
        (declare(""), "`when` needs one of base"),
        (declare('bases = "A"'), "unknown key `bases`; did you mean `base`?"),
        (declare('kind = "klass"'), "did you mean `class`?"),
        (declare('language = "c#"'), "unknown language `c#`"),
        (declare('file = "src/a.py"'), "`file` is a file's name"),
        (declare('folder = "src/*"'), "`folder` takes no `*`"),
        (declare('base = ["A", "B"]'), "expected `str | null`, got `array`"),
        (declare('base = "A"', 'suffix = "*Task"'), "cannot end in `*Task`"),
        (declare('base = "A"', 'prefix = ""'), "cannot start with ``"),
        ('[[conventions]]\nbase = "A"\nsuffix = "B"', "`base` belongs inside `when"),
        ('[[conventions]]\nsuffix = "B"', "`when`"),
        ('[conventions]\nsuffix = "B"', "in double brackets"),
        (declare('base = "A"') + 'preferred-spellings.API = "Api"', "move it above that heading"),
        ('preferred-labels.Error = "Exception"', "not a label with one `*`"),
        ('preferred-labels = { "*A" = "*B", "*B" = "*A" }', "itself to be replaced"),
        (
            'preferred-spellings = { A = "B" }\npreferred-spellings.C = "D"',
            "put all its entries in one place",
        ),
    ],
)
def test_a_bad_convention_is_named(tmp_path, text, message):
    (tmp_path / "clusterls.toml").write_text(text)
    with pytest.raises(UserError, match=re.escape(message)):
        load_settings(tmp_path, RULE_NAMES)
