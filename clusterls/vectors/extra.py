"""The libraries that only the `embeddings` extra installs."""

from importlib.util import find_spec

from clusterls.errors import UserError


def require(purpose: str, *modules: str) -> None:
    """Stop with the install line, before any work is done, if one of `modules` is absent."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise UserError(
            f"{purpose} needs {', '.join(missing)}. "
            'Install the embeddings extra: in a clone of clusterls, run  pip install ".[embeddings]"'
        )
