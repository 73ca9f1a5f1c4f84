"""What the fitted weights must say. After a refit, read the differences before accepting them."""

from math import log

import pytest

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.rules import load_rules
from clusterls.rules.misspelled_word import suspects
from clusterls.scan.source import scan_source
from clusterls.scoring.candidates import Context
from clusterls.scoring.scorer import load_model
from clusterls.workspace.mentions import mentions_of
from support import TOPICS, python_classes

PROJECT = {
    "app/managers.py": python_classes([f"{topic}QueryManager" for topic in TOPICS], "QueryManager"),
    "app/filters.py": python_classes([f"HTTP{topic}FilterHandler" for topic in TOPICS], "FilterHandler"),
    "app/colors.py": python_classes([f"{topic}ColorDataSource" for topic in TOPICS], "ColorDataSource"),
    "app/items.py": python_classes([f"Checkpoint{topic}Items" for topic in TOPICS]),
}
# A file, its text, the suggestion, and the log odds of that.
SCENES = [
    ("app/gift_manager.py", "class GiftQueryManagr(QueryManager): manager_id = 1", "GiftQueryManager", 12.4),
    (
        "app/a.py",
        "class GiftQeuryManager: ...\nclass CardQeuryManager: qeury = qeury_id",
        "GiftQueryManager",
        3.5,
    ),
    ("b/a.py", "class HomeAdress: ...", "HomeAddress", 1.2),
    ("b/a.py", "class ManagorGift: ...", "ManagerGift", -2.7),
    ("b/a.py", "class ManaxerGift: ...", "ManagerGift", 1.5),
    ("b/a.py", "class ManagerzGift: ...", "ManagerGift", -1.6),
    ("b/a.py", "class FiltexGift: ...", "FilterGift", 0.2),
    ("b/a.py", "class FilteGift: ...", "FilterGift", 1.5),
    ("b/a.py", "class GandlerGift: ...", "HandlerGift", -0.5),
    ("b/a.py", "class HandulerGift: ...", "HandlerGift", 0.8),
    ("b/a.py", "class HAndlerGift: ...", "HandlerGift", 3.1),
    ("b/a.py", "class Predecence: ...", "Precedence", 2.0),
    ("b/a.py", "class Neccesary: ...", "Necessary", -3.9),
    ("b/a.py", "class Describer: ...", "Described", -4.3),
    ("b/a.py", "class Tabless: ...", "Tables", 1.8),
    ("b/a.py", "class Compat: ...", "Compact", -0.7),
    ("b/a.py", "class Servce: ...", "Serve", -3.9),
    ("b/a.py", "class Parametre: 'Une valeur entiere pour chaque utilisateur'", "Parameter", 0.9),
    ("app/gift_manager.py", "class GiftQueryManger(QueryManager): manager_id = 1", "GiftQueryManager", 9.2),
    ("app/a.py", "class FilerHandler: ...\nclass FilerBox: filer = filer_id", "FilterHandler", -2.4),
    ("app/a.py", "class GiftFalterHandler(FilterHandler): ...", "GiftFilterHandler", 3.0),
    ("app/a.py", "class GiftColon(ColorBase): colon = colon_id", "GiftColor", -1.3),
    ("app/a.py", "class DateSourceGift(Box): ...\nclass DateCard(Box): ...", "DataSourceGift", -4.4),
    ("app/a.py", "class GiftHandle(Handler): ...", "GiftHandler", 2.0),
    ("app/a.py", "class GiftCOlor: ...", "GiftColor", 2.0),
    ("app/a.py", "class HttpGift(HTTPBase): ...", "HTTPGift", 4.9),
    ("b/a.py", "class GiftQUERY: ...\nclass CardQUERY: ...", "GiftQuery", 1.4),
    ("app/a.py", "class GiftColour(ColorDataSource): ...", "GiftColor", 3.6),
    ("app/a.py", "class GiftDatasource: ...", "GiftDataSource", 3.6),
    ("b/a.py", "class CheckPointGift: ...", "CheckpointGift", 4.4),
    ("b/a.py", "class Sourcemanager: ...", "SourceManager", 1.0),
    ("app/gift_manager.py", "class GiftQueryManagers(QueryManager): ...", "GiftQueryManager", 3.9),
    ("app/a.py", "class GiftMgr: ...", "GiftManager", -0.7),
    (
        "app/a.py",
        "class GiftWithItem: ...\nclass CardWithItem: ...\nclass ItemBox: ...",
        "GiftWithItems",
        -3.5,
    ),
    ("b/a.py", "class OrderColorDataSources: ...", "OrderColorDataSource", -3.9),
    ("b/a.py", "class GiftHand: ...", "GiftHandler", -4.0),
    ("app/gift_query_manager.py", "class GiftManagerQuery(QueryManager): ...", "GiftQueryManager", 5.2),
    ("app/a.py", "class DataColorSource: ...\nclass DataColorSource2: ...", "ColorDataSource", -3.5),
    ("b/a.py", "class OrderDataColorSource: ...\nclass OrderData: ...", "OrderColorDataSource", -0.3),
]


def log_odds(path, text, suggestion):
    files = PROJECT | {path: text}
    corpus = Corpus({each: scan_source(each, source.encode()) for each, source in files.items()})
    judged = corpus.declarations_in(path)[:1]
    mentions = mentions_of(suspects(judged, corpus, least=0), corpus, lambda each: files.get(each, ""))
    probability = max(
        load_model(candidate.model).probability(candidate.features)
        for rule in ("misspelled-word", "word-variant", "word-order")
        for candidate in load_rules()[rule].candidates(judged, Context(corpus, Settings(), mentions=mentions))
        if candidate.suggestion == suggestion
    )
    return log(probability / (1 - probability))


@pytest.mark.parametrize(("path", "text", "suggestion", "expected"), SCENES)
def test_the_odds_of_a_suggestion(path, text, suggestion, expected):
    assert log_odds(path, text, suggestion) == pytest.approx(expected, abs=0.1)


def test_a_word_that_could_be_meant_is_no_warning_on_the_dictionary_alone(judged):
    found = judged({"a.py": "class HomeAdress: address = home_address = new_address = old_address"})
    assert (found["HomeAdress"].severity, found["HomeAdress"].probability) == ("info", 0.89)


def test_a_doubtful_spelling_is_not_even_a_hint(judged):
    assert -1.3 < log_odds("b/a.py", "class Compat: ...", "Compact") < -0.5
    assert judged({"a.py": "class Compat: ..."}, with_hints=True) == {}
