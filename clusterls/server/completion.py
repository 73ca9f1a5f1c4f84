"""Completion of a class name while it is being declared."""

import re

from lsprotocol import types

from clusterls.labels.prediction import LikelyName as Completion
from clusterls.labels.prediction import likely_names
from clusterls.model import Declaration
from clusterls.scan.languages import language_of
from clusterls.server.places import path_of
from clusterls.server.session import Session
from clusterls.workspace.live import declarations_in

_DECLARING = re.compile(
    r"\s*(?:[a-z]+(?:\(\w+\))?\s+)*(?:class|interface|enum|record|struct|trait|protocol|type|object)\s+(\w*)"
)


def complete(session: Session, params: types.CompletionParams) -> types.CompletionList | None:
    file = path_of(params.text_document.uri)
    buffer, owner = file and session.places.buffers.get(file), file and session.projects.owner(file)
    if not buffer or not owner or not (index := owner[0].corpus) or not (language := language_of(owner[1])):
        return None
    before = session.places.line_before(buffer.text, params.position)
    if len(before) > 500 or not (match := _DECLARING.fullmatch(before)):
        return None
    typed, line, column = match[1], params.position.line + 1, match.start(1) + 1
    draft = Declaration(owner[1], line, column, typed, typed, "class", (), language.name)
    draft = next(
        (d for d in declarations_in(owner[1], buffer.text) if (d.line, d.column) == (line, column)), draft
    )
    replaced = session.places.range_of(
        before, line, column, draft.name if draft.name.startswith(typed) else typed
    )
    offers = likely_names(draft, index.vocabulary(draft)) if typed else []
    if not offers:
        return None
    # Editors accept the first item on Enter, which must not alter a finished name.
    as_typed = Completion(draft.name if draft.name.startswith(typed) else typed, 0.0, "as typed", ())
    items = [
        types.CompletionItem(
            label=completion.name,
            kind=types.CompletionItemKind.Class,
            detail=completion.reason,
            sort_text=f"{rank:02}",
            preselect=rank == 0,
            text_edit=types.TextEdit(replaced, completion.name),
        )
        for rank, completion in enumerate([as_typed, *offers])
    ]
    # Each keystroke changes the offers themselves, and does not just narrow them.
    return types.CompletionList(is_incomplete=True, items=items)
