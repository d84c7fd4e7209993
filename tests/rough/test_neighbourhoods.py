from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rsutils.rough import bits, measures, neighbourhoods
from rsutils.rough.neighbourhoods import Neighbourhoods
from rsutils.rough.relations import within, within_radius


def dense(values, radius, labels, separate):
    gaps = np.add.outer(np.isnan(values), np.isnan(values), dtype=int)
    apart = np.array([False, *separate])[gaps] & np.not_equal.outer(labels, labels)
    return np.where(gaps, ~apart, within(np.subtract.outer(values, values), radius[:, None]))


@given(
    seed=st.integers(0, 1000),
    n=st.integers(1, 400),
    classes=st.sampled_from([1, 2, 7]),
    tile_words=st.sampled_from([1, 3, 16]),
    cache=st.sampled_from([0, 20_000, 1 << 20]),
    batch=st.sampled_from([1, 1 << 16]),
    separate=st.tuples(st.booleans(), st.booleans()),
)
def test_bits_equal_dense_matrices(seed, n, classes, tile_words, cache, batch, separate):
    rng = np.random.default_rng(seed)
    labels = rng.integers(classes, size=n)
    columns = np.where(rng.random((4, n)) < 0.05, np.nan, rng.normal(size=(4, n)).round(1))
    radii = rng.choice([0, 0.1, 0.3], (4, n))
    pairs = list(zip(columns, radii, strict=True))
    matrices = [dense(*pair, labels, separate) for pair in pairs]
    relations = [replace(within_radius(*pair), gaps_separate=separate) for pair in pairs]
    keep = rng.random(n) < 0.7
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bits, "TILE_WORDS", tile_words)
        patch.setattr(neighbourhoods, "CACHE_BYTES", cache)
        patch.setattr(neighbourhoods, "BATCH_WORDS", batch)
        patch.setattr(neighbourhoods, "BATCH_COUNTS", batch)
        granules = Neighbourhoods(relations, labels).refine([2, 0]).only(keep)
        related = (matrices[2] & matrices[0])[keep]
        assert (granules.matrix() == related).all()
        assert (related @ np.eye(labels.max() + 1)[labels] == granules.counts().members.T).all()
        enemies = np.not_equal.outer(labels, labels)[keep]
        expected = [(related & matrices[a][keep] & enemies).sum() for a in (3, 1)]
        assert granules.try_each([3, 1], measures.inconsistent_pairs).tolist() == expected
        assert granules.impure().try_each([3, 1], measures.inconsistent_pairs).tolist() == expected


def test_large_values_use_the_same_test_as_small_ones():
    values = 1e16 + np.array([0.0, 2, 4])
    relation = within_radius(values, 1.5)
    assert (relation.stop - relation.start).tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("labels", "message"),
    [(np.zeros(250_001, int), "table.sample"), (np.arange(6_000), "6,000 classes")],
)
def test_sizes_past_the_limits_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        Neighbourhoods([], labels)
