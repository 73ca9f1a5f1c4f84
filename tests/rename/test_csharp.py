import re

import pytest

from clusterls.rename.file import File

HOME = {
    "Old.cs": """namespace A.B;
/// <see cref="«Old»"/> is Old
public partial class «Old» {
    public «Old»() {}
    ~«Old»() {}
    public static «Old» Make() => new «Old»();
    public int Size;
    public class Inner {}
}
""",
    "Old.Part.cs": "namespace A.B { partial class «Old» { public const int Count = 1; } }",
}
USES = {
    "using": "using A.B; class U : «Old» { List<«Old»?> a; «Old»[] F(«Old» b) => («Old»)b as «Old»; }",
    "enclosing namespace": "namespace A.B.C { class U { «Old».Inner a; B.«Old» b; global::A.B.«Old» c; } }",
    "relative using": "namespace A { using B; class U { «Old» a; } }",
    "aliases": "using X = A.B.«Old»; using N = A.B; using static A.B.«Old»; class U { X a; N.«Old» "
    "b; N::«Old» c; }",
    "alias of the same name": "using Old = A.B.«Old»; class U { Old a; }",
    "library": "using Lib; class U { Old a = Old.Make(); Lib.Old b; }",
    "nearer namesake": "using A.B; namespace C { class Old {} class U { Old a; } }",
    "generic namesake": "namespace A.B; class Old<T> : «Old» { Old() {} Old<int> a; «Old» b; }",
    "type parameter": "using A.B; class U<Old> { Old a; }",
    "inherited namesake": "using A.B; class U { protected class Old {} } class V : U { Old a; }",
    "expressions": "using A.B; class U { object F(object o) => o is «Old» or not A.B.«Old» ? typeof(«Old») : "
    'nameof(«Old») + nameof(«Old».Size) + $"Old {«Old».Count}" + A.B.«Old».Make() + @«Old».Count; }',
    "property of the same name": "using A.B; class U { «Old» Old { get; } = «Old».Make();\n"
    "object F(U u) => Old.Size + «Old».Count + u.Old.Size + nameof(Old) + new U { Old = Old } + F(Old: 1); }",
    "property of another type": "using A.B; class U { string Old; int a => Old.Count; «Old» b; }",
    "property from a library": "using A.B; class U : Controller { object a => Old.Identity + «Old».Count; }",
    "local": "using A.B; class U { void F(int[] Old) { Old.Count(); } void G() { «Old».Make(); } }",
    "every branch": "#if X\nusing Lib;\n#else\nusing A.B;\n#endif\nclass U {\n#if X\n«Old» a;\n"
    "#else\n«Old» b;\n#endif\n}",
    "branches that clash": "using A.B; class U\n#if X\n: «Old» {\n#elif Y\n: «Old», I {\n#else\n"
    ": I<«Old»> {\n#endif\n}",
}


@pytest.mark.parametrize("source", USES.values(), ids=USES)
def test_references(rename, source):
    plan = rename(HOME | {"U.cs": source})
    assert plan.moves == {"Old.cs": "New.cs", "Old.Part.cs": "New.Part.cs"}
    assert [each.line for each in plan.mentions if each.path == "Old.cs"] == [2]


BRANCHES = {
    "open": "#if X\nfor (;;) {\n#else\nwhile (a) {\n#endif\n}",
    "close": "if (a) {\n#if X\nb(); }\n#else\nc(); }\n#endif",
    "nested": "#if X\n#if Y\nif (a) {\n#else\nif (b) {\n#endif\n#elif Z\nif (c) {\n#else\n{\n#endif\n}",
    "braces in text": '#if X\nif (a == \'}\') { F("}", @"\\"); // }\n#else\nif (b) { /* } */\n#endif\n}',
    "in one build only": "#if X\nlock (a) {\n#else\nb();\n#endif\n#if X\n}\n#else\nc();\n#endif",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("body", BRANCHES.values(), ids=BRANCHES)
def test_branches_that_share_a_block(rename, body, newline):
    source = f"namespace A.B.C;\nclass U {{\n«Old» a;\nvoid F() {{\n{body}\n}}\nvoid G(«Old» b) {{}}\n}}\n"
    source = source.replace("\n", newline)
    rename(HOME | {"U.cs": source})
    assert not File("U.cs", re.sub("[«»]", "", source)).root.has_error


def test_global_usings_reach_only_their_project(rename):
    rename(
        HOME
        | {
            "one/one.csproj": "",
            "one/Usings.cs": "global using A.B;",
            "one/U.cs": "class U { «Old» a; }",
            "two/two.csproj": '<Project><ItemGroup><Using Include="A.B" /></ItemGroup></Project>',
            "two/U.cs": "class U { «Old» a; }",
            "three/three.csproj": "",
            "three/U.cs": "class U { Old a; }",
        }
    )


@pytest.mark.parametrize(("new", "short"), [("NewAttribute", "New"), ("Marker", "Marker")])
def test_attribute(rename, new, short):
    user = f"[«Old→{short}», N.«Old→{short}»(1), «OldAttribute»] class U {{ int Old; «OldAttribute» a; }}"
    rename({"A.cs": "namespace N;\nclass «OldAttribute» : Attribute {}\n" + user}, new)


def test_file_listed_in_a_project_stays(rename):
    assert not rename(HOME | {"a.csproj": '<Compile Include="Old.cs" />'}).moves


REFUSALS = {
    "in the namespace": ({"U.cs": "namespace A.B; enum New {}"}, "is taken"),
    "a namespace": ({"U.cs": "namespace A.B.New; class U {}"}, "is taken"),
    "own member": ({"U.cs": "namespace A.B; partial class Old { void New() {} }"}, "is taken"),
    "hidden by a property": (
        {"U.cs": "using A.B; class U { int New; int a => Old.Count; }"},
        "would not mean",
    ),
    "two usings": ({"U.cs": "using A.B; using C; class U { Old a; }\nnamespace C { class New {} }"}, "taken"),
    "captures": ({"U.cs": "using Lib; namespace A.B; class U { New a; }"}, "is taken"),
    "basic": ({"U.vb": "Imports A.B\nDim a As Old"}, ".vb files"),
    "resources": ({"Old.resx": ""}, "Old.resx"),
}


@pytest.mark.parametrize(("files", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_refusals(rename, files, reason):
    assert reason in rename.refusal(HOME | files)


def test_polyfill(rename):
    source = "#if !NET\nnamespace System.Diagnostics { class «Old» {} }\n#endif\n"
    assert "stands in" in rename.refusal({"A.cs": source})
