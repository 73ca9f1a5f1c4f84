"""Compare the annotations that the scanner reads from the text with those in the grammar's syntax tree.

python benchmarks/scan_annotations.py [--list] LANGUAGE=FOLDER...
"""

import re

from clusterls.scan.languages import language_of
from clusterls.scan.syntax import parse
from clusterls.text import read_text, split_lines
from common import compare_languages
from scan_peers import scanned

HEADER = ["Language", "Repository", "Types", "Annotated", "Differ"]
ANNOTATIONS = {"annotation", "marker_annotation", "decorator", "attribute"}
HOLDERS = {"modifiers", "attribute_list", "attribute_group", "attribute_item"}
WRAPPERS = {"decorated_definition", "export_statement"}
RUST_DIRECTIVES = r"(derive|cfg|cfg_attr|doc|allow|expect|warn|deny|forbid)\b"
BETWEEN_ATTRIBUTES = {"attribute_item", "line_comment", "block_comment"}


def annotations_among(nodes):
    for node in nodes:
        if node.type in ANNOTATIONS:
            yield node.text.decode()
        elif node.type in HOLDERS:
            yield from annotations_among(node.children)


def in_tree(name, language):
    """The simple names of the annotations on the declaration of `name`."""
    declaration = name.parent
    nodes = [node for node in declaration.children if node.start_byte < name.start_byte]
    nodes += declaration.parent.children if declaration.parent.type in WRAPPERS else []
    while (declaration := declaration.prev_sibling) and declaration.type in BETWEEN_ATTRIBUTES:
        nodes.append(declaration)
    texts = list(annotations_among(nodes))
    if language == "rust":
        lists = re.findall(r"\bderive\s*\(([^()]*)", re.sub("//.*", "", "\n".join(texts)))
        others = [text for text in texts if not re.match(RUST_DIRECTIVES, text)]
        texts = ",".join(lists).replace(",", " ").split() + others
    return {re.findall(r"\w+", re.split(r"[(<\[=]", text)[0])[-1] for text in texts}


def compare(language, root, differences):
    types = annotated = different = 0
    for path, declarations in scanned(root, language).items():
        if not declarations:
            continue
        lines = split_lines(read_text(root / path))
        tree = parse("\n".join(lines).encode(), language_of(path)).root_node
        for found in declarations:
            start = (found.line - 1, len(lines[found.line - 1][: found.column - 1].encode()))
            name = tree.descendant_for_point_range(start, (start[0], start[1] + 1))
            if not name.parent or not name.parent.parent or name.parent.is_error:
                continue  # The grammar has lost this type.
            expected = in_tree(name, language)
            types += 1
            annotated += bool(expected)
            if expected != set(found.annotations):
                different += 1
                differences.append(f"{root / path}:{found.line}: {found.annotations}, not {expected}")
    return [language, root.name, f"{types:,}", f"{annotated:,}", different]


if __name__ == "__main__":
    compare_languages(__doc__, HEADER, compare, "type")
