import pytest

from support import SERIALIZERS, TOPICS, python_classes

FLOWS = python_classes([f"{topic}ConfigFlow" for topic in TOPICS])


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("GiftSerialzer", "GiftSerializer"),
        ("GiftSerailizer", "GiftSerializer"),
        ("GiftSeriallizer2", "GiftSerializer2"),
        ("_gift_serialiser_x", None),
        ("gift_serialzer", "gift_serializer"),
        ("GiftConfligFlow", "GiftConfigFlow"),
        ("MessageReciever", "MessageReceiver"),
        ("HeaderPredecence", "HeaderPrecedence"),
        ("ParmeterizedQuery", "ParameterizedQuery"),
        ("EmbededQuery", "EmbeddedQuery"),
        ("GiftControler", "GiftController"),
        ("ConvertableQuery", "ConvertibleQuery"),
        ("GiftPropertys", "GiftProperties"),
        ("InteralQuery", "InternalQuery"),
        ("GiftSerialize", None),
        ("GiftLanguag", "GiftLanguage"),
        ("GiftStriper", None),
        ("GiftCoords", None),
        ("GiftSubstates", None),
        ("RefererQuery", None),
        ("LabellerQuery", None),
        ("BehaviourQuery", None),
        ("LocateCommand", None),
        ("TokenizerUnlinker", None),
        ("Xaccount", None),
        ("InvoicesPage", None),
        ("ORDRTable", None),
    ],
)
def test_slips_are_corrected_and_words_are_left(suggested, name, suggestion):
    found = suggested({"a.py": SERIALIZERS + FLOWS, "b/c.py": python_classes([name])})
    assert found == ({name: ("misspelled-word", suggestion)} if suggestion else {})


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("SqlMembe", "SqlMember"),
        ("SqlResorce", "SqlResource"),
        ("SqlRemoet", "SqlRemote"),
        ("SqlSever", "SqlServer"),
    ],
)
def test_a_slip_that_looks_like_another_form_or_word_is_found(suggested, name, meant):
    names = [f"{meant}{a}{b}" for a in TOPICS for b in TOPICS]
    found = suggested({"a.py": python_classes(names), "b/c.py": python_classes([name])})
    assert found == {name: ("misspelled-word", meant)}


@pytest.mark.parametrize(
    "source",
    [
        "class GPSserializer: ...",
        "class GiftSerializerx64: ...",
        "import xunit\nclass GiftSerializerxUnit: ...",
        "class when_given_an_iserializer:\n    field: ISerializer",
    ],
)
def test_a_letter_that_belongs_to_a_term_is_no_slip(suggested, source):
    many = python_classes([f"{a}{b}Serializer" for a in TOPICS for b in TOPICS])
    assert suggested({"a.py": many, "b/c.py": source}) == {}
    assert suggested({"a.py": many, "b/c.py": "class GiftSerializerr2: ..."})


def test_a_series_of_one_stem_is_no_slip(suggested):
    stems = {"a.py": python_classes([f"Hankel{topic}" for topic in TOPICS] + ["Hankelj"])}
    assert suggested(stems)
    assert suggested(stems | {"b.py": "class Hankelk: ..."}) == {}


def test_a_sure_slip_is_a_warning_and_a_doubtful_one_an_info(judged):
    found = judged({"a.py": SERIALIZERS + python_classes(["GiftSerialzer", "BlueHarvst"])})
    assert (found["GiftSerialzer"].severity, found["BlueHarvst"].severity) == ("warning", "info")
    assert found["GiftSerialzer"].message.endswith("`Serializer` is in 12 names, `Serialzer` only here")


def test_a_slip_copied_into_several_names_is_still_one(suggested):
    names = ["GiftSerialzer", "CardSerialzer", "NoteSerialzer"]
    source = python_classes(names) + "gift_serialzer = serialzer = GiftSerialzer()\n"
    assert sorted(suggested({"a.py": SERIALIZERS, "b.py": source})) == sorted(names)


@pytest.mark.parametrize(
    "files",
    [
        {"b.py": '"""Talks to the Custimer service."""\nclass CustimerClient: ...'},
        {"b.py": "class CustimerClient: ...", "c.py": "custimer_token = 1"},
        {"custimer/b.py": "class CustimerClient: ..."},
        {"mycustimer/b.py": "class MyCustimerClient: ..."},
        {"b.py": "class CustimerClient(library.CustimerSession): ..."},
    ],
)
def test_a_word_that_the_project_uses_on_its_own_is_meant(suggested, files):
    customers = {"a.py": python_classes([f"Customer{topic}" for topic in TOPICS])}
    assert suggested(customers | {"b.py": "class CustimerClient: ..."})
    assert suggested(customers | files) == {}
