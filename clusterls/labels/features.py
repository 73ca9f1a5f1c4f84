"""The evidence for putting a label on a name."""

from collections.abc import Mapping
from math import log, log1p

from clusterls.corpus import Family, Vocabulary
from clusterls.corpus.family import SUFFIX, edge_of
from clusterls.corpus.traits import Words, bases_of, file_words, is_named_like_file, sort_of, words_of
from clusterls.labels.relatives import Relatives
from clusterls.labels.roles import BUILDING_BLOCKS, ROLES, are_synonyms
from clusterls.lexicon.forms import other_numbers
from clusterls.model import Declaration
from clusterls.paths import folder_of

_HEADER = ("base", "ancestor", "annotation", "base ending")
_COMPARED = 10


def family_features(relatives: Relatives, label: Words, side: int, present: Words = ()) -> dict[str, float]:
    """How each kind of relative votes on the label, and on the words that the name has in its place."""
    features: dict[str, float] = {}

    def at_least(name: str, value: float) -> None:
        if value > features.get(name, 0):
            features[name] = value

    for who, family in relatives.families:
        voters, votes = relatives.voters(family), relatives.votes(family, label, side)
        share = votes / (voters + 1)
        if votes:
            firmness = log1p(min(votes, 30)) * (votes / voters) ** 4
            at_least(f"{who} have the label", share)
            at_least("its closest relatives have the label", share)
            at_least("nearly all of a large family have the label", firmness)
            is_unanimous = min(max(votes - 3, 0) / 6, 1) * (votes == voters)
            at_least("all the others of a family have the label", is_unanimous)
            if family.trait in _HEADER:
                at_least("all the others that are declared like it have the label", is_unanimous)
                if not set(label).isdisjoint(words_of(family.value)):
                    at_least("its relatives take the label from their base or annotation", firmness)
        else:
            at_least(f"{who} never have the label", log1p(voters))
        if present and (alike := relatives.votes(family, present, side)):
            for group in (who, "its closest relatives"):
                at_least(f"{group} are named as it is", alike / (voters + 1))
            if share > 0.55:
                at_least("it is not the only exception of its form", log1p(alike))
    return features


def contrast_features(
    relatives: Relatives, family: Family, label: Words, side: int, stem: Words
) -> dict[str, float]:
    """How the class differs from those of `family` that have the label, apart from the label itself.

    Among twenty `…Props`, each named after a component, `Column` is probably something else.
    """
    vocabulary, names = relatives.vocabulary, family.followers(label, side)
    others = []
    for name in names[:: len(names) // _COMPARED + 1]:
        if name != relatives.own_name:
            words = words_of(name)
            rest = words[: -len(label)] if side == SUFFIX else words[len(label) :]
            others.append(_looks(family.first_named[name], rest, vocabulary))
    return {
        f"those with the label differ from it in {aspect}": -log(
            (sum([each[aspect] == own for each in others]) + 0.5) / (len(others) + 0.5)
        )
        for aspect, own in _looks(relatives.found, stem, vocabulary).items()
    }


def edit_features(added: Mapping[str, float], replaced: Mapping[str, float]) -> dict[str, float]:
    """For choosing between two ways to put one label on a name."""
    gains = {f"gain in: {name}": replaced.get(name, 0) - added.get(name, 0) for name in {**added, **replaced}}
    return {**replaced, **gains}


def _looks(found: Declaration, stem: Words, vocabulary: Vocabulary) -> dict[str, object]:
    subjects = [each for each in vocabulary.by("words").get(" ".join(stem), ()) if each.name != found.name]
    return {
        "being named after a class": bool(subjects),
        "being named after a class in the same file": any(each.path == found.path for each in subjects),
        "having a file named after them": is_named_like_file(found),
        "their bases": bases_of(found),
        "having a base": bool(found.bases),
        "their annotations": found.annotations,
        "their kind": sort_of(found),
        "having subclasses": found.name in vocabulary.by("base"),
        "the length of their names": min(len(stem), 3),
    }


def name_features(relatives: Relatives, label: Words, side: int, stem: Words, new: str) -> dict[str, float]:
    """What speaks for the label in the class's own header and path, and in names that are spelt like it."""
    found, vocabulary = relatives.found, relatives.vocabulary
    word = label[0] if side == SUFFIX else label[-1]
    forms = {word, *other_numbers(word)}
    bases = [words_of(base) for base in bases_of(found)]
    folders = [words_of(folder) for folder in found.path.split("/")[:-1]]
    new_words, in_file = words_of(new), () if is_named_like_file(found) else file_words(found.path)
    edge = side * len(label)
    holders = vocabulary.family("word", word)
    labelled = relatives.votes(holders, label, side)
    beside = vocabulary.family("word", stem[side if side == SUFFIX else 0] if stem else "")
    pair = (*stem[-1:], *label) if side == SUFFIX else (*label, *stem[:1])
    beginning_alike = vocabulary.family("first word", "".join(stem[:1]))
    namesakes = [each for each in vocabulary.named(new) if not each.nested]
    in_file_alone = "".join(in_file) == "".join(new_words) and not namesakes
    return {
        "many names have the label": log1p(labelled),
        "the word is mostly used as a label": labelled / (relatives.voters(holders) + 1),
        "the label is a common role": word in ROLES,
        "the label is one letter": len(word) == 1,
        "it is an interface, and the label says so": found.kind == "interface" and word in ("i", "interface"),
        "the label marks a building block": word in BUILDING_BLOCKS,
        "no class extends it, but the label would say so": word in ("base", "abstract", "mixin")
        and found.name not in vocabulary.by("base"),
        "the label marks an error": are_synonyms(word, "error"),
        "a base has the label": any(edge_of(base, edge) == label for base in bases),
        "a base has the word": any(word in base for base in bases),
        "a base holds the new name": any(edge_of(base, -len(new_words)) == new_words for base in bases),
        "an annotation has the word": any(word in words_of(each) for each in found.annotations),
        "its folder is called so": any(not forms.isdisjoint(each) for each in folders[-1:]),
        "a folder above is called so": any(not forms.isdisjoint(each) for each in folders[:-1]),
        "its file's name has the word": not forms.isdisjoint(in_file),
        "its file has the new name": in_file_alone,
        "other names join the same two words": log1p(relatives.votes(beside, pair, side)),
        "the two words usually go together": relatives.share(beside, pair, side),
        "other names hold the new name": not namesakes and any(vocabulary.containing(new)),
        "the rest of the name is a class's name": any(
            each.name != found.name for each in vocabulary.by("words").get(" ".join(stem), ())
        ),
        "names that begin like it have the label": relatives.share(beginning_alike, label, side),
        "another class has the new name": bool(namesakes),
        "its neighbours in the tree have the label": _share(
            [edge_of(each, edge) == label for each in relatives.neighbours]
        ),
        "its cluster is labelled with the word": _share([word in each for each in relatives.neighbours]),
        "the rest of the name is one word": len(stem) == 1,
        "the length of the name": log1p(len(stem)),
        "it is nested": found.nested,
        "it is test code": sort_of(found).test and not found.holds_tests,
        "it holds tests, and the label says so": found.holds_tests and are_synonyms(word, "test"),
        "it holds no tests, but the label would say so": not found.holds_tests and are_synonyms(word, "test"),
        "it has no base": not bases,
    }


def present_features(relatives: Relatives, label: Words, side: int) -> dict[str, float]:
    """How well the name does as it is. Its present word is the one that stands where the label would."""
    found, vocabulary, words = relatives.found, relatives.vocabulary, relatives.words
    edge = side * len(label)
    present = edge_of(words, edge)
    word, wanted = (present[0], label[0]) if side == SUFFIX else (present[-1], label[-1])
    holders = vocabulary.family("word", word)
    labelled, uses = relatives.votes(holders, present, side), relatives.voters(holders)
    bases = [words_of(base) for base in bases_of(found)]
    namesakes = [other for other in vocabulary.named(found.name)[:50] if other.path != found.path]
    is_like = any(sort_of(other) == sort_of(found) and other.bases == found.bases for other in namesakes)
    folder = words_of(folder_of(found.path).rpartition("/")[2])
    return {
        "its present word is a label elsewhere": log1p(labelled),
        "its present word is a frequent label": labelled >= 9,
        "its present word is mostly used as a label": labelled / (uses + 1),
        "its present word stands inside other names": log1p(uses - labelled),
        "its present word is in no other name": not uses,
        "its present word is a common role": word in ROLES,
        "its present word ends in -er or -or, as a role does": word.endswith(("er", "or")),
        "its present word marks a test": are_synonyms(word, "test"),
        "its present word means the same": are_synonyms(word, wanted),
        "its present word goes with the next in other names": log1p(
            relatives.votes(holders, edge_of(words, edge + side), side)
        ),
        "it is named after a base": any(edge_of(base, edge) == present for base in bases),
        "a base has its present word": any(word in base for base in bases),
        "its folder has its present word": not {word, *other_numbers(word)}.isdisjoint(folder),
        "its file is named after it": is_named_like_file(found),
        "its neighbours in the tree are named as it is": _share(
            [edge_of(each, edge) == present for each in relatives.neighbours]
        ),
        "a like class has the same name": is_like,
        "an unlike class has the same name": bool(namesakes) and not is_like,
        "without its present word it names a class": " ".join(words[:-1]) in vocabulary.by("words"),
        "other names are built on its name": not namesakes
        and any(name != found.name for name in vocabulary.containing(found.name)),
        "other classes extend it": found.name in vocabulary.by("base"),
    }


def _share(votes: list[bool]) -> float:
    return sum(votes) / (len(votes) + 1)
