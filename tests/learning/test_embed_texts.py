import csv
import itertools
import sys
import tracemalloc

import numpy as np
import pytest
from scipy.spatial import KDTree, procrustes
from scipy.spatial.distance import cdist

import arrangements as ar
from arrangements._learning.embedding import ordinal, tfidf
from tests.known import DATA, needs_data

pytest.importorskip("sklearn")


def topical(count, topics=4):
    """Texts of 12 words, two thirds of them from the text's own topic."""
    rng, labels = np.random.default_rng(0), np.arange(count) % topics
    own = [[f"t{label}w{word}" for word in rng.integers(30, size=8)] for label in labels]
    return [" ".join([*text, *(f"w{w}" for w in rng.integers(50, size=4))]) for text in own], labels


def alike(points, labels):
    return np.mean(labels[KDTree(points).query(points, 11)[1][:, 1:]] == labels[:, None])


def lists_of(points, count):
    distances = cdist(points, points)
    order = distances.argsort(axis=1)[:, 1 : count + 1].copy()
    return ordinal.Neighbors(order, np.exp(-np.take_along_axis(distances, order, axis=1)))


@pytest.mark.parametrize(("count", "dim"), [(60, 2), (300, 2), (300, 5)])
def test_topics_stay_together(count, dim):
    texts, labels = topical(count)
    points = ar.embed_texts(texts, dim, rng=0)
    assert points.shape == (count, dim)
    assert alike(points, labels) > 0.95
    assert np.linalg.norm(points, axis=1).max() == pytest.approx(1)


def test_a_seed_fixes_the_map():
    texts, shares = topical(30)[0], []
    first = ar.embed_texts(iter(texts), rng=1, progress=shares.append)
    assert np.array_equal(first, ar.embed_texts(np.array(texts), rng=1))
    assert shares == sorted(shares)
    assert not first.flags.writeable


def test_order_alone_recovers_a_plane_and_similarities_do_not_matter():
    truth = np.random.default_rng(0).random((150, 2))
    lists, start = lists_of(truth, 149), np.random.default_rng(1).normal(truth, 0.5)
    assert procrustes(truth, start)[2] > 0.5
    points, again = (
        ordinal.arrange(given, start, np.random.default_rng(2), lambda share: None)
        for given in (lists, ordinal.Neighbors(lists.indices, lists.similarities**3))
    )
    assert procrustes(truth, points)[2] < 0.03
    assert np.array_equal(points, again)


def test_the_measures_of_a_map_against_plain_loops():
    rng = np.random.default_rng(0)
    truth = rng.random((25, 3))
    lists, flat = lists_of(truth, 6), truth[:, :2]
    true, seen = cdist(truth, truth), cdist(flat, flat)
    held = [
        seen[i, j] < seen[i, k]
        for i, k in itertools.product(range(25), repeat=2)
        for j in lists.indices[i]
        if true[i, j] < true[i, k]
    ]
    assert ordinal.order_kept(lists, flat, rng) == pytest.approx(np.mean(held), abs=0.005)
    kept = [np.isin(a, b) for a, b in zip(lists.indices, lists_of(flat, 6).indices)]
    assert ordinal.neighbors_kept(lists, flat) == pytest.approx(np.mean(kept))
    assert ordinal.order_kept(lists, truth, rng) == ordinal.neighbors_kept(lists, truth) == 1


def test_neighbours_against_all_distances_even_among_equal_texts():
    vectors = tfidf.weighted_words(topical(40)[0] + ["same words"] * 9)
    lists = tfidf.nearest_by_cosine(vectors, 5, lambda share: None)
    cosines = 1 - cdist(vectors.toarray(), vectors.toarray(), "cosine") - 2 * np.eye(49)
    assert lists.similarities == pytest.approx(-np.sort(-cosines)[:, :5])
    assert lists.similarities == pytest.approx(np.take_along_axis(cosines, lists.indices, axis=1))


def test_memory_stays_far_below_all_pairs():
    vectors = tfidf.weighted_words(topical(7000, topics=200)[0])
    tfidf.nearest_by_cosine(vectors[:20], 5, lambda share: None)
    tracemalloc.start()
    try:
        tfidf.nearest_by_cosine(vectors, 10, lambda share: None)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8 * 7000**2 / 4


def test_empty_texts_keep_their_rows():
    with pytest.warns(UserWarning, match="empty texts.*: 1, 2, 4, 5$"):
        points = ar.embed_texts(["pale ale", "", None, "dark ale", " - ", np.nan], rng=0)
    assert np.isnan(points).any(axis=1).tolist() == [False, True, True, False, True, True]


@pytest.mark.parametrize("texts", [["ale", "ale"], ["pale ale"] * 7, ["黒いビール", "白いビール"]])
@pytest.mark.parametrize("dim", [1, 2, 9])
def test_few_or_equal_texts_get_places_of_their_own(texts, dim):
    points = ar.embed_texts(texts, dim, rng=0)
    assert np.isfinite(points).all()
    assert np.unique(points, axis=0).shape == (len(texts), dim)


@pytest.mark.parametrize("texts", [["the", "and a"], ["fig", "pear", "plum"]])
def test_texts_with_nothing_in_common(texts):
    with pytest.warns(UserWarning, match=r"share no word.*texts\[0\], texts\[1\]"):
        assert np.isfinite(ar.embed_texts(texts, rng=0)).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"texts": "pale ale"}, "list of strings"),
        ({"texts": {"name": "text"}}, "list of strings"),
        ({"texts": ["ale", 3]}, r"texts\[1\] is 3"),
        ({"texts": ["ale"]}, "at least 2"),
        ({"texts": []}, "at least 2"),
        ({"texts": ["ale"] * 100_001}, "limited to 100,000"),
        ({"dim": 0}, "dim must be"),
        ({"neighbors": 0}, "neighbors must be"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(ar.ArrangementError, match=message):
        ar.embed_texts(**{"texts": ["pale ale", "dark ale"], **options})


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    with pytest.raises(ImportError, match="pip install scikit-learn") as caught:
        ar.embed_texts(["pale ale", "dark ale"])
    assert isinstance(caught.value, ar.ArrangementError)
    assert "arrangements" not in str(caught.value)


@needs_data
@pytest.mark.filterwarnings("ignore:these share no word")
@pytest.mark.parametrize(("dim", "least"), [(2, 0.17), (5, 0.22)])
def test_beers_lie_near_their_style(dim, least):
    with (DATA / "beer" / "beers.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    points = ar.embed_texts([row["text"] for row in rows], dim, rng=0)
    assert alike(points, np.array([row["style"] for row in rows])) >= least


def words_shared(first, second):
    vectors = tfidf.weighted_words([first, second])
    return vectors[0].nnz, vectors[1].nnz, vectors[0].multiply(vectors[1]).nnz


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("किताब पानी", "कातिब पीना"),  # Hindi: the same consonants, with other vowels
        ("कर्म ज़रा", "करम जरा"),  # a virama and a nukta
        ("বাংলা ভাষা", "বেলা ভাষী"),
        ("தமிழ் மொழி", "தமிழா மழை"),
        ("తెలుగు భాష", "తెలుపు భూషి"),
        ("かき", "がぎ"),
        ("ปู ป่า", "ปี ป้า"),
    ],
)
def test_a_word_keeps_the_marks_that_spell_it(first, second):
    assert words_shared(first, second) == (2, 2, 0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("cre\u0300me BRÛLÉE", "crème brulee"),
        ("שָׁלוֹם עוֹלָם", "שלום עולם"),
        ("كِتَاب جمـــيل", "كتاب جميل"),
        ("کتاب\u200cها خوب", "کتابها خوب"),
        ("ශ්\u200dරී ලංකා", "ශ්රී ලංකා"),
        ("choco\xadlate\u200bstout", "chocolate stout"),
        ("Weiße 𝐁𝐢𝐞𝐫", "WEISSE bier"),
        ("\u0995\u09c7\u09be\u09a8 ভাষা", "\u0995\u09cb\u09a8 ভাষা"),
        ("맥주 술", "맥주, 술!"),
    ],
)
def test_two_spellings_of_a_word_are_one_word(first, second):
    assert words_shared(first, second) == (2, 2, 2)


def test_thai_sentences_share_their_words_without_spaces():
    assert words_shared("ฉันชอบกาแฟ", "กาแฟร้อน")[2] == 3  # the pairs of letters in กาแฟ
