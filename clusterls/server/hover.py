"""Hover on a declared class name: its cluster, labels and nearest relatives."""

from urllib.parse import quote

from lsprotocol import types

from clusterls.server.places import path_of
from clusterls.server.session import Session
from clusterls.text import counted
from clusterls.workspace.live import declarations_in

_LABELS = 5
_RELATIVES = 6


def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    file = path_of(params.text_document.uri)
    buffer, owner = file and session.places.buffers.get(file), file and session.projects.owner(file)
    if not owner or not (index := owner[0].corpus) or owner[1] not in owner[0].summaries:
        return None
    project, path = owner
    text = buffer.text if buffer else project.read(path)
    before = session.places.line_before(text, params.position)
    line, column = params.position.line + 1, len(before) + 1
    is_indexed = not buffer or project.texts.get(path) is text
    declarations = project.summaries[path].declarations if is_indexed else declarations_in(path, text)
    found = next((d for d in declarations if d.line == line and 0 <= column - d.column <= len(d.name)), None)
    clusters = index.clusters(project.workspace.settings.threshold, project.workspace.settings.typical_words)
    if not found or not clusters:
        return None

    members, labels = clusters.members(found.name), clusters.labels(found.name)[:_LABELS]
    cluster = (
        f"clusters with {counted(len(members) - 1, 'other class')}"
        if len(members) > 1
        else "is in a cluster of its own"
    )
    relatives = [each[0] for name in clusters.nearest(found.name, _RELATIVES) if (each := index.named(name))]
    uris = [f"{session.places.uri_of(project.workspace.root / each.path)}#L{each.line}" for each in relatives]
    markdown = _takes_markdown(session)
    code = (lambda word: f"`{word}`") if markdown else str
    links = [
        f"[`{each.name}`]({quote(uri, safe='%:/#')})" if markdown else each.name
        for each, uri in zip(relatives, uris, strict=True)
    ]
    paragraphs = [
        f"{code(found.name)} {cluster}",
        labels and "Labels: " + ", ".join(f"{code(label)} ({count:,})" for label, count in labels),
        links and "Nearest: " + ", ".join(links),
    ]
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    content = types.MarkupContent(kind, "\n\n".join(part for part in paragraphs if isinstance(part, str)))
    return types.Hover(content, session.places.range_of(before, line, found.column, found.name))


def _takes_markdown(session: Session) -> bool:
    document = session.server.client_capabilities.text_document
    formats = document and document.hover and document.hover.content_format
    return not formats or types.MarkupKind.Markdown in formats
