"""Completion of a class name while it is being declared, with the names that `suggest` gives."""

import asyncio
import re

from lsprotocol import types
from msgspec import structs

from clusterls.advice.suggestions import names_for
from clusterls.labels.prediction import LikelyName
from clusterls.model import Declaration
from clusterls.scan.languages import language_of
from clusterls.server.places import path_of
from clusterls.server.session import Session
from clusterls.text import split_lines
from clusterls.workspace.live import LiveProject, declarations_in
from clusterls_engine.names.words import word_spans

_DECLARING = re.compile(
    r"\b(class|interface|enum|record|struct|trait|protocol|type|object|module|union|actor)\s+(\w+)$"
)
_LONGEST_LINE = 500
_LEAST_PROBABILITY = 0.1
_EMPTY_BODIES = {"python": ": ...", "go": " struct{}", "ruby": "; end"}


async def complete(session: Session, params: types.CompletionParams) -> types.CompletionList | None:
    file = path_of(params.text_document.uri)
    buffer, owner = file and session.places.buffers.get(file), file and session.projects.owner(file)
    if not buffer or not owner:
        return None
    project, path = owner
    before = session.places.line_before(buffer.text, params.position)
    if len(before) > _LONGEST_LINE or not (match := _DECLARING.search(before)):
        return None
    draft = _draft(path, buffer.text, params.position.line + 1, match.start(2) + 1, match[1])
    offers = await asyncio.to_thread(_offers, draft, project) if draft else []
    if not draft or not offers:
        return None
    replaced = session.places.range_of(before, draft.line, draft.column, draft.name)
    # Editors accept the first item on Enter, which must not alter a finished name.
    as_typed = LikelyName(draft.name, 0, "as typed", ())
    items = [_item(rank, offer, draft.name, replaced) for rank, offer in enumerate([as_typed, *offers])]
    # Each keystroke changes the offers themselves, and does not just narrow them.
    return types.CompletionList(is_incomplete=True, items=items)


def _draft(path: str, text: str, line: int, column: int, keyword: str) -> Declaration | None:
    """The class as the scanner reads it, given a body if it has none yet. None in a comment or a string."""
    language, lines = language_of(path), split_lines(text)
    if not language:
        return None
    body = _EMPTY_BODIES.get(language.name, " = {}" if keyword == "type" else " {}")
    finished = "\n".join([*lines[: line - 1], lines[line - 1].rstrip() + body, *lines[line:]])
    is_bare = lines[line - 1][column - 1 :].strip().isidentifier()
    attempts = (finished, text) if is_bare else (text, finished)
    declarations = (found for attempt in attempts for found in declarations_in(path, attempt))
    return next((found for found in declarations if (found.line, found.column) == (line, column)), None)


def _offers(draft: Declaration, project: LiveProject) -> list[LikelyName]:
    """Nothing if the name is best as it is."""
    corpus, typed = project.corpus, draft.name
    indexed = (each.name for each in corpus.declarations_in(draft.path) if each.line == draft.line)
    known_as = next(indexed, None)

    def names(stem: str) -> list[LikelyName]:
        renamed = structs.replace(
            draft, name=stem, qualified_name=draft.qualified_name.removesuffix(typed) + stem
        )
        likely = names_for(renamed, corpus, project.workspace.settings, known_as)
        return [each for each in likely if each.probability >= _LEAST_PROBABILITY]

    # The last word may be a label that is half typed: `GiftSer` for `GiftSerializer`.
    spans = word_spans(typed)
    begun = names(typed[: spans[-1][0]].rstrip("_")) if len(spans) > 1 else []
    offers = [each for each in begun if each.name.startswith(typed) and each.name != typed]
    offers = offers or (names(typed) if spans else [])
    return [each for each in offers if each.name != typed] if offers and offers[0].name != typed else []


def _item(rank: int, offer: LikelyName, typed: str, replaced: types.Range) -> types.CompletionItem:
    """The list is narrow, so it shows only the new words of a name, and the start of the reason."""
    starts = [start for start, _ in word_spans(offer.name) if typed.startswith(offer.name[:start])]
    start = max(starts, default=0) if rank else 0
    reason = offer.reason.replace("`", "")
    return types.CompletionItem(
        label=f"…{offer.name[start:]}" if start else offer.name,
        label_details=types.CompletionItemLabelDetails(description=reason.partition(" end in ")[0]),
        kind=types.CompletionItemKind.Class,
        detail=f"{offer.name}: {reason}",
        filter_text=typed,
        sort_text=f"{rank:02}",
        preselect=rank == 0,
        text_edit=types.TextEdit(replaced, offer.name),
    )
