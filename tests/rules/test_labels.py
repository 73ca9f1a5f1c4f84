"""The label rules, with their fitted weights, on families whose convention nobody could doubt."""

import pytest

from support import SERIALIZERS, TOPICS, python_classes


def named(pattern, base=None, count=12):
    return python_classes([pattern.format(topic) for topic in TOPICS[:count]], base)


def java(folder, names, header="class {}"):
    return {f"{folder}/{name}.java": f"package {folder}; {header.format(name)} {{}}" for name in names}


def labelled(label):
    return [topic + label for topic in TOPICS]


@pytest.mark.parametrize(
    ("pattern", "base", "name", "suggestion"),
    [
        ("{}Serializer", "Serializer", "Gift", "GiftSerializer"),
        ("{}Serializer", "Widget", "Gift", "GiftSerializer"),
        ("{}DataCoordinator", "Coordinator", "Gift", "GiftDataCoordinator"),
        ("{}DataCoordinator", "Coordinator", "GiftData", "GiftDataCoordinator"),
        ("{}ViewModel", "ViewModel", "GiftModel", "GiftViewModel"),
        ("Widget{}", "Widget", "Gift", "WidgetGift"),
        ("{}Error", "Exception", "QuotaException", "QuotaError"),
        ("{}Task", "BaseTask", "PurgeJob", "PurgeTask"),
        ("{}Repository", "Repository", "LedgerService", "LedgerRepository"),
        ("{}Controller", "BaseController", "AdminRoutes", "AdminController"),
        ("{}Comparer", "Comparer", "WidthComparator", "WidthComparer"),
        ("{}TestCase", "TestCase", "GiftTest", "GiftTestCase"),
        ("{}_works_Test", "Test", "Gift_works", "Gift_works_Test"),
        ("{}Test2", "Test", "Gift3", "GiftTest3"),
        ("{}Serializer", "Serializer", "GiftMixin", None),
        ("{}Serializer", "Serializer", "SerializerOfGifts", None),
        ("{}Serializer", "Serializer", "GiftSerializer", None),
    ],
)
def test_missing_label(suggested, pattern, base, name, suggestion):
    found = suggested({"a.py": named(pattern, base), "b/b.py": python_classes([name], f"lib.{base}")})
    assert found == ({name: ("missing-label", suggestion)} if suggestion else {})


def test_a_label_keeps_the_style_of_the_name(suggested):
    source = named("{}_node", "Node").lower().replace("(node)", "(Node)") + "class gift(Node): ..."
    assert suggested({"a.py": source}) == {"gift": ("missing-label", "gift_node")}


def test_a_rival_label_is_replaced_though_other_classes_have_it(suggested):
    repositories = java("data", [*labelled("Repository"), "LedgerService"], "class {} extends BaseRepository")
    found = suggested(repositories | java("logic", labelled("Service")))
    assert found == {"LedgerService": ("missing-label", "LedgerRepository")}


def test_an_annotation_makes_a_family_across_folders(judged):
    files = {}
    for topic in TOPICS:
        files |= java(topic.lower(), [f"{topic}Controller"], "@RestController class {}")
        files |= java(topic.lower(), [f"{topic}Service"], "@Service class {}")
    (finding,) = judged(files | java("ledger", ["Ledger"], "@RestController class {}")).values()
    assert finding.message == (
        "`Ledger` may be `LedgerController`: 12 of 13 classes marked `RestController` end in `Controller`"
    )
    assert [each.name for each in finding.related] == labelled("Controller")[:3]


def test_interfaces_have_a_prefix(suggested):
    files = {
        f"{name}.cs": f"interface {name} {{}}" for name in [*(f"I{t}" for t in TOPICS), "ICSharpHost", "Item"]
    }
    assert suggested(files) == {"Item": ("missing-label", "IItem")}


def test_a_folder_gives_its_label_only_to_classes_like_the_others(suggested):
    services = named("{}Service") + "class Billing: ...\nclass Timeout(Exception): ..."
    assert suggested({"services/a.py": services}) == {"Billing": ("missing-label", "BillingService")}


def test_a_type_beside_the_props_of_components_is_something_else(suggested):
    files = {
        f"ui/{topic}.tsx": f"interface {topic}Props {{}}\nexport function {topic}() {{ return <p />; }}\n"
        for topic in TOPICS
    }
    assert suggested(files | {"ui/Column.ts": "export interface Column {}"}) == {}


def test_a_class_named_after_another_base_keeps_its_role(suggested):
    files = {"a.py": named("{}Sensor", "Sensor")}
    assert suggested(files | {"b.py": "class Gift(Sensor): ..."})
    assert suggested(files | {"b.py": "class GiftSwitch(Sensor, Switch): ..."}) == {}


def test_a_file_that_spells_the_label_gives_it_away(suggested):
    files = java("a", labelled("Service")) | {"b/CartService.java": "class Cart {}"}
    assert suggested(files) == {"Cart": ("missing-label", "CartService")}


def test_a_role_that_only_the_files_carry_is_no_label(suggested):
    files = {f"{topic.lower()}.entity.ts": f"export class {topic} {{}}" for topic in TOPICS}
    others = {f"{name}.ts": f"export class {name} {{}}" for name in labelled("Entity")[:4]}
    assert suggested(files | others) == {}


def test_a_stub_keeps_the_names_that_it_describes(suggested):
    source = named("{}View", "View") + "class Gift(View): ..."
    assert suggested({"a.py": source})
    assert suggested({"a.pyi": source}, with_hints=True) == {}


@pytest.mark.parametrize(
    ("opening", "is_reported"),
    [("declare global {", False), ("declare module 'browser' {", False), ("namespace app {", True)],
)
def test_an_interface_of_another_library_keeps_its_name(suggested, opening, is_reported):
    own = "".join(f"interface I{topic} {{}}\n" for topic in TOPICS)
    found = suggested({"a.ts": own, "b.ts": f"{opening}\n  interface Window {{}}\n}}\n"}, with_hints=True)
    assert ("Window" in found) == is_reported


def test_a_loose_convention_gives_only_hints_each_with_a_whole_name(judged):
    files = {
        "jobs.py": named("{}Job", "BaseJob", 5) + python_classes(["Reindex", "Sweep", "Digest"], "BaseJob")
    }
    assert judged(files) == {}
    hints = judged(files, with_hints=True)
    assert {name: (each.rule, each.severity, each.suggestion) for name, each in hints.items()} == {
        name: ("cluster-label", "hint", f"{name}Job") for name in ("Reindex", "Sweep", "Digest")
    }
    assert judged({"a.py": SERIALIZERS}, with_hints=True) == {}


def test_a_firmer_convention_gives_a_likelier_suggestion(judged):
    probabilities = [
        judged({"a.py": named("{}View", "View", count) + "class Gift(View): ..."}, with_hints=True)[
            "Gift"
        ].probability
        for count in (2, 4, 8, 12)
    ]
    assert probabilities == sorted(set(probabilities))


def test_an_old_migration_gets_no_more_than_a_hint(judged):
    files = {
        f"migrations/{number:04}_{name}.py": python_classes([name], "Migration")
        for number, name in enumerate([*labelled("Migration"), "Gift"])
    }
    assert {name: each.severity for name, each in judged(files, with_hints=True).items()} == {"Gift": "hint"}


def test_a_class_and_its_file_nearly_agree(suggested):
    stores = {f"stores/{name}.ts": f"export default class {name} {{}}" for name in labelled("Store")}
    odd = {"stores/EmojiStore.ts": "export default class EmojisStore {}"}
    assert suggested(stores | odd) == {"EmojisStore": ("file-name", "EmojiStore")}
    unnamed = {f"stores/s{at}.ts": text for at, text in enumerate(stores.values())}
    assert suggested(unnamed | odd, select=("file-name",)) == {}


def test_one_thing_named_twice_is_reported_when_asked_for(suggested):
    files = java("a", ["ForceTimeoutException", "ForcedTimeoutException", "ReadTimeoutException"])
    assert suggested(files) == {}
    assert suggested(files, select=("similar-name",)) == {"ForcedTimeoutException": ("similar-name", None)}
