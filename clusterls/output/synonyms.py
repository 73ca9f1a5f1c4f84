"""Labels that mean the same, as the end of each form of `conventions`."""

from collections.abc import Iterator

from clusterls.output.terminal import BOLD, DIM, paint, printable


def synonym_lines(synonyms: list[dict[str, list[str]]], form: str) -> Iterator[str]:
    title = "Labels that may mean the same" if synonyms else "No labels seem to mean the same"
    quote = "`" * (form == "markdown")
    yield {"text": paint(f"\n{title}.", BOLD), "markdown": f"\n### {title}", "toml": f"\n# {title}."}[form]
    yield from [""] * (form != "toml" and bool(synonyms))
    for labels in synonyms:
        words = ", ".join(f"{quote}{word.title()}{quote} ({len(names):,})" for word, names in labels.items())
        examples = ", ".join(f"{quote}{min(names, key=len)}{quote}" for names in labels.values())
        if form == "text":
            yield f"{printable(words)}\n  {paint(printable(examples), DIM)}"
        else:
            yield printable(f"{'-' if quote else '#'} {words}: {examples}")
