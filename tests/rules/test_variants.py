import pytest

from support import TOPICS, python_classes


def named(pattern, base=None):
    return python_classes([pattern.format(topic) for topic in TOPICS], base)


@pytest.mark.parametrize(
    ("pattern", "name", "suggestion"),
    [
        ("KNX{}", "KnxEntity", "KNXEntity"),
        ("Http{}", "HTTPGift", "HttpGift"),
        ("HTTP{}", "URLHttpGift", None),
        ("Facebook{}", "FaceBookGift", "FacebookGift"),
        ("{}DataSource", "GiftDatasource", "GiftDataSource"),
        ("{}Behaviour", "GiftBehavior", "GiftBehaviour"),
        ("{}Serializer", "GiftSerialiser", "GiftSerializer"),
        ("{}CanceledEvent", "GiftCancelledEvent", "GiftCanceledEvent"),
        ("Licence{}", "LicenseGift", "LicenceGift"),
        ("{}Tests", "GiftTest", "GiftTests"),
        ("{}Factory", "GiftFactories", "GiftFactory"),
        ("{}Manager", "GiftMgr", "GiftManager"),
        ("{}Configuration", "GiftConf", "GiftConfiguration"),
    ],
)
def test_word_variant(suggested, pattern, name, suggestion):
    found = suggested(
        {"a.py": named(pattern, "Base"), "b.py": python_classes([name], "Base")}, select=("word-variant",)
    )
    assert found == ({name: ("word-variant", suggestion)} if suggestion else {})


def test_a_plural_is_fine_on_another_kind_of_class(suggested):
    files = {
        "a.py": named("{}Iterator", "Iterator") + named("{}") + named("{}Row"),
        "b/b.py": "class TreeIterators: ...",
    }
    assert suggested(files) == {}


def test_the_prefix_of_an_interface_is_no_part_of_an_acronym(suggested):
    classes = {"a.cs": "".join(f"class In{topic} {{}}\n" for topic in TOPICS)}
    assert suggested(classes | {"b/b.cs": "class INGift {}"})
    assert suggested(classes | {"b/b.cs": "interface INGift {}"}) == {}


def test_each_language_has_its_own_majority(suggested):
    assert suggested({"a.py": named("HTTP{}"), "a.ts": "class HttpGift {}"}) == {}


def test_preferred_spellings_overrule_the_majority(suggested):
    files = {"a.py": named("HTTP{}") + python_classes(["HttpGift", "HTTPSProxy"])}
    expected = {f"HTTP{topic}": ("word-variant", f"Http{topic}") for topic in TOPICS}
    assert suggested(files, preferred_spellings={"HTTP": "Http"}) == expected


def test_word_order_is_off_until_asked_for(suggested):
    files = {"a.py": named("{}ReactiveDataSource", "Source") + "class GiftDataReactiveSource(Source): ..."}
    expected = {"GiftDataReactiveSource": ("word-order", "GiftReactiveDataSource")}
    assert suggested(files, ignore=("missing-label",)) == {}
    assert suggested(files, select=("word-order",)) == expected
    assert suggested(files, severity={"word-order": "info"}) == expected
