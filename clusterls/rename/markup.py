"""References in templates and in documentation comments, which no grammar here reads."""

import re

from clusterls.rename.families import RAZOR, XAML, is_prose
from clusterls.rename.file import File
from clusterls.rename.target import Keep, Target, Verdict

_LINK = rb"(?:@(?:link|linkplain|value|see|throws|exception)\s+|cref=\"(?:T:)?|:(?:class|exc|meth|attr):`~?)"
_DOC_TYPE = rb"@[\w-]*(?:param|returns?|var|type|typedef|property|extends|implements|mixin)\s+"
_DOC_REFERENCE = {
    "php": rb"(?:%b|%b(?:[^\s$]|[,:] )*?)" % (_LINK, _DOC_TYPE),
    "typescript": rb"(?:%b|%b\{[^}\"']*?)" % (_LINK, _DOC_TYPE),
    "rust": rb"//[/!].*\[`?",
    "java": rb"(?:%b(?:[\w.]*#\w+\([^)]*?)?|^\s*/?\*.*\s\[)" % _LINK,
}
_HISTORY = re.compile(r"(?i)migrat|upgrade|legacy|changelog|\.sql$")
"""These speak of the past, when the class had its old name."""
_RAZOR_DIRECTIVE = rb"(?m)^[ \t]*@(?:model|inject|using|inherits|implements|attribute|typeparam|layout)\b.*"
_RAZOR_TYPE_BEFORE = rb"(?:\b(?:new|is|as|model|inject|inherits|implements|layout)\s+|typeof\(|"
_RAZOR_TYPE_BEFORE += rb"\w<(?:[^<>]*,\s*)?|\bT\w*=\")$"


def is_documented_reference(target: Target, file: File, offset: int) -> bool:
    """Whether a documentation tool reads the place as a type: `{@link Name}`, `cref="Name"`, `@var Name`."""
    is_documentation = file.family == "rust" and file.before(offset).lstrip().startswith((b"///", b"//!"))
    if is_documentation and file.source.count(b"```", 0, offset) % 2:  # An example, which is run as a test.
        return not file.seems_quoted(offset)
    start = _DOC_REFERENCE.get(file.family, _LINK)
    match = re.search(start + rb"(?:(?<=[~:`])|(?<![\w$.\\:#-]))((?:\w*(?:\.|\\|::))*)$", file.before(offset))
    is_text = file.family == "python" or file.seems_comment(offset)
    return bool(match and is_text and _is_own(target, match[1], whole=False))


def is_configured_reference(target: Target, file: File, offset: int) -> bool:
    """Whether a string or a settings file spells the qualified name, or a Qt form uses the class."""
    before = file.before(offset)
    if file.path.endswith(".ui") and target.family == "cpp":
        around = file.source[max(offset - 60, 0) : offset]
        is_widget = re.search(rb'(?:<customwidget>\s*<class>|<extends>|<widget class="|<enum>)$', around)
        return (
            bool(is_widget)
            and not target.namesakes
            and b"<customwidget>" in file.source
            and f'"{target.old}" name="{target.old}"' not in file.text
        )
    is_code = file.family and not (file.seems_quoted(offset) or file.seems_comment(offset))
    if is_code or target.family in ("typescript", "go", "rust"):
        return False
    qualifier = re.search(rb"(?<![\w/-])(?:\w+(?:\.|::|\\+|\$))+$", before)
    names = re.findall(r"\w+", qualifier[0].decode()) if qualifier else []
    if (
        not names
        or is_prose(file.path)
        or _HISTORY.search(file.path)
        or file.after(offset + len(target.old), 1) == b"-"
    ):
        return False
    is_relative = target.family == "python" or file.path.endswith("AndroidManifest.xml")
    fitting = [
        each
        for each in target.parts + target.namesakes
        if each.scope == ".".join(names)
        or (is_relative and len(names) > 1 and each.scope.endswith(".".join(["", *names])))
    ]
    is_path = re.match(
        rb"\.(?:java|cs|kt|php|rb|py|xml|html|dll|\w+proj)\b", file.after(offset + len(target.old))
    )
    return bool(fitting) and all(each in target.parts for each in fitting) and not is_path


def in_template(file: File, offset: int) -> bool:
    """Whether a place outside the scripts of a Vue, Svelte or Astro file is an expression or a tag."""
    before = file.source[max(offset - 2000, 0) : offset]
    if before.rfind(b"<!--") > before.rfind(b"-->") or before.rfind(b"<style") > before.rfind(b"</style"):
        return False
    if before.endswith((b"<", b"</")):
        return True
    attribute = re.search(rb"""(?:\s(?:[:@#]|v-)[^\s=]*|\bgeneric)="([^"]*)$""", before)
    outside = re.sub(rb"\{[^{}]*\}", b"", re.sub(rb"\{[^{}]*\}", b"", before.rpartition(b"</script>")[2]))
    start = outside.rfind(b"{{") if file.path.endswith(".vue") else outside.rfind(b"{")
    code = attribute[1] if attribute else outside[start:] if start >= 0 else None
    if code is None or code.count(b"'") % 2 or code.count(b'"') % 2 or re.search(rb"(?<!\.)\.$", code):
        return False
    return not (re.search(rb"[{,]\s*$", code.lstrip(b"{")) and re.match(rb"\w+\s*[:,}]", file.after(offset)))


def judge_dotnet_markup(target: Target, file: File, offset: int, word: str, new: str) -> Verdict:
    """`word` is the name, or its short form as an attribute."""
    before, rest = file.before(offset), file.after(offset + len(word.encode()))
    qualified = re.search(rb"(?:\w+\.)*$", before)
    qualifier = qualified[0] if qualified else b""
    before = before.removesuffix(qualifier)
    if word != target.old:
        is_reference = bool(re.search(rb"(?:@attribute\s+|^\s*)\[(?:[^\]]*,\s*)?$", before))
    elif qualifier and _is_own(target, qualifier, whole=True):
        return new
    elif file.path.endswith(XAML):
        prefix = re.search(rb"(\w+):$", before)
        space = re.escape(target.declaration.scope.encode())
        declared = rb"""xmlns:%b=["'](?:clr-namespace|using):%b["';]"""
        return new if prefix and re.search(declared % (prefix[1], space), file.source) else Keep.MENTION
    else:
        is_reference = file.path.endswith(RAZOR) and _is_razor_type(target, file, offset, before, rest)
    if not is_reference or (qualifier and not _is_own(target, qualifier, whole=False)):
        return Keep.MENTION
    if target.namesakes:
        raise target.unsure(file, offset)
    return new


def _is_razor_type(target: Target, file: File, offset: int, before: bytes, rest: bytes) -> bool:
    """Only where a property of the same name could not stand."""
    if before.endswith((b"<", b"</")) and not re.search(rb"\w<$", before):
        return target.home.path.endswith(".razor.cs") or any(
            "Component" in b for b in target.declaration.bases
        )
    if not _is_razor_code(file.source, offset) or file.seems_comment(offset):
        return False
    if member := re.match(rb"\.(\w+)", rest):
        is_value = re.search(rb"[\w>?\]] %b\s*[{=;\r\n]" % re.escape(target.old.encode()), file.source)
        is_static = rb"(?:static|const)\b[^=;({]*\b%b\b" if target.declaration.kind != "enum" else rb"\b%b\b"
        return bool(re.search(is_static % member[1], target.home.source)) and not (
            is_value and target.declaration.kind != "enum"
        )
    is_typed = re.match(
        rb"(?:\?|\[\])*\s+(?!is\b|as\b|in\b|switch\b)\w+\s*(?:[=;,{()]|in\b|$)|<\w", rest.rstrip()
    )
    is_cast = before.endswith(b"(") and not re.search(rb"\w\s*\($", before) and re.match(rb"\??\)\s*\w", rest)
    return bool(is_typed or is_cast or re.search(_RAZOR_TYPE_BEFORE, before))


def _is_razor_code(source: bytes, offset: int) -> bool:
    start = max(source.rfind(b"\n@code", 0, offset), source.rfind(b"\n@functions", 0, offset))
    line_start = source.rfind(b"\n", 0, offset) + 1
    line = source[line_start : offset + 200].partition(b"\n")[0]
    before = line[: offset - line_start]
    is_block = start >= 0 and source.find(b"\n}", start, offset) < 0
    is_statement = re.fullmatch(rb"[^<]*(?:\w<.*)?[;{]\s*", line) or re.match(_RAZOR_DIRECTIVE, line)
    if is_block or is_statement:
        return before.count(b'"') % 2 == 0
    return bool(re.search(rb"""@(?:[\w.]*|[\w.]*\s*[(<{][^"]*)$|\b[A-Z]\w*="[\w.]*$""", before))


def _is_own(target: Target, qualifier: bytes, *, whole: bool) -> bool:
    names, scope = re.findall(r"\w+", qualifier.decode(errors="replace")), target.declaration.scope.split(".")
    return (
        names == scope or (not whole and scope[len(scope) - len(names) :] == names) or names[:1] == ["crate"]
    )
