import json
import os
import subprocess
import sys
import tomllib

import numpy as np
import pytest

from clusterls.errors import UserError
from clusterls.vectors.embedding import DEFAULT_MODEL, embed_texts, model_folder
from clusterls_engine.progress import no_progress
from support import python_classes

TEXTS = ["my card has not arrived", "apple"]


@pytest.fixture(scope="module")
def model():
    try:
        return model_folder(DEFAULT_MODEL)
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture
def configured(model, project):
    """Embeds with the default model's network under other sentence-transformers files."""
    for name in ("onnx", "tokenizer.json"):
        (project.root / name).symlink_to(model / name)

    def embed(pooling, modules=()):
        project.write({"1_Pooling/config.json": json.dumps(pooling), "modules.json": json.dumps(modules)})
        return embed_texts(TEXTS, project.root, no_progress)[0]

    return embed


@pytest.fixture(scope="module")
def token_states(model):
    import onnxruntime
    from tokenizers import Tokenizer

    [encoding] = Tokenizer.from_file(model / "tokenizer.json").compile().encode_batch(TEXTS[:1], padding=None)
    ids = np.array([encoding.ids], np.int64)
    inputs = {"input_ids": ids, "attention_mask": 1 + 0 * ids, "token_type_ids": 0 * ids}
    return onnxruntime.InferenceSession(model / "onnx/model.onnx").run(None, inputs)[0][0]


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ({}, lambda states: states.mean(0)),
        ({"pooling_mode": "cls"}, lambda states: states[0]),
        ({"pooling_mode": "lasttoken"}, lambda states: states[-1]),
        ({"pooling_mode": "weightedmean"}, lambda states: np.arange(1, len(states) + 1) @ states),
        ({"pooling_mode": ["mean", "cls"]}, lambda states: np.r_[states.mean(0), states[0]]),
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda states: states[0]),
        (
            {"pooling_mode_mean_sqrt_len_tokens": True, "pooling_mode_max_tokens": True},
            lambda states: np.r_[states.max(0), states.sum(0) / len(states) ** 0.5],
        ),
    ],
)
def test_tokens_are_pooled_as_the_model_says(configured, token_states, pooling, pool):
    expected = pool(token_states)
    np.testing.assert_allclose(configured(pooling)[0], expected / np.linalg.norm(expected), atol=1e-5)


def test_a_model_that_would_be_misread_is_refused(configured):
    with pytest.raises(UserError, match="'median' is unknown"):
        configured({"pooling_mode": "median"})
    with pytest.raises(UserError, match="Dense layer"):
        configured({}, [{"type": "sentence_transformers.models.Dense"}])


def test_the_default_model_is_pinned(model):
    assert model.name == "751bff37182d3f1213fa05d7196b954e230abad9"


def test_a_run_leaves_only_matplotlibs_font_list_in_an_empty_home(project, model, tmp_path):
    (home := tmp_path / "home").mkdir()
    hub = model.parents[2]
    # The libraries also keep quiet when they see that they run in CI, so little is passed on.
    kept = ("PATH", "SYSTEMROOT", "CLUSTERLS_CACHE_DIR", "NUMBA_CACHE_DIR")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= {"HOME": str(home), "USERPROFILE": str(home), "HF_HUB_CACHE": str(hub)}
    project.write({"a.py": python_classes(["Apple", "Pear", "Plum"])})
    assert project.run("embed", "-o", "v.npz", env=environment).returncode == 0
    assert list(home.iterdir()) == []
    assert project.run("hilbert", "v.npz", "--plot", "map.png", env=environment).returncode == 0
    left = [path for path in home.rglob("*") if path.is_file()]
    assert [path for path in left if "font" not in str(path.relative_to(home))] == []


def test_telemetry_is_off_before_any_library_loads():
    script = (
        "import os, sys; import clusterls.vectors.embedding;"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules);"
        "import huggingface_hub.constants as hub;"
        "print(hub.HF_HUB_DISABLE_TELEMETRY and hub.HF_HUB_DISABLE_XET)"
    )
    environment = os.environ | {
        "ORT_DISABLE_TELEMETRY": "0",
        "HF_HUB_DISABLE_TELEMETRY": "0",
        "HF_HUB_DISABLE_XET": "0",
    }
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).split() == [
        b"1",
        b"False",
        b"True",
    ]


def test_any_lines_are_embedded_in_their_order(project, model):
    lines = ["Pay 20, not 30!", "Pay 40, not 50!", "HTTPServer", "http server", "HTTPServer", "word " * 400]
    project.write({"lines.txt": "\r\n\r\n".join(lines).encode("utf-16")})
    result = project.json("embed", "--names", "lines.txt", "-o", "v.npz", "--model", model)
    assert result["notes"] == ["only the first 256 tokens of 1 long line were read"]
    with np.load(project.root / "v.npz") as archive:
        assert archive["ids"].tolist()[:5] == lines[:5]
        likeness = archive["vectors"] @ archive["vectors"].T
    assert likeness[0, 1] < 0.99 < likeness[2, 3]
    assert (
        project.json("embed", "--names", "-", "-o", "v.npz", "--model", model, input="a\nb c")["names"] == 2
    )


def test_embed_refuses_a_folder_that_is_no_model(project):
    project.write({"a.py": python_classes(["Apple"]), "m/model.onnx": "x", "m/tokenizer.json": "{}"})
    assert "not a usable" in project.run("embed", "-o", "v.npz", "--model", "m").stderr
    assert "a model needs" in project.run("embed", "-o", "v.npz", "--model", ".").stderr
    assert not (project.root / "v.npz").exists()


def test_embed_hilbert_and_bcubed_work_together(project, model):
    errors = "Timeout Parse Network Value Syntax Memory Type Index Lookup Import Login Disk"
    fruit = "Apple Pear Mango Lemon Peach Cherry Grape Melon Plum Lime Orange Berry"
    names = [f"{word}FailureError" for word in errors.split()] + [
        f"{word}FruitJuice" for word in fruit.split()
    ]
    project.write({"a.py": python_classes(names), "b.py": python_classes(names[:2])})
    assert project.json("embed", "-o", "names.npz", "--model", model)["names"] == 24
    with np.load(project.root / "names.npz") as archive:
        assert archive["ids"].tolist() == sorted(names)
        np.testing.assert_allclose(np.linalg.norm(archive["vectors"], axis=1), 1, rtol=1e-5)
    summary = project.json("hilbert", "names.npz", "-o", "meaning.csv")
    assert sorted(each["labels"] for each in summary["clusters"]) == [
        ["error", "failure"],
        ["fruit", "juice"],
    ]
    for form in ("json", "csv"):
        project.write(
            {"spelling": project.run("clusters", "-k", "2", "--threshold", "0.6", "--format", form).stdout}
        )
        assert project.json("bcubed", "meaning.csv", "spelling")["f"] == 1


def test_conventions_lists_synonyms_but_not_words_that_the_project_contrasts(project, model):
    stems = {
        "Config": "Mail Cache Queue Proxy",
        "Settings": "Theme Login Backup",
        "Failure": "Order Refund Payment",
        "Success": "Order Refund Payment",
        "Widget": "Clock Chart Menu",
    }
    project.write(
        {f"{label}.py": python_classes([stem + label for stem in stems[label].split()]) for label in stems}
    )
    [labels] = project.json("conventions", "--meaning")["synonyms"]
    assert (list(labels), labels["settings"][0]) == (["config", "settings"], "BackupSettings")
    assert "Config (4), Settings (3)" in project.run("conventions", "--meaning").stdout
    assert tomllib.loads(project.run("conventions", "--meaning", "--format", "toml").stdout).keys() <= {
        "conventions"
    }
    assert "synonyms" not in project.json("conventions")


def test_suggest_finds_a_class_that_means_the_same(project, model):
    project.write({"a.py": python_classes(["ImageChooser", "InvoiceExport", "LoginForm"])})
    assert project.json("suggest", "PictureSelector")["similar"] == []
    similar = project.json("suggest", "PictureSelector", "--meaning")["similar"]
    assert [(each["name"], each["path"]) for each in similar] == [("ImageChooser", "a.py")]
