"""The languages that share one lookup, and the markup that uses their classes."""

import pytest

KOTLIN = {"p/Old.kt": "package p\n\nopen class «Old» {\n  class Inner\n}\n"}
SCALA = {"Old.scala": "package a.b\n\nclass «Old»\nobject «Old» { def apply(): «Old» = new «Old» }\n"}
GO = {"go.mod": "module example.com/m\n", "core/a.go": "package core\n\ntype «Old» struct{ next *«Old» }\n"}
RUST = {
    "Cargo.toml": '[package]\nname = "my-lib"\n',
    "src/lib.rs": "// You can use this.\npub mod core;\npub use core::*;\n",
    "src/core.rs": "pub struct «Old» { a: u8 }\nimpl «Old» { fn new() -> Self { «Old» { a: 1 } } }\n",
}
CPP = {"a.h": "namespace n {\nclass «Old» {\n  «Old»();\n  ~«Old»();\n  struct Inner {};\n};\n}\n"}
PHP = {"composer.json": "{}", "src/Old.php": "<?php\nnamespace App;\n\nclass «Old» {}\n"}
RUBY = {"lib/a.rb": "module M\n  class «Old»\n  end\nend\n"}
SWIFT = {"Old.swift": "struct «Old» {\n  static let a = «Old»()\n}\n"}
SCRIPT = {"core.ts": "export enum «Old» { A }\n"}
CSHARP = {"Old.cs": "namespace N;\npublic enum «Old» { A }\n"}

USES = {
    "kotlin import": (KOTLIN, "U.kt", "package q\nimport p.«Old»\nclass U(val a: «Old».Inner) : «Old»()\n"),
    "kotlin alias": (
        KOTLIN,
        "U.kt",
        "package q\nimport p.«Old» as Short\nimport lib.Old\nval a = Old(Short())\n",
    ),
    "kotlin factory": (
        KOTLIN,
        "U.kt",
        "package p\nfun «Old»(a: Int): «Old» = «Old»()\nval b = f(Old = «Old»(1))\n",
    ),
    "kotlin namesake": (
        KOTLIN,
        "U.kt",
        "package p\nclass U {\n  object Old\n  val a = Old\n}\nval b = «Old»()\n",
    ),
    "kotlin constructor on its own line": (
        KOTLIN,
        "U.kt",
        "package p\nclass U {\n  val a: Old\n  class Old\n  constructor(b: Int)\n}\nval c: «Old»\n",
    ),
    "kotlin entry": (KOTLIN, "U.kt", "package p\nenum class E { Old }\nval a = E.Old to «Old»()\n"),
    "java from kotlin": (KOTLIN, "U.java", "package q; import p.«Old»; class U extends «Old» {}"),
    "scala relative": (SCALA, "U.scala", "package a\nimport b.«Old»\nclass U extends «Old» { «Old»() }\n"),
    "scala chained": (SCALA, "U.scala", "package a.b\npackage c\nclass U[Old](a: Old)\nclass V(a: «Old»)\n"),
    "scala companion's base": (
        {"A.scala": "trait A { class «Old» }\n"},
        "U.scala",
        "class U\nobject U extends A { val a: «Old» = b }\n"
        "class V(val a: A) { import a.«Old»; val b: «Old» = c }\n",
    ),
    "go same package": (GO, "core/b.go", "package core\n\nfunc f(a «Old») { Old := «Old»{}; g(Old) }\n"),
    "go import": (
        GO,
        "b.go",
        'package m\nimport (\n"x/lib"\nc "example.com/m/core"\n)\nvar a c.«Old»\nvar b lib.Old\n',
    ),
    "go namesake": (
        GO,
        "b.go",
        'package m\nimport "example.com/m/core"\ntype Old struct{ Old core.«Old» }\n',
    ),
    "go key": (GO, "core/b.go", "package core\n\ntype U struct{ «Old» }\n\nvar u = U{«Old»: «Old»{}}\n"),
    "rust re-export": (RUST, "tests/a.rs", "use my_lib::{«Old», core};\nfn f(a: «Old», b: core::«Old») {}\n"),
    "rust glob": (
        RUST,
        "src/b.rs",
        "use crate::«Old»;\nmod t { use super::*; fn f() { g!(«Old»::new()); } }\n",
    ),
    "rust variant": (
        RUST,
        "src/b.rs",
        "use crate::«Old»;\nenum E { Old(«Old») }\nfn f(a: «Old») { E::Old(a); }\n",
    ),
    "rust variant in scope": (
        RUST | {"src/core.rs": "pub struct «Old»(u8);\n"},
        "src/b.rs",
        "use crate::«Old»;\nenum E { Old(u8) }\nfn f() { use E::*; Old(1); }\nfn g() { «Old»(1); }\n",
    ),
    "rust library": (RUST, "src/b.rs", "use other::Old;\nfn f(a: Old, b: super::«Old») {}\n"),
    "rust example": (
        RUST,
        "src/b.rs",
        "/// ```\n/// my_lib::«Old»::new();\n/// ```\nfn f(a: crate::«Old») {}\n",
    ),
    "cpp members": (CPP, "a.cpp", "n::«Old»::«Old»() {}\nn::«Old»::~«Old»() {}\n#define A n::«Old»\n"),
    "cpp using": (
        CPP,
        "a.cpp",
        "using namespace n;\n«Old»::Inner a;\nvoid f(int Old) { g(Old); }\nstd::Old b;\n",
    ),
    "cpp forward": (CPP, "b.h", "namespace n { class «Old»; }\nnamespace Ui { class Old; }\nUi::Old* a;\n"),
    "cpp heir": (CPP, "a.cpp", "struct U : n::«Old» { U() : «Old»() {} };\n"),
    "php": (PHP, "b.php", "<?php\nuse App\\{A, «Old»};\n$Old = new «Old»(«Old»::Old);\n"),
    "phpdoc": (PHP, "b.php", "<?php\nuse App\\«Old»;\n/** @var «Old»[] */\n$a = [];\n"),
    "php elsewhere": (PHP, "b.php", "<?php\nnamespace B;\nclass Old extends \\App\\«Old» {}\nnew Old;\n"),
    "php string": (PHP, "b.php", "<?php\n$a = 'App\\\\«Old»' . 'Lib\\\\Old';\n"),
    "ruby nesting": (
        RUBY,
        "b.rb",
        "module M\n  autoload :«Old», 'a'\n  «Old».new\nend\nM::«Old»\nLib::Old\n",
    ),
    "ruby namesake": (RUBY, "b.rb", "module N\n  class Old < M::«Old»\n    Old\n  end\nend\n"),
    "ruby mixin": (RUBY, "b.rb", "class U\n  include M\n  def f = «Old».new\nend\n"),
    "erb": (RUBY, "b.html.erb", "<p>Old</p><%= M::«Old».new %>"),
    "swift": (
        SWIFT,
        "U.swift",
        "extension «Old» {}\nenum E { case Old }\nfunc f(a: «Old») { g(E.Old, «Old».a) }\n",
    ),
    "vue": (
        SCRIPT,
        "A.vue",
        '<script setup lang="ts">import { «Old» } from "./core"</script>\n'
        '<template><p :a="«Old».A" title="Old">Old {{ «Old».A }}</p></template>',
    ),
    "svelte": (SCRIPT, "A.svelte", '<script>import { «Old» } from "./core"</script>\n{#if «Old».A}Old{/if}'),
    "razor": (
        CSHARP,
        "A.razor",
        "@inject «Old» Thing\n<p>Old @«Old».A</p>\n@code {\n  «Old» a = N.«Old».A;\n}\n",
    ),
    "xaml": (
        CSHARP,
        "A.xaml",
        '<A xmlns:n="clr-namespace:N" xmlns:l="clr-namespace:L"><n:«Old»/><l:Old/></A>',
    ),
    "android layout": (KOTLIN, "res/a.xml", "<p.«Old» /><lib.Old />"),
    "qt form": (CPP, "a.ui", '<widget class="«Old»"/><customwidget>\n<class>«Old»</class></customwidget>'),
}


@pytest.mark.parametrize(("home", "path", "source"), USES.values(), ids=USES)
def test_references(rename, home, path, source):
    rename(home | {path: source})


RAILS = {"config/application.rb": ""}
MOVES = {
    "psr-4": (PHP, {"src/Old.php": "src/New.php"}),
    "kotlin": (KOTLIN, {"p/Old.kt": "p/New.kt"}),
    "kotlin's functions seen from java": (KOTLIN | {"U.java": "class U { int a = OldKt.f(); }"}, {}),
    "a header stays": ({"Old.h": "class «Old» {};"}, {}),
    "zeitwerk namespace": (
        RAILS | {"app/a/old.rb": "module «Old»\nend\n", "app/a/old/b.rb": "class «Old»::B\nend\n"},
        {"app/a/old.rb": "app/a/new.rb", "app/a/old/b.rb": "app/a/new/b.rb"},
    ),
    "required file": (
        {"lib/m/old.rb": "class «Old»\nend\n", "b.rb": "require 'm/«old→new»'\n"},
        {"lib/m/old.rb": "lib/m/new.rb"},
    ),
}


@pytest.mark.parametrize(("files", "moves"), MOVES.values(), ids=MOVES)
def test_moves(rename, files, moves):
    assert rename(files).moves == moves


REFUSALS = {
    "go field": (
        GO | {"core/b.go": "package core\ntype U struct{ Old }\ntype V struct{ Old int }\nvar a = u.Old\n"},
        "New",
        "cannot tell",
    ),
    "go export": (
        GO | {"b.go": 'package m\nimport "example.com/m/core"\nvar a core.Old\n'},
        "fresh",
        "exported",
    ),
    "go function": (GO | {"core/b.go": "package core\nfunc New() {}\n"}, "New", "taken"),
    "ruby dispatch": (
        {"a.rb": "class A\n class «Old»\n end\nend\nclass Old\nend\nx.class::Old\n"},
        "New",
        "cannot tell",
    ),
    "ruby core": ({"a.rb": "class «String»\nend\n"}, "New", "defined elsewhere"),
    "zeitwerk": (RAILS | {"app/a/old.rb": "class «Old»\nend\n"}, "APIKey", "Zeitwerk"),
    "php case": (PHP | {"b.php": "<?php namespace App; class FRESH {}"}, "Fresh", "taken"),
    "rust prelude": (RUST | {"src/b.rs": "use crate::Old;\nfn f(a: Old, b: Vec<u8>) {}\n"}, "Vec", "taken"),
    "keyword": (KOTLIN, "object", "not a valid"),
}


@pytest.mark.parametrize(("files", "new", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_refusals(rename, files, new, reason):
    assert reason in rename.refusal(files, new)
