"""Embedding names with a pretrained sentence model, run by ONNX Runtime."""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from clusterls.errors import UserError
from clusterls.text import read_text
from clusterls_engine.names.words import split_words
from clusterls_engine.progress import Progress
from clusterls_engine.vectors.points import Array

_NETWORKS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
_BATCH = 64
_MOST_TOKENS = 128


def model_folder(model: str) -> Path:
    """`model` itself if it is a folder, and otherwise its download from the Hugging Face hub."""
    if Path(model).expanduser().is_dir():
        return Path(model).expanduser()
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if not sys.stderr.isatty():
        disable_progress_bars()

    try:
        wanted = [*_NETWORKS, *(f"{network}_data" for network in _NETWORKS), _TOKENIZER, _POOLING]
        return Path(snapshot_download(model, allow_patterns=wanted))
    except Exception as error:  # The client's failures share no base class.
        reason = str(error).strip().partition("\n")[0]
        raise UserError(
            f"the model {model} is not a folder, and could not be downloaded: {reason}"
        ) from error


def phrase_of(name: str) -> str:
    """`HTTPServerError` as the model knows it: `http server error`."""
    return " ".join(split_words(name)).lower() or name


def embed_names(names: list[str], folder: Path, progress: Progress) -> Array:
    """One unit-length float32 row for each name."""
    networks = [folder / network for network in _NETWORKS if (folder / network).is_file()]
    if not networks or not (folder / _TOKENIZER).is_file():
        raise UserError(f"{folder}: a model needs {_TOKENIZER}, and {' or '.join(_NETWORKS)}")
    try:
        vectors = _run(networks[0], folder, [phrase_of(name) for name in names], progress)
    except (OSError, MemoryError):
        raise
    except Exception as error:  # Both libraries raise plain exceptions.
        raise UserError(f"{folder}: not a usable text embedding model: {error}") from error
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    return vectors


def _run(network: Path, folder: Path, phrases: list[str], progress: Progress) -> Array:
    tokenizer = Tokenizer.from_file(folder / _TOKENIZER).compile()
    onnxruntime.disable_telemetry_events()
    session = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])
    first_token = (folder / _POOLING).is_file() and json.loads(read_text(folder / _POOLING)).get(
        "pooling_mode_cls_token"
    )
    tokens = [
        encoding.ids
        for encoding in tokenizer.encode_batch(phrases, padding=None, truncation=Truncation(_MOST_TOKENS))
    ]
    order = sorted(range(len(tokens)), key=lambda row: len(tokens[row]))
    pooled: list[Array] = []
    # Batches of one length need no padding.
    for _, group in itertools.groupby(order, key=lambda row: len(tokens[row])):
        same_length = np.array([tokens[row] for row in group], dtype=np.int64)
        for ids in np.split(same_length, range(_BATCH, len(same_length), _BATCH)):
            progress("Embedding", len(pooled), len(phrases))
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            states = session.run(None, {given.name: inputs[given.name] for given in session.get_inputs()})[0]
            pooled.extend(
                states if states.ndim == 2 else states[:, 0].copy() if first_token else states.mean(axis=1)
            )
    return np.array(pooled, dtype=np.float32)[np.argsort(order)]
