"""Running git without running anything that the project chose."""

import os
import subprocess
from pathlib import Path


def run_git(folder: Path, *arguments: str, feed: str = "") -> subprocess.CompletedProcess[bytes]:
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # Or Windows would run a git.exe in the project.
    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", *arguments]
    return subprocess.run(command, cwd=folder, input=feed.encode(), capture_output=True, check=False)
