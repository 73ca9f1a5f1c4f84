"""Which functions are React components."""

from clusterls.scan.patterns import regex

_ELEMENT = rb"<(?<![\w\"'`>]<)[A-Za-z>]"
# No string or comment is open on the line, and an expression is due.
_BEFORE_ELEMENT = rb"(?:[^\"'`/*]|\"[^\"]*+\"|'[^']*+')*(?:return|=>|&&|[(=?:\[,])"


def is_component_name(name: str) -> bool:
    """React requires a capital. `GET` and `MAX_SIZE` have other reasons for theirs."""
    return name[0].isupper() and not name.isupper()


def closes_an_element(source: bytes) -> bool:
    """Enough to show that a `.tsx` file uses JSX."""
    return source.find(b"/>") >= 0 or source.find(b"</") >= 0


def uses_jsx(source: bytes) -> bool:
    """Older JavaScript has HTML in its strings, and capitalised functions that are constructors."""
    return closes_an_element(source) and any(
        regex(_BEFORE_ELEMENT).fullmatch(
            source[max(tag.start() - 200, 0) : tag.start()].rstrip().rpartition(b"\n")[2]
        )
        for tag in regex(_ELEMENT).finditer(source)
    )
