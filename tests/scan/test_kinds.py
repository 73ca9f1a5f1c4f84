"""Annotations, aliases and components; and text that only looks like a type, or hides one."""

import pytest

from clusterls.scan.languages import language_of
from clusterls.scan.outline import outline_definitions
from clusterls.scan.source import scan_source

pytestmark = pytest.mark.parametrize("shortcut", [True, False], ids=["outline", "parse"])


def declared(path, source, shortcut):
    return scan_source(path, source.encode(), shortcut=shortcut).declarations


def names(path, source, shortcut):
    return " ".join(found.name for found in declared(path, source, shortcut))


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.py", '@admin.register(B, x=")")\n# why\n@dataclass\nclass A: ...', "register dataclass"),
        ("a.py", "@cache\ndef f(): ...\nclass A: ...", ""),
        ("a.py", "@pytest.mark.parametrize(\n    'a', [{1: 2}]\n)\nclass A: ...", "parametrize"),
        ("A.java", '@Entity @a.Table(name = "x", keys = {@Key}) public final class A {}', "Entity Table"),
        ("A.java", "/** @author B */\n@Retention(RUNTIME)\npublic @interface A {}", "Retention"),
        ("a.ts", "@Component({ template: `<a (b)='c'>` })\nexport default class A {}", "Component"),
        ("a.ts", "export @Injectable() abstract class A {}", "Injectable"),
        ("a.js", "@customElement('a-b')\nexport class A {}", "customElement"),
        (
            "A.cs",
            '[ApiController, Route("[a]")]\n[Web.Authorize]\npublic class A {}',
            "ApiController Route Authorize",
        ),
        ("A.cs", "[assembly: Friend]\n[Of<int>]\n#pragma warning disable\nrecord A(int B);", "Of"),
        ("a.kt", '@file:JvmName("B")\n\n@Serializable\ndata class A(val b: Int)', "Serializable"),
        ("a.scala", "@Singleton\nfinal case class A @Inject() (b: Int)", "Singleton"),
        ("a.rs", "#[derive(Debug, serde::Serialize)]\n/// Doc\npub(crate) struct A;", "Debug Serialize"),
        (
            "a.rs",
            '#![no_std]\n#[cfg(unix)]\n#[cfg_attr(test, derive(Eq))]\n#[pyclass(name = "B")]\nenum A {}',
            "Eq pyclass",
        ),
        ("a.php", "<?php\n#[ORM\\Entity(a: [1]), Api]\nfinal readonly class A {}", "Entity Api"),
        (
            "a.swift",
            "@MainActor\n@available(iOS 17, *) public final class A: @unchecked B {}",
            "MainActor available",
        ),
    ],
)
def test_annotations(path, source, expected, shortcut):
    (found,) = declared(path, source, shortcut)
    assert " ".join(found.annotations) == expected


def test_type_aliases(shortcut):
    source = """
import type Imported from "a";
import { type Other } from "a";
export type Id = string;
type unit<T = {}> = { type: T };
function f(type) { type Local = 1; for (type of <any>[]) {} }
"""
    found = declared("a.ts", source, shortcut)
    assert [(each.kind, each.name) for each in found] == [("alias", name) for name in ("Id", "unit", "Local")]


COMPONENTS = """
export default function Page() { return <p>It's {a} / {b}</p>; }
const Row = ({ label = '' }) => <tr />;
export const Table = React.memo(function Table_() {
  const Inner = () => <td />;
  return <Inner />;
});
const Title = styled.h1`margin: 0`;
const Context = createContext(null);
export function GET() {}
function useThing() {}
const Wide = ({
  // 1) a comment with a bracket
  OPTIONS
}) => null;
""".replace("OPTIONS", "".join(f"option{number},\n" for number in range(50)))


@pytest.mark.parametrize("path", ["a.tsx", "a.jsx", "a.js"])
def test_react_components(path, shortcut):
    assert names(path, COMPONENTS, shortcut) == "Page Row Table Wide"
    assert {found.kind for found in declared(path, COMPONENTS, shortcut)} == {"component"}
    assert outline_definitions(COMPONENTS.encode(), language_of(path))


def test_prose_in_jsx_declares_nothing(shortcut):
    source = "const Help = () => <p>Write class Order {a} or function Row() // here</p>;\nclass Last {}"
    assert names("a.tsx", source, shortcut) == "Help Last"


def test_a_typed_component(shortcut):
    source = "const A: FC<{ b: () => void; }> = () => <b />;\nconst Card = memo(A) as typeof A;\n"
    assert names("a.tsx", source.replace("A", "Badge"), shortcut) == "Badge Card"


def test_a_constructor_function_is_no_component(shortcut):
    assert names("a.js", "function Point() { this.html = '<b></b>'; }", shortcut) == ""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class CORE_API URL {};", "URL"),
        ("class DllExport Widget : public Base {};", "Widget"),
        ("class ITKCommon_EXPORT Image\n  : public Base\n{};", "Image"),
        ("class Dialog Q_DECL_FINAL : public Base {};", "Dialog"),
        ("class CORE_API Dialog CORE_FINAL {};", "Dialog"),
        ("class Dialog NOT_COPYABLE {};", "Dialog"),
        ('class EXPORT(core) DEPRECATED("use (b)") Old final {};', "Old"),
        ("struct [[nodiscard]] API Result { int a; };", "Result"),
        ("struct PACKED header_t { int a; };", "header_t"),
        ("struct API Empty {};", "Empty"),
        ("enum class API Colour : int { Red };", "Colour"),
        ("enum API Colour { Red };", "Colour"),
        ("template <class T> class API Box : public Base<T> {};", "Box"),
        ("class API Outer::Inner {};", "Inner"),
        ("class API /* why */ Note // why\n{};", "Note"),
        ("class __declspec(dllexport) Plain {};", "Plain"),
        ("class dllexport Plain {};", "Plain"),
        ("struct CORE_API point {};", "point"),
        ("struct PACKED Empty {};", "Empty"),
        ("struct PACKED reader { int size() const { return 1; } };", "reader"),
        ("enum FLAGS Colour { Red };", "Colour"),
        ("void f() {\n  struct SOCKET_INFO Info{};\n  struct TIMER_T t { [] { g(); } };\n}", ""),
        ("#if 0\n#ifdef A\n#else\n#endif\nclass Dead {};\n#else\nclass Live {};\n#endif", "Live"),
        ("class API Forward;", ""),
        ("void f() { struct FILE_INFO info {}; struct stat st {0}; struct POINT Origin {0, 0}; }", ""),
        ("void f() { class Widget w {}; enum Colour c {Red}; }", ""),
        ("void f() { for (struct Item item : items) { g(item); } }", ""),
        ("#if 0\nclass Dead { it's\n#endif\nclass Live {};", "Live"),
    ],
)
def test_cpp_behind_macros(source, expected, shortcut):
    assert names("a.h", source, shortcut) == expected


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("A.cs", "R M(R record) => record with { Id = 1 };"),
        ("A.cs", "int M(R record) => record switch { _ => 2 };"),
        ("A.cs", "bool M(R record) => record is { Id: 1 } || record is (1, 2);"),
        ("A.cs", "void M() { foreach (var record in (all)) {} }"),
        ("A.cs", "void M(object a) { switch (a) { case R record when (b): break; } }"),
        ("A.cs", "void M<T, U>() where T : class where U : struct {}"),
        ("A.java", "Object m(Object record) { return record instanceof B ? A.class : null; }"),
        ("a.kt", "val a = B::class to (1)\nval b = object : B {}"),
        ("a.swift", "class func make() {}\nclass var b: Int { 1 }\nfunc f() { for actor in all {} }"),
        ("a.ts", "m(type, module) { return type in <any>module; }"),
    ],
)
def test_a_keyword_in_another_role_declares_nothing(path, body, shortcut):
    assert names(path, f"class A {{\n{body}\n}}\n", shortcut) == "A"
