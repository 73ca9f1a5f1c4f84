import signal

import pytest

from support import HAS_GIT, Project

# A job in the background of a script starts with Ctrl-C ignored, and its children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def isolated_environment(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CLUSTERLS_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "clusterls tests")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "tests@example.invalid")
    for name in ("FORCE_COLOR", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def project(tmp_path):
    """An empty git repository, at a path that needs quoting. Without git, a plain folder."""
    made = Project(tmp_path / "my pröject")
    if HAS_GIT:
        made.git("init", "-q", "-b", "main")
    return made
