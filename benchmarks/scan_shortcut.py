"""Compare the scanner's shortcut with the full parse, and its CPU time with that of `typos`.

python benchmarks/scan_shortcut.py [--list] LANGUAGE=FOLDER...
"""

import resource
import subprocess
import tempfile
import time
from pathlib import Path

from clusterls.scan.languages import language_of
from clusterls.scan.outline import outline_definitions
from clusterls.scan.source import has_syntax_errors, scan_file, scan_source
from clusterls.text import read_text
from common import compare_languages, program
from scan_peers import scanned

HEADER = [
    *[
        "Language",
        "Repository",
        "Files",
        "MB",
        "Parsed in full",
        "Differ",
        "Differ, grammar reports an error",
    ],
    *["Scan MB/s", "Full parse MB/s", "typos MB/s"],
]


def cpu_seconds(work):
    def now():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    result = work()
    return now() - start, result


def best_of_three(work):
    return min(cpu_seconds(work)[0] for _ in range(3))


def compare(language, root, differences):
    quick = scanned(root, language)
    sources = {path: read_text(root / path).encode() for path in quick}
    scan_time = best_of_three(lambda: [scan_file(str(root), path) for path in sources])
    with tempfile.TemporaryDirectory() as folder:
        # Given a list of files, typos sets itself up again for each.
        for path, source in sources.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(source)
        typos = [program("typos"), "--isolated", "--format", "silent", folder]
        typos_time = best_of_three(lambda: subprocess.run(typos))
    full_time, full = cpu_seconds(
        lambda: {path: scan_source(path, source, shortcut=False) for path, source in sources.items()}
    )
    fallbacks = sum(
        outline_definitions(source, language_of(path)) is None for path, source in sources.items()
    )
    different = [path for path in sources if full[path].declarations != quick[path]]
    broken = sum(has_syntax_errors(path, sources[path]) for path in different)
    differences += [root / path for path in different]
    size = sum(map(len, sources.values())) / 1e6
    speeds = [f"{size / seconds:.0f}" for seconds in (scan_time, full_time, typos_time)]
    return [
        language,
        root.name,
        f"{len(sources):,}",
        f"{size:.0f}",
        fallbacks,
        len(different) - broken,
        broken,
        *speeds,
    ]


if __name__ == "__main__":
    compare_languages(__doc__, HEADER, compare, "file")
