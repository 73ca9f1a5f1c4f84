"""The wheel, installed afresh at both ends of the allowed versions."""

import subprocess
import sys

import pytest

from lsp import Client
from support import FAMILY, REPOSITORY

UV = [sys.executable, "-m", "uv", "--quiet"]


@pytest.mark.parametrize("resolution", ["lowest-direct", "highest"])
def test_a_fresh_install_serves_diagnostics(project, tmp_path, resolution):
    environment = tmp_path / "environment"
    subprocess.run([*UV, "venv", "--python", sys.executable, environment], check=True)
    options = ["--python", environment, "--resolution", resolution, "--only-binary", ":all:"]
    subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, REPOSITORY], check=True)
    # Given as a project, its dependencies count as direct ones.
    subprocess.run([*UV, "pip", "install", *options, "-r", REPOSITORY / "pyproject.toml"], check=True)
    subprocess.run([*UV, "pip", "install", *options, "--no-deps", *tmp_path.glob("*.whl")], check=True)

    project.write({"a.py": FAMILY, "b.py": "class GiftSerialzer: ...", "clusterls.toml": 'exclude = ["x"]'})
    clusters = [environment / "bin/clusterls", "clusters"]
    assert "serializer" in subprocess.check_output(clusters, cwd=project.root, text=True)
    with Client(environment / "bin/clusterls") as client:
        client.start(project.root).wait_for_names("GiftSerialzer")
        assert [each["code"] for each in client.edit(project.root / "b.py")] == ["misspelled-word"]
