"""The evidence for putting a label on a name."""

from math import log, log1p

from clusterls.corpus import Family, Vocabulary
from clusterls.corpus.family import SUFFIX, edge_of
from clusterls.corpus.traits import Words, bases_of, file_words, is_named_like_file, sort_of, words_of
from clusterls.labels.relatives import Relatives
from clusterls.labels.roles import BUILDING_BLOCKS, ROLES, are_synonyms
from clusterls.lexicon.forms import other_numbers
from clusterls_engine.names.labels import STOP_WORDS

_HEADER = ("base", "ancestor", "annotation")


def family_features(relatives: Relatives, label: Words, side: int, present: Words = ()) -> dict[str, float]:
    """How each kind of relative votes on the label, and on the words that the name has in its place."""
    features: dict[str, float] = {}

    def at_least(name: str, value: float) -> None:
        if value > features.get(name, 0):
            features[name] = value

    for who, family in relatives.families:
        voters, votes = relatives.voters(family), relatives.votes(family, label, side)
        share = votes / (voters + 1)
        if (
            votes > 1
            and family.trait in _HEADER
            and label[side if side == SUFFIX else 0] in words_of(family.value)
        ):
            at_least("it derives from a type with the label, as its relatives do", -log(1 - share))
        if votes:
            for group in (who, "its closest relatives"):
                at_least(f"{group} often have the label", share)
                at_least(f"{group} nearly all have the label", -log(1 - share))
            at_least("a large family has the label", log1p(min(votes, 50)) * share**2)
            if votes == voters:
                at_least("a family has no other exception", log1p(votes))
        else:
            at_least(f"{who} never have the label", log1p(voters))
        if present and (alike := relatives.votes(family, present, side)):
            for group in (who, "its closest relatives"):
                at_least(f"{group} are named as it is", alike / (voters + 1))
            if share > 0.4:
                at_least("it is not the only exception of its form", log1p(alike))
    return features


def name_features(
    relatives: Relatives, label: Words, side: int, stem: Words, new_name: str, threshold: float
) -> dict[str, float]:
    """What speaks for the label in the class's own header and path, and in names that are spelt like it."""
    found, vocabulary = relatives.found, relatives.vocabulary
    word = label[0] if side == SUFFIX else label[-1]
    forms = {word, *other_numbers(word)}
    bases = [words_of(base) for base in bases_of(found)]
    folders = [words_of(folder) for folder in found.path.split("/")[:-1]]
    new_words, in_file = words_of(new_name), () if is_named_like_file(found) else file_words(found.path)
    edge = side * len(label)
    holders = vocabulary.family("word", word)
    labelled = relatives.votes(holders, label, side)
    beside = vocabulary.family("word", stem[side if side == SUFFIX else 0] if stem else "")
    pair = (*stem[-1:], *label) if side == SUFFIX else (*label, *stem[:1])
    near = [words_of(name) for name in vocabulary.near(found.name, threshold)]
    sort = sort_of(found)
    beginning_alike = vocabulary.family("first word", "".join(stem[:1]))
    subjects = [each for each in vocabulary.by("words").get(" ".join(stem), ()) if each != found]
    after_class = _share_after_class(holders, label, side, vocabulary)
    return {
        "many names have the label": log1p(labelled),
        "the word is mostly used as a label": labelled / (relatives.voters(holders) + 1),
        "the label is a common role": word in ROLES,
        "the label is one letter": len(word) == 1,
        "the label marks a building block": word in BUILDING_BLOCKS,
        "the label marks an error": are_synonyms(word, "error"),
        "a base has the label": any(edge_of(base, edge) == label for base in bases),
        "a base has the word": any(word in base for base in bases),
        "a base holds the new name": any(edge_of(base, -len(new_words)) == new_words for base in bases),
        "an annotation has the word": any(word in words_of(each) for each in found.annotations),
        "its folder is called so": any(not forms.isdisjoint(each) for each in folders[-1:]),
        "a folder above is called so": any(not forms.isdisjoint(each) for each in folders[:-1]),
        "its file's name has the word": not forms.isdisjoint(in_file),
        "its file has the new name": "".join(in_file) == "".join(new_words),
        "other names join the same two words": log1p(relatives.votes(beside, pair, side)),
        "the two words usually go together": relatives.share(beside, pair, side),
        "other names hold the new name": any(name != new_name for name in vocabulary.containing(new_name)),
        "the label follows a class's name, as it would here": after_class * bool(subjects),
        "the label follows a class's name, but would not here": after_class * (not subjects),
        "the rest of the name is a class in its file": any(each.path == found.path for each in subjects),
        "names that begin like it have the label": relatives.share(beginning_alike, label, side),
        "another class has the new name": bool(vocabulary.named(new_name)),
        "its neighbours in the tree have the label": _share([edge_of(each, edge) == label for each in near]),
        "its cluster is labelled with the word": _share([word in each for each in near]),
        "the name has the word elsewhere": word in stem,
        "the rest of the name is one word": len(stem) == 1,
        "the name is long": log1p(len(stem)),
        "it is nested": sort.nested,
        "it is abstract": sort.abstract,
        "it is test code": sort.test,
        "it holds tests, and the label says so": found.holds_tests and are_synonyms(word, "test"),
        "it holds no tests, but the label would say so": not found.holds_tests and are_synonyms(word, "test"),
        "it is private": sort.private or found.name[0].islower(),
        "it has no base": not bases,
        "it is an enum": found.kind == "enum",
        "it is an interface": found.kind in ("interface", "trait", "protocol"),
        "it is no class": found.kind in ("alias", "component", "module", "object"),
    }


def present_features(relatives: Relatives, label: Words, side: int, threshold: float) -> dict[str, float]:
    """How well the name does as it is. Its present word is the one that stands where the label would."""
    found, vocabulary, words = relatives.found, relatives.vocabulary, relatives.words
    present = edge_of(words, side * len(label))
    word, wanted = (present[0], label[0]) if side == SUFFIX else (present[-1], label[-1])
    holders = vocabulary.family("word", word)
    labelled, uses = relatives.votes(holders, present, side), relatives.voters(holders)
    bases = [words_of(base) for base in bases_of(found)]
    pair = edge_of(words, side * (len(label) + 1))
    near = [words_of(name) for name in vocabulary.near(found.name, threshold)]
    namesakes = [other for other in vocabulary.named(found.name) if other.path != found.path]
    is_like = any(sort_of(other) == sort_of(found) and other.bases == found.bases for other in namesakes)
    folder = words_of(found.path.rpartition("/")[0].rpartition("/")[2])
    return {
        "its present word is a label elsewhere": log1p(labelled),
        "its present word is a frequent label": labelled >= 9,
        "its present word is mostly used as a label": labelled / (uses + 1),
        "its present word stands inside other names": log1p(uses - labelled),
        "its present word is in no other name": not uses,
        "its present word is a common role": word in ROLES,
        "its present word names a doer": word.endswith(("er", "or")),
        "its present word is a plural": word.endswith("s") and not word.endswith(("ss", "us")),
        "its present word marks a test": are_synonyms(word, "test"),
        "it is a mock or a fake": words[0] in ("mock", "fake", "dummy", "stub", "test")
        and not found.holds_tests,
        "its present word means the same": are_synonyms(word, wanted),
        "its present word has the label's root": len(wanted) > 5 and word.startswith(wanted[:-2]),
        "its present word goes with the next in other names": log1p(relatives.votes(holders, pair, side)),
        "it is named after a base": any(edge_of(base, side * len(label)) == present for base in bases),
        "a base has its present word": any(word in base for base in bases),
        "an annotation has its present word": any(word in words_of(each) for each in found.annotations),
        "its folder has its present word": word in folder or not set(other_numbers(word)).isdisjoint(folder),
        "its file has its present word": not is_named_like_file(found) and word in file_words(found.path),
        "its file is named after it": is_named_like_file(found),
        "its neighbours in the tree are named as it is": _share(
            [edge_of(each, side * len(label)) == present for each in near]
        ),
        "a like class has the same name": is_like,
        "an unlike class has the same name": bool(namesakes) and not is_like,
        "without its present word it names a class": " ".join(words[:-1]) in vocabulary.by("words"),
        "other names end with its whole name": log1p(
            relatives.votes(vocabulary.family("last word", words[-1]), words, SUFFIX)
        )
        if len(words) < 4
        else 0,
        "other classes extend it": found.name in vocabulary.by("base"),
        "it begins with Base or Abstract": words[0] in ("base", "abstract"),
        "the name is a phrase": not STOP_WORDS.isdisjoint(words),
    }


def _share(votes: list[bool]) -> float:
    return sum(votes) / (len(votes) + 1)


def _share_after_class(holders: Family, label: Words, side: int, vocabulary: Vocabulary) -> float:
    """How often the label is added to the name of another class, as `Test` and `Props` are."""
    rests = [words_of(name) for name in holders.followers(label, side)[:30]]
    rests = [words[: -len(label)] if side == SUFFIX else words[len(label) :] for words in rests]
    return _share([" ".join(rest) in vocabulary.by("words") for rest in rests])
