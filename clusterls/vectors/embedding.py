"""Embedding text with a pretrained sentence model, run by ONNX Runtime."""

import itertools
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from clusterls.errors import UserError
from clusterls.text import read_text
from clusterls.vectors.extra import require
from clusterls_engine.names.words import split_words
from clusterls_engine.progress import Progress
from clusterls_engine.vectors.points import Array

# These libraries report usage unless told otherwise before their import, so they are imported further down.
# The hub's Xet downloader has telemetry of its own, and plain HTTP serves as well.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MOST_TOKENS = 256
LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER, _POOLING, _MODULES = "tokenizer.json", "1_Pooling/config.json", "modules.json"
_BATCH = 64
# From (texts, tokens, width) to (texts, width), in the order in which sentence-transformers joins them.
_POOLS: dict[str, Callable[[Array], Array]] = {
    "cls": lambda states: states[:, 0],
    "max": lambda states: states.max(axis=1),
    "mean": lambda states: states.mean(axis=1),
    "mean_sqrt_len": lambda states: states.sum(axis=1) / np.sqrt(states.shape[1]),
    "weightedmean": lambda states: np.average(states, axis=1, weights=np.arange(states.shape[1]) + 1),
    "lasttoken": lambda states: states[:, -1],
}


def model_folder(model: str) -> Path:
    """`model` itself if it is a folder, and otherwise the download of NAME[@REVISION] from Hugging Face."""
    if Path(model).expanduser().is_dir():
        return Path(model).expanduser()
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if not sys.stderr.isatty():
        disable_progress_bars()
    name, _, revision = model.partition("@")
    revision = revision or (_DEFAULT_REVISION if name == DEFAULT_MODEL else "main")
    wanted = [*_NETWORKS, *(f"{network}_data" for network in _NETWORKS), _TOKENIZER, _POOLING, _MODULES]
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=wanted))
    except Exception as error:  # The client's failures share no base class.
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"the model {model} is no folder, and could not be downloaded: {reason}") from error


def phrase_of(name: str) -> str:
    """`HTTPServerError` as the model knows it: `http server error`."""
    return " ".join(split_words(name)).lower() or name


def default_embedder(purpose: str, progress: Progress) -> Callable[[list[str]], Array]:
    """Embeds texts with the default model, which is downloaded on first use."""
    require(purpose, *LIBRARIES)
    folder = model_folder(DEFAULT_MODEL)
    return lambda texts: embed_texts(texts, folder, progress)[0]


def embed_texts(texts: list[str], folder: Path, progress: Progress) -> tuple[Array, int]:
    """One unit-length float32 row for each text, and how many texts were cut to `MOST_TOKENS`."""
    networks = [folder / network for network in _NETWORKS if (folder / network).is_file()]
    if not networks or not (folder / _TOKENIZER).is_file():
        raise UserError(f"{folder}: a model needs {_TOKENIZER}, and {' or '.join(_NETWORKS)}")
    from tokenizers import Tokenizer, Truncation

    try:
        tokenizer = Tokenizer.from_file(folder / _TOKENIZER).compile()
        encodings = tokenizer.encode_batch(texts, padding=None, truncation=Truncation(MOST_TOKENS))
        tokens = [encoding.ids for encoding in encodings]
        vectors = _run(networks[0], folder, tokens, progress)
    except (OSError, MemoryError):
        raise
    except Exception as error:  # Both libraries raise plain exceptions.
        raise UserError(f"{folder}: not a usable text embedding model: {error}") from error
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    return vectors, sum(len(ids) == MOST_TOKENS for ids in tokens)


def _pools(folder: Path) -> list[Callable[[Array], Array]]:
    """How the model's sentence-transformers files say that tokens become one vector; by default, the mean."""
    for module in json.loads(read_text(folder / _MODULES)) if (folder / _MODULES).is_file() else []:
        if (kind := module["type"].rpartition(".")[2]) not in ("Transformer", "Pooling", "Normalize"):
            raise ValueError(f"its {kind} layer is not in the ONNX export")
    config = json.loads(read_text(folder / _POOLING)) if (folder / _POOLING).is_file() else {}
    flags = [key.removeprefix("pooling_mode_") for key in config if "pooling_mode_" in key and config[key]]
    modes = config.get("pooling_mode") or flags or "mean"
    names = [mode.partition("_token")[0] for mode in ([modes] if isinstance(modes, str) else modes)]
    if unknown := set(names) - _POOLS.keys():
        raise ValueError(f"the pooling mode {min(unknown)!r} is unknown")
    return [
        _POOLS[name] for name in (names if "pooling_mode" in config else sorted(names, key=[*_POOLS].index))
    ]


def _run(network: Path, folder: Path, tokens: list[list[int]], progress: Progress) -> Array:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # On Windows, these go to the system's event tracing.
    session = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])
    outputs = {output.name: output.shape for output in session.get_outputs()}
    output = "sentence_embedding" if "sentence_embedding" in outputs else next(iter(outputs))
    pools = [] if len(outputs[output]) == 2 else _pools(folder)
    order = sorted(range(len(tokens)), key=lambda row: len(tokens[row]))
    pooled: list[Array] = []
    # Batches of one length need no padding.
    for _, group in itertools.groupby(order, key=lambda row: len(tokens[row])):
        same_length = np.array([tokens[row] for row in group], dtype=np.int64)
        for ids in np.split(same_length, range(_BATCH, len(same_length), _BATCH)):
            progress("Embedding", len(pooled), len(tokens))
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            [states] = session.run([output], {each.name: inputs[each.name] for each in session.get_inputs()})
            pooled.extend(np.hstack([pool(states) for pool in pools]) if pools else states)
    return np.array(pooled, dtype=np.float32)[np.argsort(order)]
