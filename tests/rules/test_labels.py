import pytest

from support import SERIALIZERS, TOPICS, python_classes


def named(pattern, base=None):
    return python_classes([pattern.format(topic) for topic in TOPICS], base)


@pytest.mark.parametrize(
    ("pattern", "name", "suggestion"),
    [
        ("{}Serializer", "Gift", "GiftSerializer"),
        ("{}DataCoordinator", "Gift", "GiftDataCoordinator"),
        ("{}DataCoordinator", "GiftData", "GiftDataCoordinator"),
        ("Widget{}", "Gift", "WidgetGift"),
        ("{}Serializer", "GiftMixin", None),
        ("{}Serializer", "SerializerOfGifts", None),
        ("{}Observer", "GiftObservable", None),
        ("{}Serializer", "_Gift", None),
        ("{}Exception", "GiftError", None),
        ("{}Spec", "GiftTest", None),
        ("{}TestCase", "GiftTest", "GiftTestCase"),
        ("{}_works_Test", "Gift_works", "Gift_works_Test"),
        ("{}Test2", "Gift3", "GiftTest3"),
    ],
)
def test_missing_label(suggested, pattern, name, suggestion):
    found = suggested({"a.py": named(pattern, "Widget"), "b/b.py": python_classes([name], "lib.Widget")})
    assert found == ({name: ("missing-label", suggestion)} if suggestion else {})


def test_a_label_keeps_the_style_of_the_name(suggested):
    source = named("{}_node", "Node").lower().replace("(node)", "(Node)") + "class gift_card(Node): ..."
    assert suggested({"a.py": source}) == {"gift_card": ("missing-label", "gift_card_node")}


def test_nine_in_ten_is_a_convention_and_two_in_three_is_not(suggested):
    def family(agreeing, others):
        return {"a.py": python_classes([f"{topic}View" for topic in TOPICS[:agreeing]] + others, "View")}

    assert sorted(suggested(family(9, ["Gift", "Card"]))) == ["Card", "Gift"]
    assert suggested(family(8, ["Gift", "Card", "Note", "Page"])) == {}
    assert suggested(family(4, ["Gift"])) == {}


def test_a_name_that_keeps_coming_back_is_a_choice(suggested):
    files = {f"m{number}.py": "class Default(Serializer): ..." for number in range(5)}
    assert suggested({"a.py": SERIALIZERS} | files) == {}


def test_interfaces_and_folders_have_labels_too(suggested):
    interfaces = (
        "".join(f"interface I{name} {{}}\n" for name in [*TOPICS, "CSharpHost"]) + "interface Item {}"
    )
    assert suggested({"a.cs": interfaces}) == {"Item": ("missing-label", "IItem")}
    services = named("{}Service") + "class Billing: ...\nclass Timeout(Exception): ..."
    assert suggested({"services/a.py": services}) == {"Billing": ("missing-label", "BillingService")}


def test_a_class_named_after_another_base_keeps_its_role(suggested):
    sensors = {"a.py": named("{}Sensor", "Device")}
    assert suggested(sensors | {"b.py": "class GiftSwitch(Device): ..."})
    assert suggested(sensors | {"b.py": "class GiftSwitch(Device, SwitchEntity): ..."}) == {}


@pytest.mark.parametrize(
    ("opening", "is_reported"),
    [("declare global {", False), ("declare module 'browser' {", False), ("namespace app {", True)],
)
def test_an_interface_of_another_library_keeps_its_name(suggested, opening, is_reported):
    own = "".join(f"interface I{topic} {{}}\n" for topic in TOPICS)
    found = suggested({"a.ts": own, "b.ts": f"{opening}\n  // Ours.\n  interface Window {{}}\n}}\n"})
    assert ("Window" in found) == is_reported


def test_nested_helpers_follow_no_outer_convention(suggested):
    assert suggested({"a.py": SERIALIZERS + "def f():\n    class Gift(Serializer): ...\n"}) == {}
