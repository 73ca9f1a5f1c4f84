import pytest

from support import SERIALIZERS, TOPICS, python_classes

FLOWS = python_classes([f"{topic}ConfigFlow" for topic in TOPICS])
MANY = python_classes([f"{a}{b}Serializer" for a in TOPICS for b in TOPICS])


@pytest.fixture
def corrected(judged):
    """What `misspelled-word` alone says of each name."""

    def run(files, **settings):
        found = judged(files, select=("misspelled-word",), **settings)
        return {name: finding.suggestion for name, finding in found.items()}

    return run


def java(names, base=""):
    return {f"app/{name}.java": f"class {name} {base and f'extends {base}'} {{}}" for name in names}


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("GiftSerialzer", "GiftSerializer"),
        ("GiftSerailizer", "GiftSerializer"),
        ("GiftSeriallizer2", "GiftSerializer2"),
        ("gift_serialzer", "gift_serializer"),
        ("GiftConfligFlow", "GiftConfigFlow"),
        ("MessageReciever", "MessageReceiver"),
        ("ParmeterizedQuery", "ParameterizedQuery"),
        ("EmbededQuery", "EmbeddedQuery"),
        ("GiftControler", "GiftController"),
        ("GiftPropertys", "GiftProperties"),
        ("InteralQuery", "InternalQuery"),
        ("GiftLanguag", "GiftLanguage"),
        ("HomeAdress", "HomeAddress"),
        ("GiftSErializer", "GiftSerializer"),
        ("COntrollerBase", "ControllerBase"),
        ("HTTPCLient", "HTTPClient"),
    ],
)
def test_slips_are_corrected(corrected, name, suggestion):
    found = corrected({"a.py": SERIALIZERS + FLOWS, "b/c.py": python_classes([name])})
    assert found == {name: suggestion}


@pytest.mark.parametrize(
    "names",
    [
        "GiftSerialize GiftCoords GiftSubstates LocateCommand TokenizerUnlinker InvoicesPage",
        "BehaviourQuery LabellerQuery Deserialiser ParameterisedQuery FavouritedPost UnrecognisedToken",
        "PostgresIndex NginxProxy GrpcClient RefererPolicy WebhookSender MemoizedCall UpsertRow JsonbField",
        "Xaccount ORDRTable XPathQuery FFmpegRunner",
        "OAuthToken IPhoneApp EBayOrder mmapped_file GPSserializer",
        "Contrat Membre Entreprise Ressource Categorie Reponse Resultat Parametre Facture Utilisateur Panier",
        "Cliente Producto Documento Operacion Factura Usuario Pedido Direccion Categoria Proveedor Servicio",
        "Adresse Dokument Kategorie Produkt Kontakt Projekt Benutzer Rechnung Kunde Lieferung Zahlung",
    ],
)
def test_derived_words_terms_and_other_languages_are_left(corrected, names):
    assert corrected(java(names.split())) == {}


def test_a_project_in_another_language_still_has_its_slips_found(corrected):
    names = [
        f"{topic}Fournisseur" for topic in ("Contrat", "Membre", "Facture", "Panier", "Devis", "Reponse")
    ]
    assert corrected(java([*names, "LivraisonFournissuer"])) == {
        "LivraisonFournissuer": "LivraisonFournisseur"
    }


@pytest.mark.parametrize(
    ("name", "meant"),
    [("SqlMembe", "SqlMember"), ("SqlResorce", "SqlResource"), ("SqlRemoet", "SqlRemote")],
)
def test_a_slip_inside_a_familiar_pair_is_found(corrected, name, meant):
    names = [f"{meant}{a}{b}" for a in TOPICS for b in TOPICS]
    assert corrected({"a.py": python_classes(names), "b/c.py": python_classes([name])}) == {name: meant}


@pytest.mark.parametrize(("label", "slip"), [("Manager", "Manger"), ("Filter", "Filer"), ("Server", "Sever")])
def test_a_slip_that_is_a_word_is_found_where_the_base_shows_it(corrected, label, slip):
    family = java([topic + label for topic in TOPICS], label)
    assert corrected(family | java([f"Gift{slip}"], label)) == {f"Gift{slip}": f"Gift{label}"}
    assert corrected(family | {"b/Gift.java": f"class {slip}Gift {{}}"}) == {}


@pytest.mark.parametrize(
    "files",
    [
        {"b/c.py": "class GiftSerializerx64: ..."},
        {"kit.xUnit/c.py": "class GiftSerializerxUnit: ..."},
        {"b/c.py": "class when_given_an_iserializer: ..."},
        {"b/c.py": "class GiftSerializerj: ...\nclass GiftSerializerk: ..."},
    ],
)
def test_a_letter_that_was_added_on_purpose_is_no_slip(corrected, files):
    assert corrected({"a.py": MANY} | files) == {}
    assert corrected({"a.py": MANY, "b/c.py": "class GiftSerializerr2: ..."})


def test_a_part_of_a_term_that_another_name_joins_is_no_slip(corrected):
    names = [*(f"{topic}AuthService" for topic in TOPICS), "WebAuthGuard", "WebAuthnService"]
    assert corrected(java(names)) == {"WebAuthnService": "WebAuthService"}
    assert corrected(java([*names, "WebauthnPage"])) == {}


def test_a_hash_is_no_word(corrected):
    feeds = [f"{topic}Feed" for topic in TOPICS]
    assert corrected(java([*feeds, "NewsFefd"])) == {"NewsFefd": "NewsFeed"}
    assert corrected(java([*feeds, "Table2f81fefd03a7", "Table77ac3fefd"])) == {}


def test_an_interface_mark_is_no_held_shift(corrected):
    ideals = {"a.cs": "".join(f"class {topic}Identity {{}}\n" for topic in TOPICS)}
    assert corrected(ideals | {"b.cs": "class IDentityGift {}"}) == {"IDentityGift": "IdentityGift"}
    assert corrected(ideals | {"b.cs": "interface IDentityGift {}"}) == {}


def test_the_message_gives_the_evidence(judged):
    found = judged({"a.py": SERIALIZERS + python_classes(["GiftSerialzer", "EventHanlder"])})
    assert found["GiftSerialzer"].message.endswith("`Serializer` is in 12 names, `Serialzer` only here")
    assert found["EventHanlder"].message.endswith("`Handler` is an English word, `Hanlder` is not")
    assert found["GiftSerialzer"].severity == "warning"


def test_a_slip_copied_into_several_names_is_still_one(corrected):
    names = ["GiftSerialzer", "CardSerialzer", "NoteSerialzer"]
    source = python_classes(names) + "gift_serialzer = serialzer = GiftSerialzer()\n"
    assert sorted(corrected({"a.py": SERIALIZERS, "b.py": source})) == sorted(names)


@pytest.mark.parametrize(
    "files",
    [
        {"app/b.py": "import custimer\nclass CustimerClient: ..."},
        {"app/b.py": "from custimer.api import call\nclass CustimerClient: ..."},
        {"app/b.py": "class CustimerClient(library.CustimerSession): ..."},
        {"requirements.txt": "custimer==1.0\n"},
        {"app/pyproject.toml": 'dependencies = ["custimer-client"]\n'},
    ],
)
def test_the_name_of_a_dependency_is_meant(corrected, files):
    project = {
        "app/a.py": python_classes([f"{topic}CustomerClient" for topic in TOPICS]),
        "app/b.py": "class CustimerClient: ...",
    }
    assert corrected(project) == {"CustimerClient": "CustomerClient"}
    assert corrected(project | files) == {}


def test_text_that_uses_the_word_on_its_own_makes_a_slip_less_likely(judged):
    project = {"a.py": SERIALIZERS, "b.py": "class GiftSerialzer: ..."}
    uses = {f"{name}.py": "# Needs Serialzer.\nserialzer_token = 1" for name in "cde"}
    before, after = (judged(files)["GiftSerialzer"].probability for files in (project, project | uses))
    assert after < before
