"""A shortcut past the full parse: find the declarations' headers by lexing, and parse only those.

Bodies are nearly all of a source file and none of what clusterls needs. Whenever the lexer is unsure, or
the headers do not parse cleanly, the answer is None and the caller parses the whole file.
"""

from clusterls.scan.languages import Language
from clusterls.scan.outline.braces import brace_headers
from clusterls.scan.outline.indented import indented_headers
from clusterls.scan.outline.lexicons import lexicon_of
from clusterls.scan.outline.masking import Header
from clusterls.scan.syntax import Definition, definitions_in, parse


def outline_definitions(source: bytes, language: Language) -> list[Definition] | None:
    headers: list[Header] | None
    if language.name == "python":
        headers = indented_headers(source)
    elif not (lexicon := lexicon_of(language)) or (headers := brace_headers(source, lexicon)) is None:
        return None
    if not headers:
        return []
    text = b"".join([header.text for header in headers])
    tree = parse(text, language)
    if tree.root_node.has_error or len(definitions := definitions_in(text, tree, language)) != len(headers):
        return None
    offset = 0
    for definition, header in zip(definitions, headers, strict=True):
        definition.name_start += header.start - offset
        definition.start, definition.end = header.start, header.end
        offset += len(header.text)
    return definitions
