import random

import pytest

from clusterls_engine import Clustering


def test_keeps_order_and_drops_empty_clusters():
    clustering = Clustering([["b", "a"], [], ["c"]])
    assert list(clustering) == [("b", "a"), ("c",)]
    assert clustering.labels() == {"b": 0, "a": 0, "c": 1}
    assert clustering == Clustering.from_labels("cab", [7, 1, 1])
    assert clustering != Clustering(["abc"])


def test_a_refused_edit_changes_nothing():
    clustering = Clustering(["ab", "c"])
    with pytest.raises(ValueError, match="already"):
        clustering.add_beside("a", "c")
    with pytest.raises(KeyError):
        clustering.move("a", "z")
    assert list(clustering) == [("a", "b"), ("c",)]


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_match_a_plain_mapping(seed):
    rng = random.Random(seed)
    clustering, labels = Clustering([[0]]), {0: 0}
    for new in range(1, 300):
        one, other = rng.choices(list(labels), k=2)
        match rng.randrange(6):
            case 0:
                clustering.add(new)
                labels[new] = new
            case 1:
                clustering.add_beside(new, one)
                labels[new] = labels[one]
            case 2:
                clustering.move(one, other)
                labels[one] = labels[other]
            case 3:
                clustering.isolate(one)
                labels[one] = new
            case 4:
                clustering.merge(one, other)
                labels |= {item: labels[one] for item in labels if labels[item] == labels[other]}
            case 5 if one != other:
                clustering.remove(one)
                del labels[one]
        assert len(clustering) == len(set(labels.values()))
        assert set(clustering.items()) == set(labels)
        together = {item for item in labels if labels[item] == labels[other]}
        assert set(clustering.cluster_of(other)) == together
        assert {item for item in labels if clustering.together(item, other)} == together
