"""Random valid programs whose comments and literals are full of what could mislead a lexer.

In a template, NAME is a new type's name, BODY its members, ID a new identifier, EXPR a literal, and
`«abc»` is misleading text that holds none of the characters a, b and c. `¶` stands for a line break.
"""

import re
import textwrap
from itertools import count

PIECES = [
    *"{}()[]<>\"'`/#$%@;:=*? \n",
    *["//", "/*", "*/", '"""', "${", "#{", "<<A", "?>", "\\\\", "é", "😀", "\nend\n", "\nclass Decoy\n"],
    *[
        "class Decoy {",
        "class Decoy:",
        "struct Decoy {",
        "type Decoy struct {",
        "enum Decoy {",
        "module Decoy",
    ],
]
C_COMMENTS = ["// «¶\\» .", "/* «*» */", "/** «*» **/"]
NESTING_COMMENTS = ["// «¶»", "/* «*/» */", "/* «*/» /* «*/» */ «*/» */"]
C_LITERALS = ['"«"¶»"', '"\\"«"¶»\\\\"', "'\"'", "'{'", "'\\''", "'\\\\'", "a / b / c", "(EXPR)"]

_JAVASCRIPT = {
    "types": [
        "class NAME {\nstatic {\nBODY}\n}",
        "class NAME extends a.Base {}",
        "class /* «*» */ NAME // «¶»\nextends mix(A, B) {}",
        "const ID = class NAME extends Base { m() {\nBODY} };",
    ],
    "others": [
        "let ID = EXPR;",
        "function ID() {\nBODY}",
        "let ID = class extends Other {};",
        "if (a) EXPR.b;",
        "a.class = { class: EXPR, enum: 1 };",
    ],
    "comments": C_COMMENTS,
    "literals": [
        *C_LITERALS,
        "'«'¶»'",
        '"a\\\n«"¶»"',
        "`«`$»`",
        "`«`$»${EXPR}«`$»`",
        "`${f({ a: EXPR })}`",
        "/a«/[]()*?¶»/g",
        "/[/\"'`{]\\/class Decoy {/",
        "f(a) / 2 / EXPR",
        "a++ / 2 + EXPR",
        "a\n  / 2 + EXPR",
        "a\n  /b + EXPR",
        "() => /'/",
    ],
}
_TYPESCRIPT = _JAVASCRIPT | {
    "types": [
        *_JAVASCRIPT["types"],
        "abstract class NAME<T extends { a: () => void }> extends Base<{ b: 1 }> implements I, j.K<T> {}",
        "interface NAME<T = '«'¶»'> extends I<T>, J { class: string }",
        "const enum NAME { A }",
    ],
    "others": [*_JAVASCRIPT["others"], "namespace ID.inner {\nBODY}", "let ID = a! / 2 + EXPR;"],
}
_JSX = [
    "<p>«{}<>»</p>",
    '<a b="«"»" c={EXPR}>«{}<>»{EXPR}«{}<>»<br /></a>',
    "<>{a.map((b) => <i>«{}<>»</i>)}</>",
    "a < b",
]

LANGUAGES = {
    ".py": {
        "types": [
            "class NAME:\nBODY",
            "class NAME(a.Base, Other[int], metaclass=Meta): pass",
            "class NAME(  # «¶»\n  Base,\n  make(EXPR),\n):\nBODY",
            "class \\\n NAME[T: int](Base):\nBODY",
            "@decorate(EXPR)\nclass NAME():\nBODY",
        ],
        "others": [
            "ID = EXPR",
            "def ID(a=EXPR):\nBODY",
            "async def ID():\nBODY",
            "if EXPR:\nBODY",
            "ID = [a\n\bfor a in b\n\bif a]",
            "ID = 1 \\\n\bif a else 2",
        ],
        "comments": ["# «¶»"],
        "literals": [
            '"«"¶»"',
            "'«'¶»'",
            '"""«"»"""',
            "'''«'»'''",
            'r"\\"«"¶»"',
            '"a\\\n«"¶»"',
            'f"«"{}¶»{ EXPR }{{"',
            "f'''«'{}»{ EXPR !r:#>{width}}'''",
            'rf"\\d{ EXPR }"',
        ],
    },
    ".java": {
        "prelude": "package a /* «*» */;\nimport b.record.C;\n",
        "top": "class NAME {\nBODY}",
        "types": [
            "abstract class NAME<T extends A<T> & B> extends a.Base<T> implements @X I, J<int[]> {\nBODY}",
            "sealed interface /* «*» */ NAME // «¶»\n extends I permits A, B {\nBODY}",
            "enum NAME implements I { A { }, B;\nBODY}",
            "record NAME(@X(EXPR) int a) implements I {\nBODY}",
            "@interface NAME {}",
        ],
        "others": [
            "Object ID = EXPR;",
            "Object ID = new Other() {\nBODY};",
            "void ID(Record record) { record(A.class); class NAME {} }",
        ],
        "comments": C_COMMENTS,
        "literals": [*C_LITERALS, '"""\n«"» \\""" "a" """'],
    },
    ".js": _JAVASCRIPT | {"literals": [*_JAVASCRIPT["literals"], *_JSX]},
    ".ts": _TYPESCRIPT,
    ".tsx": _TYPESCRIPT | {"literals": [*_JAVASCRIPT["literals"], *_JSX]},
    ".cs": {
        "prelude": "namespace A.B;\n",
        "top": "class NAME {\nBODY}",
        "types": [
            "partial class NAME<T, U> : a.Base<T>, I where T : class where U : struct, I {\nBODY}",
            "record struct NAME(int A);",
            "record NAME(string A = EXPR) : Base(A), I {\nBODY}",
            "interface NAME\n#pragma warning disable A\n{\nBODY}",
            "enum NAME : byte { A }",
            "struct /* «*» */ NAME {\nBODY}",
        ],
        "others": [
            "object ID = EXPR;",
            "void ID<T, U>() where T : class where U : struct { foreach (var record in a) { } }",
            "#if A\nBODY#else\nBODY#endif",
            "#region a «¶/\\»\nBODY#endregion",
        ],
        "comments": C_COMMENTS,
        "literals": [
            *C_LITERALS,
            '@"«"»""\\"',
            '$"«"{}¶»{(EXPR):N}{{"',
            '$@"«"{}»{(EXPR)}""\\"',
            '"""\na«"»"" \n"""',
            '""""a«"¶»""" """"',
            '$$"""a«"{}¶»{ {{a}}"""',
        ],
    },
    ".kt": {
        "prelude": "package a.b\n\nimport c.D\n\n",
        "types": [
            "class NAME",
            "data class NAME<T>(val a: Any = EXPR) : a.Base<T>(1), I by b {\nBODY}",
            "abstract class NAME\n@Inject internal constructor(\n val a:"
            " () -> Unit,\n) :\n Base(),\n I {\nBODY}",
            "interface NAME<T> : I where T : Any {\nBODY}",
            "enum class NAME { A, B }",
            "object NAME : Base()",
            "class NAME {\ncompanion object Factory : Other {\nBODY}\n}",
        ],
        "others": [
            "val ID = EXPR",
            "fun `ID's class Decoy`() = A::class",
            "val ID = object : Other {\nBODY}",
        ],
        "comments": NESTING_COMMENTS,
        "literals": [*C_LITERALS[2:], '"«"$¶»"', '"«"$¶»${EXPR}$a"', '"""«"$»${f { EXPR }}\\"""'],
    },
    ".scala": {
        "prelude": "package a.b\npackage c\n\n",
        "types": [
            "class NAME",
            "final case class NAME[+T <: A](a: Any = EXPR)(implicit b: B)\n"
            "  extends a.Base[T](1)\n  with I {\nBODY}",
            "abstract class NAME private[a] (a: Int) extends Base {\nBODY}",
            "trait NAME { self: Other =>\nBODY}",
            "case object NAME extends Base",
            "enum NAME derives Eq { case A }",
            "object NAME:\n  class NAME extends Base, I\n  trait NAME:\n    def a = 1",
        ],
        "others": ["val ID = EXPR", "def `ID's class Decoy` = 1", "val ID = new Other {\nBODY}"],
        "comments": NESTING_COMMENTS,
        "literals": [*C_LITERALS, 's"«"$¶»${EXPR}$$"', '"""«"»\\"""', 's"""«"$»${f { EXPR }}"""'],
    },
    ".go": {
        "prelude": "package a\n\n",
        "types": [
            "type NAME struct {\n*a.Base `«`»`\nOther[int] // «¶»\nb, c int\nd struct{ Inner }\n}",
            "type NAME[T any, U ~int] interface { Base; a(); int | string }",
            "type (\nNAME int // «¶»\nID = Other\nNAME [3]struct{ Inner }\nNAME func() interface{}\n)",
            "func (a *A[T]) ID() interface{} {\nswitch a.(type) {}\ntype NAME struct{}\n}",
        ],
        "others": ["var ID = EXPR", "var ID = func() {\ntype NAME int\n}"],
        "comments": C_COMMENTS,
        "literals": [*C_LITERALS, "`«`»\\`"],
    },
    ".rs": {
        "types": [
            "pub struct NAME<'a, T: Fn() -> u8>(&'a T) where T: Copy;",
            "enum NAME { A }",
            "trait NAME<T>: Base + private::Other<T> + 'static + ?Sized {}",
            "struct NAME;\nimpl<T> a::Base<T> for LAST {}\nimpl !Send for LAST {}\nimpl LAST {}",
            "wrap! {\nstruct NAME { a: u8 }\n}",
            "bitflags! {\npub struct NAME: u8 { const A = 1; }\n}",
        ],
        "others": [
            "const ID: &'static str = EXPR;",
            "mod ID {\nBODY}",
            "fn ID<'a>(a: impl Copy) -> impl Copy {\nfor a in b {}\nBODY}",
            "macro_rules! ID { () => { struct Decoy; }; }",
            "fn ID() { quote!(struct Decoy;) }",
        ],
        "comments": NESTING_COMMENTS,
        "literals": [*C_LITERALS, '"«"»"', 'r"«"»\\"', 'r#"«#»"#', 'br##"«#»"# "##', "b'\"'", "'é'"],
    },
    ".cpp": {
        "prelude": '#include <a/b>\n#include "b.h"\n',
        "top": "namespace a::b {\nBODY}",
        "types": [
            "template <class T, class U = A<T>> class NAME final : public"
            " a::Base<T, (1 > 2)>, virtual I {\nBODY};",
            "class API_EXPORT NAME : Base {\nBODY};",
            "template <class T> class API_EXPORT Outer<T>::NAME {\nBODY};",
            "class _LOCKABLE(a) [[nodiscard]] NAME {\nBODY};",
            "struct alignas(8) NAME {\nBODY};",
            "enum class NAME : unsigned int { A };",
            "union /* «*» */ NAME { int a; };",
        ],
        "others": [
            "static const auto ID = EXPR;",
            "class Forward; enum class Opaque : int; struct stat ID;",
            "struct Other* ID() { struct POINT a{}; for (struct POINT b : c) {} }",
            "template <> struct Special<int> : Other {};",
            "#define ID class Decoy { \\\n  struct Decoy {",
            "#ifdef A\nBODY#else\nBODY#endif",
        ],
        "comments": [*C_COMMENTS, "// a \\\nclass Decoy {"],
        "literals": [*C_LITERALS, 'R"(«)»)"', 'u8R"x(«x»)")x"', "1'000 + EXPR", "0xFF'FF + EXPR", "L'\"'"],
    },
    ".php": {
        "prelude": "«</#?»<?php\nnamespace A\\B;\nuse C\\D;\n",
        "types": [
            "abstract class NAME extends \\A\\Base implements I, J {\nuse T, U\\V;\nfunction a() {\nBODY}\n}",
            "#[Attribute(EXPR)]\ninterface NAME extends I, J {}",
            "Trait /* «*» */ NAME { use T { a as b; } }",
            "enum NAME: string implements I { case A = 'a'; }",
        ],
        "others": [
            "$ID = EXPR;",
            "$ID = new class extends Other { use Unrelated; };",
            "$ID = function () use ($class) { return A::class; };",
            "?>«<»<?php",
        ],
        "comments": ["// «¶?»", "# «¶?»", "/* «*» */"],
        "literals": [
            "'«'»\\''",
            '"«"$»"',
            '"«"${»{$a["b"]}"',
            "<<<TEXT\n«$»\n TEXTS\nTEXT",
            "<<<'TEXT'\n«»\nTEXT",
            "`«`$»`",
        ],
    },
    ".rb": {
        "types": [
            "class NAME < A::Base # «¶»\n  include I, J\nBODY\nend",
            "module Outer::NAME\nBODY\nend",
            "class NAME < Base; end",
            "class NAME < Struct.new(:a)\n  class << self\n    include Other\n  end\nprivate\nBODY\nend",
            "class NAME\n  private\n    include I\n    def a\n      include Other\n    end\nend",
            "NAME = Class.new(Base)",
            "NAME = Struct.new(:a) do\n  def a; end\nend",
            "class NAME\nclass NAME\nend\nend",
        ],
        "others": [
            "ID = EXPR",
            "def ID\n  self.class.a(class: EXPR)\nend",
            "if a\nBODY\nend",
            "puts EXPR",
            "INSTANCE = Class.new(Other) { def a; end }.new",
            "INSTANCE = Struct.new(:a) do\n  a\nend.new",
        ],
        "comments": ["# «¶»", "\b=begin\n\b«=»\n\b=end"],
        "literals": [
            '"«"#»"',
            "'«'»'",
            '"«"#»#{a "«"#¶»"}"',
            "%w[«[]»[]]",
            "%q(«()»)",
            "%r{«{}#»}",
            "f(/a«/#»/)",
            "a / 2 + EXPR",
            "a % 2 + EXPR",
            "[?', $\"]",
            "[<<~TEXT]\n«#»\n  TEXT\n",
            "[<<-'ONE', <<~TWO]\n«»\n  ONE\n«#»\n  TWO\n",
        ],
    },
    ".swift": {
        "prelude": "import struct Foundation.Date\n",
        "types": [
            "final class NAME<T: A>: a.Base<T>, @unchecked Sendable where T: B {\nBODY}",
            "struct /* «*/» */ NAME {\nBODY}",
            "enum NAME: Int { case a }",
            "protocol NAME: AnyObject, I {}",
            "actor NAME {\nBODY}",
        ],
        "top": "struct NAME {}\nextension LAST: I {\nBODY}",
        "others": ["let ID = EXPR", "class func ID() -> Int { return 1 }", "var `class`: Int { 1 }"],
        "comments": NESTING_COMMENTS,
        "literals": [
            '"«"¶»"',
            '"«"¶»\\(f("«"¶»", (1)))\\""',
            '"""\n«"»\\(a) "a"\n"""',
            '#"a«#¶»"#',
            '##"""\n«#»"""#\n"""##',
            "a / b / c",
            "f(/a'\"/)",
        ],
    },
}


def random_program(extension, random):
    """The source, and the names that it declares."""
    language = LANGUAGES[extension]
    names = []
    serial = count()

    def text(forbidden):
        banned = set(forbidden.replace("¶", "\n"))
        pieces = random.choices(
            [piece for piece in PIECES if banned.isdisjoint(piece)], k=random.randrange(5)
        )
        return "".join(pieces).replace("\n", "\n\b")

    def body(depth):
        kinds = ["types", "others", "others", "comments"]
        members = [random.choice(language[random.choice(kinds)]) for _ in range(random.randrange(5 - depth))]
        return "".join(fill(member, depth + 1) + "\n" for member in members)

    def fill(template, depth):
        def replace(slot):
            match slot[0]:
                case "NAME":
                    names.append(f"Type{next(serial)}")
                    return names[-1]
                case "LAST":
                    return names[-1]
                case "ID":
                    return f"id{next(serial)}"
                case "EXPR":
                    return fill(random.choice(language["literals"]), depth + 1) if depth < 6 else "1"
                case "BODY" if extension in (".py", ".rb"):
                    return textwrap.indent(body(min(depth, 4)) + "a", "  ")
                case "BODY":
                    return body(min(depth, 4))
            return text(slot[1])

        return re.sub(r"NAME|LAST|ID|EXPR|BODY|«(.*?)»", replace, template)

    source = fill(language.get("prelude", "") + language.get("top", "").replace("BODY", "BODYBODY") + "\n", 0)
    source += "" if "top" in language else body(0) + body(0)
    # A backspace takes back the indentation before it.
    source = re.sub(r"(?m)^ *\x08", "", source)
    return source.replace("\n", random.choice(["\n", "\n", "\r\n"])).encode(), names
