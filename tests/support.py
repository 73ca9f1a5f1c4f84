"""A project on disk, and the installed command run in it."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parent.parent
CLUSTERLS = shutil.which("clusterls", path=sysconfig.get_path("scripts"))
HAS_GIT = shutil.which("git") is not None
needs_git = pytest.mark.skipif(not HAS_GIT, reason="needs git")
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")
TOPICS = [
    "Account",
    "Basket",
    "Coupon",
    "Customer",
    "Invoice",
    "Order",
    "Payment",
    "Product",
    "Refund",
    "Review",
    "Shipment",
    "Supplier",
]


def python_classes(names, base=None):
    return "".join(f"class {name}{f'({base})' if base else ''}:\n    pass\n\n\n" for name in names)


SERIALIZERS = python_classes([f"{topic}Serializer" for topic in TOPICS], "Serializer")
FAMILY = python_classes(
    [f"{topic}{part}Serializer" for topic in TOPICS for part in ("", "List", "Detail")], "Serializer"
)
"""So large and unanimous that a missing or misspelt `Serializer` is reported, however weights are fitted."""
SHOP = {
    "shop/__init__.py": "",
    "shop/serializers.py": SERIALIZERS,
    "shop/wishlist.py": "class WishlistSerialzer(Serializer):\n    pass\n",
}


class Project:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def git(self, *arguments, **options):
        if not HAS_GIT:
            pytest.skip("needs git")
        return subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True, **options)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "change", "--allow-empty")

    def run(self, *arguments, cwd="", **options):
        command = [CLUSTERLS, *map(str, arguments)]
        result = subprocess.run(
            command, cwd=self.root / cwd, capture_output=True, encoding="utf-8", **options
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    def json(self, *arguments, **options):
        result = self.run(*arguments, "--format", "json", **options)
        assert result.returncode in (0, 1), result.stderr
        return json.loads(result.stdout)

    def findings(self, *arguments, **options):
        """Each finding's name, rule and suggestion."""
        findings = self.json("check", *arguments, **options)["findings"]
        return [(finding["name"], finding["rule"], finding["suggestion"]) for finding in findings]
