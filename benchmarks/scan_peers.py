"""Compare the declarations found in repositories with universal-ctags, or for Python with `ast`.

python benchmarks/scan_peers.py [--ctags PROGRAM] [--list] LANGUAGE=FOLDER...
"""

import argparse
import ast
import json
import subprocess
from collections import Counter
from pathlib import Path

from clusterls.scan.languages import language_of
from clusterls.scan.source import scan_file

CTAGS = {
    "java": ("Java", "class interface enum annotation"),
    "typescript": ("TypeScript", "class interface enum"),
    "javascript": ("JavaScript", "class"),
    "csharp": ("C#", "class interface enum struct"),
    "kotlin": ("Kotlin", "class interface object"),
    "go": ("Go", "struct interface type"),
    "rust": ("Rust", "struct enum interface"),
    "cpp": ("C++", "class struct union enum"),
    "php": ("PHP", "class interface trait"),
    "ruby": ("Ruby", "class module"),
}


def scanned(root, language):
    """The declarations of each file in `language` that the scanner does not skip."""
    paths = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.*") if path.is_file())
    own = [path for path in paths if (found := language_of(path)) and found.name == language]
    summaries = {path: scan_file(str(root), path) for path in own}
    return {path: summary.declarations for path, summary in summaries.items() if not summary.skipped}


def by_ast(root, paths):
    """The classes, and the files that are Python to this interpreter."""
    classes, valid = Counter(), set()
    for path in paths:
        try:
            tree = ast.parse((root / path).read_bytes())
        except SyntaxError:
            continue
        valid.add(path)
        classes.update((path, node.name) for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    return classes, valid


def by_ctags(root, paths, language, program):
    parser, kinds = CTAGS[language]
    options = ["--options=NONE", "--output-format=json", "--fields=+n", "--sort=no", "--extras=-{anonymous}"]
    output = subprocess.run(
        [program, *options, f"--language-force={parser}", "-L", "-", "-f", "-"],
        input="\n".join(paths),
        cwd=root,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    tags = [json.loads(line) for line in output.splitlines()]
    return Counter((tag["path"], tag["name"]) for tag in tags if tag.get("kind") in kinds.split())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="LANGUAGE=FOLDER")
    parser.add_argument("--ctags", default="ctags")
    parser.add_argument("--list", action="store_true", help="print each difference")
    arguments = parser.parse_args()
    differences = []
    print("| Language | Repository | Peer | Files | Both | Missing | Extra |\n|---|---|---|--:|--:|--:|--:|")
    for language, _, folder in (each.partition("=") for each in arguments.repositories):
        root = Path(folder)
        files = scanned(root, language)
        if language == "python":
            peer, (theirs, paths) = "ast", by_ast(root, files)
        else:
            peer, theirs, paths = "ctags", by_ctags(root, files, language, arguments.ctags), set(files)
        types = [found for path in paths for found in files[path] if found.kind not in ("alias", "component")]
        ours = Counter((found.path, found.name) for found in types)
        counts = [len(paths), (ours & theirs).total(), (theirs - ours).total(), (ours - theirs).total()]
        print(f"| {language} | {root.name} | {peer} |", *[f"{count:,} |" for count in counts])
        for side, places in (("missing", theirs - ours), ("extra", ours - theirs)):
            differences += [f"{side} {root / path} {name}" for path, name in sorted(places.elements())]
    if arguments.list:
        print(*differences, sep="\n")


if __name__ == "__main__":
    main()
