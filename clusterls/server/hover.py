"""Hover on a declared class name: its convention, its family and its nearest relatives."""

from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

from lsprotocol import types

from clusterls.advice.conventions import Convention, convention_for
from clusterls.advice.families import family_for, relatives
from clusterls.corpus import Corpus
from clusterls.corpus.wording import shown
from clusterls.model import Declaration
from clusterls.server.overview import Overview
from clusterls.server.places import path_of
from clusterls.server.session import Session
from clusterls.text import counted
from clusterls.workspace.live import declarations_in

_RELATIVES = 6
_EXCEPTIONS = 3

_Links = Callable[[Iterable[Declaration]], str]


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    file = path_of(params.text_document.uri)
    buffer, owner = file and session.places.buffers.get(file), file and session.projects.owner(file)
    if not owner or owner[1] not in owner[0].corpus.files:
        return None
    project, path = owner
    text = buffer.text if buffer else project.read(path)
    before = session.places.line_before(text, params.position)
    line, column = params.position.line + 1, len(before) + 1
    in_file = declarations_in(path, text)
    found = next((d for d in in_file if d.line == line and 0 <= column - d.column <= len(d.name)), None)
    overview, markdown = session.overview(project), _takes_markdown(session)
    if not found or not (known := _counterpart(found, overview.corpus)):
        return None

    def link(other: Declaration) -> str:
        now = _counterpart(other, project.corpus) or other
        uri = f"{session.places.uri_of(overview.root / now.path)}#L{now.line}"
        return f"[`{other.name}`]({quote(uri, safe='%:/#')})" if markdown else other.name

    def links(others: Iterable[Declaration]) -> str:
        return ", ".join(map(link, others))

    value = await session.advise(lambda: "\n\n".join(_paragraphs(known, overview, links)))
    if not value:
        return None
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    content = types.MarkupContent(kind, value if markdown else value.replace("`", ""))
    return types.Hover(content, session.places.range_of(before, line, found.column, found.name))


def _paragraphs(found: Declaration, overview: Overview, links: _Links) -> Iterator[str]:
    if convention := convention_for(found, overview.corpus, overview.settings):
        yield _about_convention(convention, found, links)
    if family := family_for(found, overview.corpus, overview.settings):
        role = "is an exception in" if found in family.exceptions else "belongs to"
        size = counted(len(family.members), "class")
        yield f"`{found.name}` {role} the `{shown(family.label)}` family of {size}."
        if nearest := relatives(found, family, _RELATIVES):
            yield f"Nearest: {links(nearest)}"


def _about_convention(convention: Convention, found: Declaration, links: _Links) -> str:
    following, exceptions = len(convention.followers), convention.exceptions
    text = f"{convention.sentence}: {following:,} of {following + len(exceptions):,}"
    if exceptions and found not in exceptions:
        more = len(exceptions) - _EXCEPTIONS
        text += f", all but {links(exceptions[:_EXCEPTIONS])}{f' and {more:,} more' if more > 0 else ''}"
    return f"{text}."


def _counterpart(found: Declaration, corpus: Corpus) -> Declaration | None:
    """The same class in a corpus that has it on another line, or has another part of it."""
    same = [
        each
        for each in corpus.vocabulary(found).named(found.name)
        if each.qualified_name == found.qualified_name and (each.path == found.path or found.partial)
    ]
    return min(same, key=lambda each: (each.path != found.path, abs(each.line - found.line)), default=None)


def _takes_markdown(session: Session) -> bool:
    document = session.server.client_capabilities.text_document
    formats = document and document.hover and document.hover.content_format
    return not formats or types.MarkupKind.Markdown in formats
