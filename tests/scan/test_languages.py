"""What is found in each language, by the shortcut and by the full parse alike."""

import re

import pytest

from clusterls.model import without_repeated_parts
from clusterls.scan.languages import LANGUAGES, language_of
from clusterls.scan.source import scan_bytes, scan_source

# Each source, and what it declares: the kind, the qualified name (in brackets if nested), and the bases.
SAMPLES = {
    "src/shop/__init__.py": (
        '''
# class Comment:
class Order(models.Model, Generic[T], make(), metaclass=Meta):
    """
class Text:
    """
    class Line: pass
def build():
    class Local(Order): pass
''',
        [
            "class shop.Order models.Model Generic",
            "class [shop.Order.Line]",
            "class [shop.build.Local] Order",
        ],
    ),
    "Order.java": (
        """
package com.shop;
/** class Comment {} */
public class Order<T> extends a.Base<T> implements Priced, Named {
    String text = "class Text {}";
    Object anonymous = new Other() {};
    interface Line extends Priced {}
    enum State { OPEN }
    record Total(int cents) implements Priced {}
}
@interface Audited {}
""",
        [
            "class com.shop.Order a.Base Priced Named",
            "interface [com.shop.Order.Line] Priced",
            "enum [com.shop.Order.State]",
            "record [com.shop.Order.Total] Priced",
            "interface com.shop.Audited",
        ],
    ),
    "shop/order.ts": (
        """
// class Comment {}
export interface Order { id: number }
export abstract class Order<T> extends a.Base<T> implements Priced {
    text = `class Text {}`;
    anonymous = class extends Other {};
}
namespace Parts.Inner { export enum State { Open } }
interface Line extends Priced {}
interface Line extends Named {}
""",
        [
            "class shop.order.Order a.Base Priced",
            "enum shop.order.Parts.Inner.State",
            "interface shop.order.Line Priced Named",
        ],
    ),
    "view.tsx": (
        "const a = <p>it's a class Text {1}</p>;\nclass View extends React.Component<Props> {}\n",
        ["class view.View React.Component"],
    ),
    "order.js": (
        """
/* class Comment {} */
const pattern = /class Text {/;
class Order extends a.Base {
    static Line = class Line extends mix(Other) {};
}
""",
        ["class order.Order a.Base", "class [order.Order.Line]"],
    ),
    "Order.cs": (
        """
namespace Shop.Sales {
    // class Comment {}
    public partial class Order : Base<int> {
        string text = @"class Text {}";
        enum State : byte { Open }
    }
    partial class Order : IPriced {}
    partial class Order<T> where T : class {}
    record struct Total(int Cents) : IPriced;
    struct @Point {}
    interface IPriced {}
}
""",
        [
            "class Shop.Sales.Order Base IPriced",
            "enum [Shop.Sales.Order.State]",
            "class Shop.Sales.Order",
            "record Shop.Sales.Total IPriced",
            "struct Shop.Sales.Point",
            "interface Shop.Sales.IPriced",
        ],
    ),
    "Order.kt": (
        """
package com.shop
/* /* */ class Comment */
class Order(val text: String = "class Text") : Base<Int>(1), Priced by other {
    companion object Factory : Other {
        class Made
    }
    enum class State { OPEN }
}
fun interface Priced : Named
object Shop
expect class Clock
actual class Clock : Base()
typealias Alias = Order
class `when it's empty` { class Cart }
""",
        [
            "class com.shop.Order Base Priced",
            "class [com.shop.Order.Factory.Made]",
            "enum [com.shop.Order.State]",
            "interface com.shop.Priced Named",
            "object com.shop.Shop",
            "class com.shop.Clock Base",
            "class [com.shop.when it's empty.Cart]",
        ],
    ),
    "Order.scala": (
        """
package com
package shop
// class Comment
object Order extends Other {
  trait Line
}
case class Order[T](text: String = "class Text") extends Base[T](1) with a.Priced
object Shop:
  enum State extends Named:
    case Open
class Last
""",
        [
            "trait [com.shop.Order.Line]",
            "class com.shop.Order Base a.Priced",
            "object com.shop.Shop",
            "enum [com.shop.Shop.State] Named",
            "class com.shop.Last",
        ],
    ),
    "shop/sales/order.go": (
        """package other
// type Comment struct{}
type Order struct {
    *base.Model `type Text struct{}`
    Priced
    inner struct{ Other }
}
type (
    Priced interface { Named; Price() int }
    State int
    Alias = Order
)
func (o Order) Build() { type local struct{} }
""",
        [
            "struct shop.sales.Order base.Model Priced",
            "interface shop.sales.Priced Named",
            "type shop.sales.State",
            "struct [shop.sales.Build.local]",
        ],
    ),
    "shop/src/sales/mod.rs": (
        """
/// struct Comment;
pub struct Order<'a>(&'a str);
const TEXT: &str = r#"struct Text;"#;
impl<'a> fmt::Display for Order<'a> { fn fmt() { enum Local {} } }
impl !Send for Order<'_> {}
impl Priced for Foreign {}
mod parts { trait Priced: Named + 'static {} }
pin_project! { pub union Bits { a: u8 } }
macro_rules! make { () => { struct Template; } }
type Alias = u8;
""",
        [
            "struct shop.sales.Order fmt::Display",
            "enum [shop.sales.fmt.Local]",
            "trait shop.sales.parts.Priced Named",
            "union shop.sales.Bits",
        ],
    ),
    "order.h": (
        """
#define MAKE class Macro {};
namespace shop::sales {
class Order;  // class Comment {};
template <class T> class SHOP_API Order final : public a::Base<T>, private Priced {
    const char* text = R"(class Text {};)";
    struct Line;
    enum class State : int { Open };
};
template <> class Order<int> : Other {};
template <class T> struct Order<T>::Line : Named {};
struct stat buffer;
}
""",
        [
            "class shop.sales.Order a::Base Priced",
            "enum [shop.sales.Order.State]",
            "struct shop.sales.Order.Line Named",
        ],
    ),
    "Order.php": (
        r"""<p>class Page {}</p><?php
namespace Shop\Sales;
# class Comment {}
class Order extends \Base\Model implements Priced {
    use Audited;
    function make() { return new class("class Text {}") extends Other { use Unrelated; }; }
}
namespace Shop\Parts;
trait Audited {}
interface Priced extends Named {}
enum State: int {}
""",
        [
            r"class Shop.Sales.Order Base\Model Priced Audited",
            "trait Shop.Parts.Audited",
            "interface Shop.Parts.Priced Named",
            "enum Shop.Parts.State",
        ],
    ),
    "order.rb": (
        """
module Shop
  # class Comment
  class Order < Base::Model
    TEXT = <<~RUBY
      class Text
      end
    RUBY
    Line = Struct.new(:price)
    include Priced
    class << self
      include Other
    end
  end
  Failure = Class.new(StandardError)
end
class Shop::Order
  prepend Audited
end
""",
        [
            "module Shop",
            "class Shop.Order Base::Model Priced Audited",
            "class [Shop.Order.Line]",
            "class Shop.Failure StandardError",
        ],
    ),
    "Order.swift": (
        """
// class Comment {}
final class Order<T>: Base<T>, @unchecked Sendable {
    class var text: String { "class Text {}" }
}
extension Order: Priced { enum State: Int {} }
extension String: Priced {}
protocol Priced: AnyObject {}
struct `Type` {}
actor Shop {}
""",
        [
            "class Order Base Sendable Priced",
            "enum [Order.State] Int",
            "interface Priced AnyObject",
            "struct Type",
            "class Shop",
        ],
    ),
}
# The shortest file that declares NAME.
SMALLEST = {
    **dict.fromkeys(SAMPLES, "class NAME {}\n"),
    "src/shop/__init__.py": "class NAME: pass\n",
    "shop/sales/order.go": "type NAME struct{}\n",
    "shop/src/sales/mod.rs": "struct NAME {}\n",
    "order.h": "class NAME {};\n",
    "order.rb": "class NAME; end\n",
}


def source_of(path, text):
    return ("<?php\n" if path.endswith(".php") else "\n") + text


def declared(files):
    found = [each for path, text in files.items() for each in scan_source(path, text.encode()).declarations]
    return without_repeated_parts(found)


def describe(found):
    name = f"[{found.qualified_name}]" if found.nested else found.qualified_name
    return " ".join([found.kind, name, *found.bases])


def test_every_language_has_a_sample():
    assert set(map(language_of, SAMPLES)) == set(LANGUAGES)


@pytest.mark.parametrize("shortcut", [True, False])
@pytest.mark.parametrize("path", SAMPLES)
def test_declarations(path, shortcut):
    source, expected = SAMPLES[path]
    found = scan_source(path, source.encode(), shortcut=shortcut).declarations
    assert list(map(describe, without_repeated_parts(found))) == expected
    for each in found:
        assert source.split("\n")[each.line - 1].startswith(each.name, each.column - 1)


@pytest.mark.parametrize("shortcut", [True, False])
@pytest.mark.parametrize("path", SAMPLES)
def test_columns_count_code_points(path, shortcut):
    before = {"python": "", "ruby": '"é😀"; '}.get(language_of(path).name, "/* é😀 */ ")
    line = before + SMALLEST[path].replace("NAME", "Größe")
    (found,) = scan_source(path, source_of(path, line).encode(), shortcut=shortcut).declarations
    assert (found.name, found.line, found.column) == ("Größe", 2, line.index("Größe") + 1)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_as_people_save_them(encoding, newline):
    for path, (source, _) in SAMPLES.items():
        text = source.replace("Order", "CaféOrder").lstrip()
        saved = scan_bytes(path, text.replace("\n", newline).encode(encoding))
        assert saved == scan_source(path, text.encode())
        assert saved.declarations


@pytest.mark.parametrize(
    ("encoding", "words"), [("cp932", "ソフトの機能表"), ("gbk", "用户管理"), ("cp1251", "Список заказов")]
)
def test_other_encodings_in_comments_and_strings_hide_no_name(encoding, words):
    for path, (source, _) in SAMPLES.items():
        saved = re.sub("Comment|Text", f"{words} ", source).encode(encoding)
        found = without_repeated_parts(scan_bytes(path, saved).declarations)
        assert list(map(describe, found)) == SAMPLES[path][1]


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Заказ"), ("shift_jis", "機能表"), ("gbk", "用户")]
)
def test_a_coding_line_names_the_encoding(encoding, name):
    data = f"#!/usr/bin/env python\n# -*- coding: {encoding} -*-\nclass {name}: pass\n".encode(encoding)
    assert [found.name for found in scan_bytes("a.py", data).declarations] == [name]


@pytest.mark.parametrize(
    ("encoding", "name", "comment"),
    [
        ("cp1251", "Заказ", "Список заказов клиента"),
        ("cp932", "注文", "顧客の注文の一覧を表示"),
        ("gbk", "订单", "显示客户的订单列表"),
        ("cp949", "주문", "고객의 주문 목록"),
        ("cp1252", "Größe", "größte Maßeinheit ——— «é»"),
    ],
)
def test_a_windows_code_page_is_told_from_its_text(encoding, name, comment):
    data = f"// {comment}\nclass {name} {{}}\n".encode(encoding)
    assert [found.name for found in scan_bytes("A.java", data).declarations] == [name]


@pytest.mark.parametrize("damage", ["x = f(1, ", 'x = "open', "}}", "class "])
@pytest.mark.parametrize("path", SAMPLES)
def test_broken_source_keeps_what_came_before(path, damage):
    first, last = (SMALLEST[path].replace("NAME", name) for name in ("First", "Last"))
    assert declared({path: source_of(path, f"{first}{damage}\n{last}")})[0].name == "First"


def test_a_half_typed_python_line_hides_no_later_class():
    found = declared({"a.py": "class First(Base\n\ndef f(a,\n\nclass Last(Base):\n    pass\n"})
    assert list(map(describe, found)) == ["class a.First", "class a.Last Base"]


@pytest.mark.parametrize("path", SAMPLES)
def test_ignore_comments(path):
    comment = f"{language_of(path).comment} clusterls: ignore"
    lines = [SMALLEST[path].replace("NAME", name).strip() for name in ("Beside", "Plain", "Below")]
    text = f"{lines[0]} {comment}[word-order, missing-label]\n{lines[1]}\n{comment}\n{lines[2]}\n"
    ignores = [found.ignores for found in declared({path: source_of(path, text)})]
    assert ignores == [("missing-label", "word-order"), (), ("*",)]


@pytest.mark.parametrize("space", ["\xa0", "\u3000", "\ufeff"])
def test_pasted_spaces_separate_words(space):
    (found,) = declared({"A.cs": f"public{space}class{space}Order{space}: Base {{}}"})
    assert (describe(found), found.column) == ("class Order Base", 14)


def test_an_ignore_comment_covers_one_annotated_class():
    source = "// clusterls: ignore\n@A class B {}\n@A class C {} // clusterls: ignore[x]\n@A class D {}\n"
    assert [found.ignores for found in declared({"A.java": source})] == [("*",), ("x",), ()]


def test_modifiers_belong_to_one_declaration():
    source = "// not abstract\nclass A {}\npublic abstract\nclass B { class C {} }\nabstract class D {}\n"
    assert [found.name for found in declared({"A.java": source}) if found.abstract] == ["B", "D"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": "class A: ...", "a.pyi": "class A: ...\nclass B: ..."}, ["a.py A", "a.pyi B"]),
        ({"a.d.ts": "declare class A {}\ninterface B {}", "a.js": "class A {}"}, ["a.d.ts B", "a.js A"]),
        ({"a.cs": "partial class A {}", "b.cs": "partial class A {}"}, ["a.cs A"]),
        ({"a.cs": "partial class A<T> {}", "b.cs": "partial class A<T, U> {}"}, ["a.cs A", "b.cs A"]),
        (
            {"a.rb": "class A\nend", "b.rb": "class A\nend\nmodule B\n class A\n end\nend"},
            ["a.rb A", "b.rb B", "b.rb A"],
        ),
        ({"a.swift": "class A {}", "b.swift": "extension A: P {}"}, ["a.swift A"]),
        ({"a.h": "class A {};", "b.h": "class A;"}, ["a.h A"]),
        ({"a.java": "class A {}", "b.java": "class A {}"}, ["a.java A", "b.java A"]),
    ],
)
def test_parts_in_several_files_count_once(files, expected):
    assert [f"{found.path} {found.name}" for found in declared(files)] == expected


def test_cpp_branches_that_each_open_a_brace():
    source = "class A {\nvoid f() {\n#if X\nif (a) {\n#else\nif (b) {\n#endif\n}\n}\n};\nclass B {};\n"
    assert list(map(describe, declared({"a.cpp": source}))) == ["class A", "class B"]
