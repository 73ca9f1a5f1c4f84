import pytest

from support import TOPICS, Project, needs_git, python_classes

APP = {
    "app/tasks/all.py": python_classes([f"Export{topic}Task" for topic in TOPICS], "BaseTask"),
    "app/tasks/hooks.py": python_classes(["RetryWebhooksTask"], "BaseTask"),
    "app/forms/all.py": python_classes([f"{topic}Form" for topic in TOPICS], "Form"),
    "app/models/all.py": python_classes(TOPICS, "Model"),
    "api/All.cs": "".join(f"interface I{t}Store {{}}\n[Api] class {t}Controller {{}}\n" for t in TOPICS),
}


def first(project, *arguments, **options):
    return project.json("suggest", *arguments, **options)["suggestions"][0]["name"]


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("WebhookRetry --in app/tasks", "WebhookRetryTask"),
        ("webhook-retry --in app/tasks/new.py", "WebhookRetryTask"),
        ("webhook_retry --in app/tasks/not/yet", "WebhookRetryTask"),
        ("WebhookRetryTask --in app/tasks", "WebhookRetryTask"),
        ("Webhook --base forms.Form", "WebhookForm"),
        ("Webhook --in app/models", "Webhook"),
        ("Webhook --in api --annotation [Api]", "WebhookController"),
        ("Webhook --in api --kind interface", "IWebhookStore"),
        ("Webhook --in web/first.go", "Webhook"),
    ],
)
def test_the_first_guess(project, arguments, name):
    assert first(project.write(APP), *arguments.split()) == name


@needs_git
def test_reasons_probabilities_and_existing_classes(project):
    answer = project.write(APP).json(
        "suggest", "WebhookRetry", "--in", "tasks", "--base", "BaseTask", cwd="app"
    )
    assert answer["suggestions"][0]["message"] == "13 of 13 classes that extend `BaseTask` end in `Task`"
    probabilities = [each["probability"] for each in answer["suggestions"]]
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0.8 < probabilities[0] <= sum(probabilities) <= 1.002
    assert answer["similar"] == [
        {"name": "RetryWebhooksTask", "path": "app/tasks/hooks.py", "line": 1, "column": 7}
    ]
    text = project.run("suggest", "WebhookRetry", "--in", "app/tasks").stdout
    assert text.startswith("WebhookRetryTask ")
    assert "hooks.py:1:7" in text


def test_an_odd_name_is_not_copied_and_a_taken_one_is_marked(project):
    project.write(APP | {"app/forms/odd.py": python_classes(["WishlistFrom"], "Form")})
    suggestions = project.json("suggest", "Order", "--in", "app/forms")["suggestions"]
    assert suggestions[0]["name"] == "OrderForm"
    assert suggestions[0]["message"].endswith("a class has this name already")
    assert "OrderFrom" not in [each["name"] for each in suggestions]


def test_the_settings_outweigh_the_majority(project):
    project.write(APP | {"clusterls.toml": '[[conventions]]\nwhen = { folder = "tasks" }\nsuffix = "Job"'})
    (only,) = project.json("suggest", "Webhook", "--in", "app/tasks")["suggestions"]
    assert (only["name"], only["probability"]) == ("WebhookJob", 1)
    project.write({"clusterls.toml": 'preferred-labels."*Form" = "*Input"\npreferred-spellings.API = "Api"'})
    assert first(project, "APIKey", "--in", "app/forms") == "ApiKeyInput"


def test_outside_git_and_without_classes(tmp_path):
    assert (
        first(Project(tmp_path / "plain").write(APP), "Webhook", "--in", "app/tasks/new.py") == "WebhookTask"
    )
    assert first(Project(tmp_path / "empty"), "Webhook") == "Webhook"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([""], "cannot begin a class name"),
        (["2fa"], "cannot begin a class name"),
        (["a/b"], "cannot begin a class name"),
        (["A" * 201], "longer than 200"),
        (["A", "--in", "notes.txt"], "not a source file"),
        (["A", "--kind", "klass"], "invalid choice"),
    ],
)
def test_bad_input_is_named(project, arguments, message):
    result = project.write({"notes.txt": ""}).run("suggest", *arguments)
    assert (result.returncode, message in result.stderr) == (2, True)
