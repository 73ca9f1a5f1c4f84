import re
import shutil
import subprocess

import pytest

from clusterls.rename.apply import rewrites_of, write

HOME = {
    "p/Old.java": """package p;
/** {@link «Old»}, which is Old */
public class «Old» {
    public static int COUNT;
    public «Old»() {}
    public static «Old» make() { return new «Old»(); }
    public static class Inner {}
    public @interface Mark {}
}
"""
}
USES = {
    "same package": (
        "p",
        "class U extends «Old» { «Old»[] a; java.util.List<«Old»> b; Object c = «Old».class; }",
    ),
    "import": ("q", "import p.«Old»; class U { int a = «Old».COUNT; Runnable b = «Old»::make; }"),
    "wildcard": ("q", "import p.*; @«Old».Mark class U { «Old».Inner a = new «Old».Inner() {}; }"),
    "static": ("q", "import static p.«Old».make; import static p.«Old».*; import p.«Old».Inner; class U {}"),
    "qualified": ("q", "class U { p.«Old» a = p.«Old».make(); int b = p.«Old».COUNT; }"),
    "own namesake": ("q", "import p.*; class U { Old a; } class Old {}"),
    "nested namesake": ("p", "class U { class Old {} Old a; } class V extends U { Old a; p.«Old» b; }"),
    "private is not inherited": ("p", "class U { private class Old {} } class V extends U { «Old» a; }"),
    "anonymous": ("p", "interface I { class Old {} } class U { Object a = new I() { Old b; }; «Old» c; }"),
    "type parameter": ("p", "class U<Old> { Old a; } class V { <Old> Old f() { return null; } «Old» a; }"),
    "local class": ("p", "class U { void f() { «Old» a; class Old {} Old b; } }"),
    "variable": ("p", "class U { «Old» Old; int a = Old.COUNT; void Old() { Old(); this.Old.make(); } }"),
    "local variable": ("p", "class U { void f(String Old) { Old.length(); } void g() { «Old».make(); } }"),
    "constant": ("p", "enum E { Old } class U { String a = E.Old.name(); «Old» b; }"),
}


def compiles(project):
    files = [str(path) for path in project.root.rglob("*.java")]
    result = subprocess.run(["javac", "-d", "out", *files], cwd=project.root, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(("package", "source"), USES.values(), ids=USES)
def test_references(rename, package, source):
    plan = rename(HOME | {f"{package}/U.java": f"package {package}; {source}"})
    assert plan.moves == {"p/Old.java": "p/New.java"}
    assert [each.line for each in plan.mentions] == [2]


@pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")
def test_javac_accepts_the_result(rename, project):
    files = dict(HOME)
    for number, (package, source) in enumerate(USES.values()):
        for name in "UVIE":
            source = re.sub(rf"\b{name}\b", f"{name}{number}", source)
        package += str(number) * (package == "q")
        files[f"{package}/U{number}.java"] = f"package {package}; {source}"
    write(project.root, rewrites_of(project.root, rename(files)))
    compiles(project)


def test_library_class_of_the_same_name(rename):
    rename(HOME | {"p/U.java": "package p; import lib.Old; class U { Old a; lib.Old b; }"})


def test_service_file_is_listed(rename):
    plan = rename(HOME | {"META-INF/services/p.Old": "q.Impl\n"})
    assert "META-INF/services/p.Old" in {each.path for each in plan.mentions}


def test_nested_type(rename):
    plan = rename(
        {
            "p/A.java": "package p; public class A { public class «Old» { «Old»() {} } }",
            "q/B.java": "package q; import p.A; class B extends A { «Old» a = new A().new «Old»(); "
            "B.«Old» b; }",
            "q/C.java": "package q; import p.A.*; class C { «Old» a; }",
            "q/D.java": "package q; import p.A.«Old»; record D(«Old» a) {}",
        }
    )
    assert not plan.moves


def test_type_inherited_from_a_library(rename):
    user = "package p; class U extends java.util.HashMap<String, «Entry»> { Entry<String, String> a; }"
    rename({"p/Entry.java": "package p; class «Entry» {}", "p/U.java": user})


def test_modules_with_the_same_class(rename):
    rename(
        {
            "a/src/p/Old.java": "package p; class «Old» {}",
            "a/test/p/U.java": "package p; class U { «Old» a; }",
            "b/src/p/Old.java": "package p; class Old {}",
            "b/src/p/U.java": "package p; class U { Old a; }",
        }
    )


def test_kotlin_that_cannot_see_the_class(rename):
    assert len(rename(HOME | {"U.kt": "package q\nimport lib.Old\n"}).mentions) == 1


def test_nested_type_that_kotlin_inherits(rename):
    files = {"A.java": "class A { class «Old» {} } class B extends A {}", "U.kt": "class U(val a: Old)\n"}
    rename(files)
    rename(files | {"U.kt": "class U : B() {\n val a = «Old»()\n}\n"})


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("U.kt", "package q\nimport p.«Old»\nval a: «Old» = «Old».make()\n"),
        ("U.scala", "package q\nimport p.{A, «Old» => Short}\nclass U extends Short\n"),
        ("U.scala", "package q\nimport p._\nclass U extends «Old»\n"),
    ],
)
def test_other_languages_of_the_jvm(rename, path, source):
    rename(HOME | {path: source})


REFUSALS = {
    "in the package": ({"p/B.java": "package p; class New {}"}, "is taken"),
    "nested": ({"p/Old.java": "package p; class «Old» { class New {} }"}, "is taken"),
    "imported": ({"q/U.java": "package q; import lib.New; import p.Old; class U {}"}, "is taken"),
    "hidden": ({"p/U.java": "package p; class U<New> { Old a; }"}, "is taken"),
    "captures": ({"p/U.java": "package p; import lib.*; class U { New a; }"}, "is taken"),
    "two wildcards": (
        {"q/U.java": "package q; import lib.*; import p.*; class U { Old a; }", "V.java": "import lib.New;"},
        "may bring in another",
    ),
    "file": ({"p/NEW.java": ""}, "p/NEW.java exists"),
    "groovy": ({"U.groovy": "import p.Old\n"}, ".groovy files"),
    "lombok": ({"p/Old.java": "package p; @Builder class «Old» { OldBuilder a; }"}, "generated"),
}


@pytest.mark.parametrize(("files", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_refusals(rename, files, reason):
    assert reason in rename.refusal(HOME | files)


def test_maven_must_still_find_a_test(rename):
    assert "Maven" in rename.refusal({"pom.xml": "", "ATest.java": "class «ATest» { @Test void a() {} }"})
