import os
import random
import re
import tomllib
from itertools import combinations

import pytest
from markdown_it import MarkdownIt

from clusterls.advice.conventions import conventions_of
from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.model import Declaration, FileSummary
from clusterls.rules import load_rules
from clusterls.scoring.candidates import Context
from clusterls.scoring.judge import judge
from support import TOPICS, python_classes

TASKS = [f"Purge{topic}Task" for topic in TOPICS]
JOBS = {
    "app/tasks/base.py": python_classes(["BaseTask"]),
    "app/tasks/purge.py": python_classes([*TASKS, "PurgeStars"], "BaseTask"),
    "app/forms.py": python_classes([f"{topic}Form" for topic in TOPICS[:6]], "Form"),
}


def stated(project, *arguments):
    conventions = project.json("conventions", *arguments)["conventions"]
    return [
        (each["when"], each["prefix"], each["suffix"], len(each["followers"]), each["exceptions"])
        for each in conventions
    ]


def test_a_convention_is_said_once_and_by_its_base(project):
    conventions = project.write(JOBS).json("conventions")["conventions"]
    tasks, forms = [each for each in conventions if each["suffix"]]
    assert (tasks["when"], tasks["language"], tasks["suffix"]) == ({"base": "BaseTask"}, "python", "Task")
    assert (tasks["followers"], tasks["exceptions"]) == (TASKS, ["PurgeStars"])
    assert tasks["places"]["exceptions"] == [
        {"path": "app/tasks/purge.py", "line": 49, "column": 7, "name": "PurgeStars"}
    ]
    assert forms["message"] == "Subclasses of `Form` end in `Form`"


def test_a_path_narrows_the_counts(project):
    assert stated(project.write(JOBS), "app/forms.py") == [({"base": "Form"}, None, "Form", 6, [])]


def test_text_gives_count_examples_and_exceptions(project):
    lines = project.write(JOBS).run("conventions").stdout.splitlines()
    at = lines.index("12 of 13  Subclasses of `BaseTask` end in `Task`")
    assert lines[at + 1].strip() == "PurgeOrderTask, PurgeBasketTask; except PurgeStars"


def test_a_project_without_classes(project):
    assert project.run("conventions").stdout == "No conventions in 0 classes.\n"
    assert project.json("conventions") == {"conventions": [], "splits": []}
    assert tomllib.loads(project.run("conventions", "--format", "toml").stdout) == {}


def test_many_conventions_fit_one_screen_and_never_change_order(project):
    labels = [f"{first}{second}ler" for first in "BCDFGH" for second in "aeiou"]
    project.write({f"{label}.py": python_classes([t + label for t in TOPICS[:6]], label) for label in labels})
    text = project.run("conventions").stdout
    assert len(text.splitlines()) <= 50
    assert text.endswith("`--all` shows 16 more conventions.\n")
    assert project.run("conventions", "--all").stdout.count("6 of 6") == 30
    runs = [
        project.run("conventions", "--format", "markdown", env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert runs[0].stdout == runs[1].stdout
    assert runs[0].stdout.count("(6 of 6)") == 30


def test_a_shared_topic_is_no_label(project):
    endings = ["Client", "Error", "Server", "Token", "Library", "Section"]
    assert stated(project.write({"media/a.py": python_classes([f"Plex{end}" for end in endings])})) == []


def test_files_that_are_named_alike_have_a_convention(project):
    project.write({f"{t}/{t}.resolver.ts": f"class {t}Resolver {{}}" for t in TOPICS[1:]})
    project.write({f"{t}/{t}.ts": f"class {t} {{}}" for t in TOPICS} | {"x/odd.resolver.ts": "class Odd {}"})
    assert stated(project) == [({"file": "*.resolver.ts"}, None, "Resolver", 11, ["Odd"])]


def test_a_label_is_no_longer_than_its_base_shows(project):
    project.write({"a.py": python_classes([f"{topic}DetailView" for topic in TOPICS], "View")})
    project.write({"b.py": python_classes([f"{topic}ViewModel" for topic in TOPICS], "Observable")})
    assert sorted(each[2] for each in stated(project)) == ["View", "ViewModel"]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows none of these folder names")
@pytest.mark.parametrize("folder", ['a"b', "<img src=x>", "[x](y)", "a`<b>`c", "a\nb", "a\\b", "# é'", "_a_"])
def test_a_folders_name_stays_text(project, folder):
    project.write({f"{folder}/a.py": python_classes([*[f"{topic}Task" for topic in TOPICS], "_Odd_"])})
    project.write({"b.py": python_classes(TOPICS)})
    page = MarkdownIt().render(project.run("conventions", "--format", "markdown").stdout)
    assert set(re.findall(r"<(\w+)", page)) <= {"h2", "p", "ul", "li", "code"}
    settings = tomllib.loads(project.run("conventions", "--format", "toml").stdout)
    folders = [each["when"]["folder"] for each in settings.get("conventions", [])]
    assert folders == ([] if set(folder) & set("`\n\\") else [folder])


@pytest.mark.parametrize(
    ("name", "start"),
    [("clusterls.toml", ""), ("clusterls.toml", "hints = false"), ("pyproject.toml", "[tool.clusterls]")],
)
def test_toml_appended_to_the_settings_reports_the_exceptions(project, name, start):
    before = stated(project.write(JOBS | {name: start}))
    project.write({name: start + project.run("conventions", "--format", "toml").stdout})
    assert project.findings() == [("PurgeStars", "declared-convention", "PurgeStarsTask")]
    assert stated(project) == before
    assert tomllib.loads(project.run("conventions", "--format", "toml").stdout) == {}


def test_clusters_opens_with_the_families(project):
    lines = project.write(JOBS).run("clusters").stdout.splitlines()
    assert "14  …Task" in lines[2]
    assert lines[2].endswith("except PurgeStars")
    assert set(project.json("clusters")) == {"k", "clusters"}


def random_classes(seed):
    """Each label belongs to a base, an annotation or a folder, and one name in ten strays."""
    rng, classes = random.Random(seed), []
    labels = ["Task", "View", "Form", "Store", "Policy", "Gateway"]
    for number, label in enumerate(labels):
        trait, language = rng.choice(["base", "annotation", "folder"]), rng.choice(["python", "java"])
        for line in range(rng.randrange(3, 40)):
            ending = label if rng.random() < 0.9 else rng.choice(["Thing", "Item", "Piece"])
            name = rng.choice(TOPICS) + rng.choice(TOPICS) + ending
            folder = f"src/part{number}" if trait == "folder" else rng.choice(["src/misc", "lib", "lib/more"])
            bases = (rng.choice([f"Base{label}", f"x.Cached{label}"]),) if trait == "base" else ()
            marks = (f"Is{label}",) if trait == "annotation" else ()
            path = f"{folder}/{number}.{language}"
            classes.append(
                Declaration(
                    path,
                    line + 1,
                    1,
                    name,
                    f"m{number}_{line}.{name}",
                    "class",
                    bases,
                    language,
                    annotations=marks,
                )
            )
    return classes


def holds(when, found):
    base = when.base and when.base.replace("*", ".*")
    return (
        when.language == found.language
        and when.kind in (None, found.kind)
        and (not base or any(re.fullmatch(base, each.split(".")[-1]) for each in found.bases))
        and (not when.file or found.path.endswith(when.file.replace("*", "")))
        and when.annotation in (None, *found.annotations)
        and (not when.folder or f"/{when.folder}/" in f"/{found.path}")
    )


@pytest.mark.parametrize("seed", range(30))
def test_counts_equal_a_brute_force_count(seed):
    classes = random_classes(seed)
    paths = {found.path for found in classes}
    corpus = Corpus(
        {path: FileSummary(tuple(each for each in classes if each.path == path)) for path in paths}
    )
    conventions = conventions_of(corpus)
    assert len(conventions) >= 3
    for convention in conventions:
        members = sorted(found for found in classes if holds(convention.when, found))
        followers = [found for found in members if found.name.endswith(convention.suffix)]
        assert list(convention.followers) == followers
        assert list(convention.exceptions) == [found for found in members if found not in followers]
        assert len(followers) >= 0.75 * len(members)
    for first, second in combinations(conventions, 2):
        assert len(set(first.followers) & set(second.followers)) <= 0.3 * len(first.followers)
    settings = Settings(conventions=tuple(each.setting for each in conventions))
    findings = judge(classes, Context(corpus, settings), [load_rules()["declared-convention"]])
    assert {each.declaration for each in findings} == {
        found for each in conventions for found in each.exceptions
    }
