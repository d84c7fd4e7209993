import pytest

from rsutils.baselines.three_way import MultiScaleNeighbours


def test_each_column_takes_the_coarsest_scale_that_keeps_the_classes_apart():
    X = [[value, value // 4] for value in range(8)]
    assert MultiScaleNeighbours().fit(X, list("aabbaabb")).scales_ == [4, 2]
    assert MultiScaleNeighbours().fit(X, list("abababab")).scales_ == [8, 2]


def test_neighbours_vote_with_their_similarity():
    model = MultiScaleNeighbours().fit([[value] for value in range(8)], list("abababab"))
    assert model.predict_proba([[0]])[0] == pytest.approx([7 / 13, 6 / 13])


def test_a_row_with_no_neighbour_takes_the_most_similar_rows():
    model = MultiScaleNeighbours().fit([[0, 0, 0], [1, 1, 1]], ["a", "b"])
    assert model.predict_proba([[1, 1, 0]]).tolist() == [[0, 1]]
