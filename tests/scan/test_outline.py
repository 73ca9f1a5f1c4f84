"""The shortcut gives what the full parse gives, or gives way to it."""

from random import Random

import pytest

from clusterls.scan import languages
from clusterls.scan.outline import outline_definitions
from clusterls.scan.source import has_syntax_errors, scan_source
from scan.programs import LANGUAGES, random_program

ROUNDS = 200


def test_every_outline_is_fuzzed():
    fuzzed = {languages.language_of(extension) for extension in LANGUAGES}
    assert fuzzed == {language for language in languages.LANGUAGES if language.outline}


@pytest.mark.parametrize("extension", LANGUAGES)
def test_valid_source_gives_the_same_as_the_full_parse(extension):
    path = f"a{extension}"
    compared = 0
    for seed in range(ROUNDS):
        source, names = random_program(extension, Random(seed))
        if outline_definitions(source, languages.language_of(path)) is None:
            continue
        quick = scan_source(path, source).declarations
        assert [found.name for found in quick] == names, source.decode()
        full = scan_source(path, source, shortcut=False).declarations
        # The grammars misread a few valid programs.
        if [found.name for found in full] == names and not has_syntax_errors(path, source):
            assert quick == full, source.decode()
            compared += 1
    assert compared > ROUNDS / 3


@pytest.mark.parametrize("extension", LANGUAGES)
def test_damaged_source_gives_only_names_that_stand_where_reported(extension):
    found_any = False
    for seed in range(ROUNDS):
        random = Random(seed)
        text = random_program(extension, random)[0].decode().replace("\r", "")
        for _ in range(random.randint(1, 3)):
            start = random.randrange(len(text) + 1)
            text = text[:start] + random.choice(["", *"{}()<>\"'\n"]) + text[start + random.randrange(30) :]
        lines = text.split("\n")
        for found in scan_source(f"a{extension}", text.encode()).declarations:
            assert lines[found.line - 1].startswith(found.name, found.column - 1), text
            found_any = True
    assert found_any


def test_a_conditional_base_list_which_the_grammar_cannot_read():
    (found,) = scan_source("a.h", b"class API Shape\n#ifdef A\n  : public Base\n#endif\n{};").declarations
    assert (found.name, found.bases) == ("Shape", ("Base",))


@pytest.mark.parametrize(
    ("path", "between"),
    [
        ("a.kt", 'val s = $$"${"'),
        ("a.kt", 'val s = $$"""${ "$a" """'),
        ("a.kt", 'val s = $$$"$${"'),
        ("a.kt", 'val s = $$"a $${f("{")} b"'),
        ("a.kt", 'val s = $$"$${f("/*")} ${"'),
        ("a.cs", 'var s = $@"""a"" {F(@"""b""")}";'),
        ("a.cs", 'var s = $$"""{ "a": {{b}} """;'),
        ("a.ts", "const f = (a) =>\n  /['{]/.test(a);"),
        ("a.ts", "const s = `${a(`${b(`c`)}`)}`;"),
    ],
)
def test_an_unusual_literal_hides_no_class_and_needs_no_parse(path, between):
    source = f"class First {{}}\n{between}\nclass Second {{}}\n".encode()
    outline = outline_definitions(source, languages.language_of(path))
    assert [found.name for found in outline.definitions] == ["First", "Second"]
