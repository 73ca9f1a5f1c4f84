"""What a user of 0.1.0 wrote into a repository still has its effect."""

from support import FAMILY

EVERY_SETTING = """
[tool.clusterls]
exclude = ["legacy/", "*_fixture.py"]
default-excludes = false
select = [
  "misspelled-word", "stale-test-name", "word-variant", "missing-label", "word-order", "cluster-label",
]
ignore = ["word-order"]
severity = { missing-label = "warning", cluster-label = "off" }
per-path-ignores = { "tests/" = ["missing-label"], "scripts/" = ["*"] }
allow-names = ["MailSerilaizer"]
allow-words = ["Serializre"]
preferred-spellings = { HTTP = "Http" }
fail-on = "never"
hints = false
threshold = 0.3
typical-words = ["Serializer"]
"""


def test_every_setting(project):
    typo = "class UserSeralizer: ...\n"
    project.write(dict.fromkeys(["legacy/a.py", "a_fixture.py", "scripts/a.py", "vendor/six.py"], typo))
    project.write({"pyproject.toml": EVERY_SETTING, "all.py": FAMILY})
    project.write({"card.py": "class Card(Serializer): ...", "tests/a.py": "class Gift(Serializer): ..."})
    project.write({"b.py": "class MailSerilaizer: ...\nclass HomeSerializre: ...\nclass HTTPClient: ...\n"})
    findings = project.json("check")["findings"]
    assert [(each["path"], each["suggestion"]) for each in findings] == [
        ("b.py", "HttpClient"),
        ("card.py", "CardSerializer"),
        ("vendor/six.py", "UserSerializer"),
    ]
    assert (findings[1]["severity"], project.run("check").returncode) == ("warning", 0)


def test_every_form_of_ignore_comment(project):
    project.write({"all.py": FAMILY})
    files = {
        "a.py": "class UserSeralizer: ...  # clusterls: ignore[misspelled-word]\n",
        "b.py": "# clusterls: ignore[word-order, misspelled-word]\n@final\nclass MailSerilaizer: ...\n",
        "C.java": "/* clusterls: ignore */\n@Deprecated\nclass HomeSerializre {}\n",
        "d.ts": "// clusterls: ignore[misspelled-word]\nexport class EventSeriailzer {}\n",
    }
    assert project.write(files).findings() == []
    project.write({path: text.replace("clusterls", "other") for path, text in files.items()})
    assert len(project.findings()) == len(files)
