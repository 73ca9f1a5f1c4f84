"""The one check that nothing is left behind in silence.

It knows no language. Each place in any file that spells the name, alone or as part of a word and in any
letter case, is listed unless it was renamed or is shown to be something else.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache

from clusterls.rename.families import family_of, is_prose, is_test_code
from clusterls.rename.file import File
from clusterls.rename.plan import Mention
from clusterls.rename.spellings import words_of
from clusterls.rename.target import Changes, Place, Target
from clusterls.text import counted

_MOST_LISTED = 30
"""Beyond this many places with other spellings, each spelling is listed once."""
_TRANSLATION = re.compile(r"(?:locales?|i18n|lang|translations)/.*\.(?:json|ya?ml|xli?ff?)$")
_WORD = re.compile(rb"[\w$\x80-\xff]*")
_DECLARES = re.compile(
    rb"(?:(?<![\w.])(?!(?:return|new|throw|await|yield|in|of|is|not|and|or|if|else|elif|unless|case|when|import"
    rb"|from|extends|implements|instanceof|typeof|assert|raise|with|print|puts|echo|use|using)\b)[\w.]+[?\]>*&]*"
    rb"|\S[>\])]) +[*&]*$"
)
_IS_DEFINED = re.compile(rb" +:?=[^=]|\??: |, \w+ :=|\(.*\) *[{:]| +[\w*\[][\w.*\[\]]* *(?:[`,)]|$)| +in ")
_ACCESSOR = re.compile(rb"(?i)_*(?:test|get|set|is|has|new|create|add|remove|with|to|as|from|should)")


def unaccounted(target: Target, changes: Changes, shown: set[Place], *, is_confined: bool) -> list[Mention]:
    """`shown` holds the places that are shown to mean something else."""
    mentions = []
    doubtful: dict[bytes, list[tuple[File, int]]] = defaultdict(list)
    in_code: dict[bytes, list[tuple[File, int]]] = defaultdict(list)
    old, settled = target.old.encode(), shown | changes.keys()
    about_others = {path for path, _ in shown} - {path for path, _ in changes}
    plain_words = []
    for file in [target.home] if is_confined else target.sources.resembling(target.old.removesuffix("y")):
        is_text = is_prose(file.path)
        for start, end, first, last in _occurrences(file, target.old, settled, only_exact=is_text):
            word = file.source[first:last]
            if (file.path, first) in settled or (file.path in about_others and file.seems_comment(first)):
                continue
            if word == old or (file.source[start:end] == old and file.before(start, 2) in (b"\\n", b"\\t")):
                is_read = (
                    is_text
                    or file.seems_comment(start)
                    or (not file.family and _is_in_sentence(file, start, end))
                )
                if is_text or _TRANSLATION.search(file.path) or (target.is_one_word and is_read):
                    plain_words.append((file, start))
                else:
                    mentions.append(file.mention(start))
            elif (
                is_text
                or word.decode(errors="replace") in target.index
                or _is_remote(target, file, start, end, word)
            ):
                continue
            elif file.family == target.family and not _is_data(
                file, first, last, word == file.source[start:end]
            ):
                in_code[word].append((file, first))
            elif not file.seems_comment(first) and _is_key(target, file, (start, end), (first, last)):
                if _is_joined(target, file, start, end):
                    mentions.append(file.mention(first))
                else:
                    doubtful[word].append((file, first))
    for word, places in in_code.items():
        if unexplained := _unexplained(word, places):
            doubtful[word] += unexplained
        elif len(word) > len(old) + len(words_of(target.old)) + 1:
            doubtful.pop(word, None)  # Text that spells a longer name of the project's is about that.
    return mentions + shortened(doubtful) + shortened({old: plain_words})


def shortened(by_word: dict[bytes, list[tuple[File, int]]]) -> list[Mention]:
    if sum(map(len, by_word.values())) <= _MOST_LISTED:
        return [file.mention(offset) for places in by_word.values() for file, offset in places]
    return [
        file.mention(
            offset,
            f"`{word.decode(errors='replace')}` is in {counted(len(places), 'place')}" * (len(places) > 1),
        )
        for word, places in by_word.items()
        for file, offset in places[:1]
    ]


def named_after(target: Target, moved: Container[str]) -> Iterator[Mention]:
    """Files such as `META-INF/services/app.Name`, `Name.fxml` or `name_list.html` are found by the name."""
    pattern = _pattern(target.old)
    for path in target.sources.named_like(target.old.removesuffix("y")):
        name = path.rpartition("/")[2]
        if pattern.search(name.encode(errors="replace").lower()) and path not in moved and not is_prose(path):
            pieces = name.split(".")[: -1 if "." in name and target.old not in name.split(".") else None]
            is_exact = any(
                pattern.fullmatch(piece.lstrip("_").encode(errors="replace").lower()) for piece in pieces
            )
            is_part = not target.is_one_word and any(_occurrences(File("", name), target.old))
            if (is_exact or is_part) and (
                not family_of(path) or path.endswith((".erb", ".cshtml", ".blade.php"))
            ):
                yield Mention(path, 1, 1, "(the file's name)")


@cache
def _pattern(name: str) -> re.Pattern[bytes]:
    """In lower case, as `user_category`, `user-categories` or `usercategory`."""
    words = [re.escape(word.encode().lower()) for word in words_of(name) if word] or [
        re.escape(name.encode())
    ]
    return re.compile(re.sub(rb"y$", b"(?:y|ie(?=s))", b"[_-]*".join(words)) + b"(?:e?s)?")


def _occurrences(
    file: File, name: str, settled: Container[Place] = (), *, only_exact: bool = False
) -> Iterator[tuple[int, int, int, int]]:
    """Where the name's words start and end, and where the identifier around them does."""
    source = file.source
    exact = file.offsets(name)
    for at in (at for at in exact if (file.path, at) not in settled):
        yield at, at + len(name.encode()), *_around(source, at, at + len(name.encode()))
    seen = {at + len(name) - len(name.lstrip("_")) for at in exact}
    for match in () if only_exact else _pattern(name).finditer(source.lower()):
        start, end = match.span()
        if (
            source[end : end + 1].islower() and source[end - 1 : end] == b"S"
        ):  # `NameSet`, not `Names` + `et`.
            end -= 1
        before, after = source[start - 1 : start], source[end : end + 1]
        is_shouted = source[start:end].isupper()
        starts = not before.isalpha() or (
            source[start : start + 1].isupper() and not (is_shouted and before.isupper())
        )
        if start not in seen and starts and not after.islower() and not (is_shouted and after.isupper()):
            yield start, end, *_around(source, start, end)


def _around(source: bytes, start: int, end: int) -> tuple[int, int]:
    left, right = _WORD.match(source[max(start - 80, 0) : start][::-1]), _WORD.match(source, end)
    return start - (left.end() if left else 0), right.end() if right else end


def _is_joined(target: Target, file: File, start: int, end: int) -> bool:
    """As in `Java_app_Name_run`, `Name$Inner` and `name__pk`."""
    around = file.source[start - 1 : start] + file.source[end : end + 1]
    is_path = b"__" in file.source[max(start - 2, 0) : end + 2] or file.before(start, 2) == b"::"
    is_exact = file.source[start:end].decode(errors="replace") == target.old != target.old.lower()
    return (is_exact and not re.search(rb"[A-Za-z]", around)) or is_path


def _is_remote(target: Target, file: File, start: int, end: int, word: bytes) -> bool:
    """A tool adds a word or so to a name. Longer words around a one-word name only share a word with it."""
    if not target.is_one_word or len(words_of(word.decode(errors="replace"))) <= 2:
        return False
    return not _is_joined(target, file, start, end) and not word.endswith((b"_path", b"_url"))


def _is_data(file: File, first: int, last: int, is_whole: bool) -> bool:
    """A string, a symbol, a tag, or an attribute that a framework may have made from the name."""
    before = file.before(first, 2)
    is_made = is_whole and file.family in ("python", "ruby") and before.endswith((b".", b" :", b"(:"))
    return is_made or b"-" in file.source[first:last] or file.seems_quoted(first) or file.seems_comment(first)


def _is_key(target: Target, file: File, name: tuple[int, int], word: tuple[int, int]) -> bool:
    """Whether text outside the class's own language might be looked up, rather than read by a person."""
    if _is_joined(target, file, *name):
        return True
    if (
        target.is_one_word
        and name != word
        and not re.match(rb"_(?:set|ids?|path|url)\b", file.after(name[1]))
    ):
        return False
    if file.family not in ("", target.family) and not (name == word and file.seems_quoted(word[0])):
        return False
    return not (target.is_one_word and name == word and _is_in_sentence(file, *word))


def _is_in_sentence(file: File, start: int, end: int) -> bool:
    """Or in a translation."""
    is_spaced = re.search(rb"\w\w $", file.before(start, 3)) or re.match(rb" [a-z]", file.after(end, 2))
    return bool(is_spaced or _TRANSLATION.search(file.path))


def _unexplained(word: bytes, places: list[tuple[File, int]]) -> list[tuple[File, int]]:
    """An identifier that the project both declares and uses is a thing of its own.

    One that is only used may be generated from the class, like `NameBuilder` or `name_set`. A function that
    is only declared may be found by the class's name, like `visitName`.
    """
    declared = []
    for count, (file, offset) in enumerate(places, 1):
        before, rest = file.before(offset), file.after(offset + len(word))
        if (
            _DECLARES.search(before[-60:])
            or (_IS_DEFINED.match(rest) and not before.endswith(b"."))
            or re.match(rb" = ", rest)
        ):
            declared.append((file, offset))
        if declared and len(declared) < count:
            return []
    if not declared:
        return places
    is_handler = len(words_of(word.decode(errors="replace"))) > 1 and not _ACCESSOR.match(word)
    return [
        (file, offset)
        for file, offset in declared
        if is_handler and file.after(offset + len(word), 1) == b"(" and not is_test_code(file.path)
    ]
