"""Worker processes give what one process gives, however they are started."""

import subprocess
import sys

import pytest

PROGRAM = """
import sys, threading
from clusterls.scan.source import scan_file
from clusterls.workspace.parallel import scan_files
from clusterls.workspace.summaries import Summaries

if sys.argv[1] == "beside a thread":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
paths = [f"{number % 50}.py" for number in range(2400)] + ["gone.py"]
encoded, failed = scan_files(".", paths, True, lambda *_: None)
assert dict(Summaries(encoded)) == {path: scan_file(".", path) for path in set(paths)}
print(len(encoded), *failed)
"""


@pytest.mark.parametrize("company", ["alone", "beside a thread"])
def test_workers_agree_with_one_process_and_run_no_code_of_the_project(tmp_path, company):
    for number in range(50):
        (tmp_path / f"{number}.py").write_text(f"class Order{number}: ...")
    for module in ("multiprocessing", "msgspec", "clusterls"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('the project was imported')")
    command = [sys.executable, "-P", "-c", PROGRAM, company]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (result.stdout.strip(), result.stderr) == ("51 gone.py", "")
