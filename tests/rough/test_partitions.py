import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rsutils.rough import measures
from rsutils.rough.engine import partitions
from rsutils.rough.engine.partitions import Partition


@given(
    seed=st.integers(0, 1000),
    n=st.integers(1, 1500),
    widest=st.sampled_from([1, 2, 7, 17, 300]),
    chosen=st.sampled_from([[], [0], [0, 1]]),
    many_rows=st.sampled_from([0, 1 << 14]),
    dtype=st.sampled_from([np.uint16, np.intp]),
)
@example(seed=1, n=1500, widest=21, chosen=[], many_rows=0, dtype=np.uint8)  # keys past a byte
def test_every_way_of_counting_equals_comparing_pairs(seed, n, widest, chosen, many_rows, dtype):
    rng = np.random.default_rng(seed)
    codes = rng.integers(rng.integers(1, widest + 1, (7, 1)), size=(7, n)).astype(dtype)
    labels = np.where(codes[0] == 0, 0, rng.integers(3, size=n))
    enemies, candidates = np.not_equal.outer(labels, labels), [6, 2, 3, 5, 4]
    for a in chosen:
        enemies &= np.equal.outer(codes[a], codes[a])
    expected = [(enemies & np.equal.outer(codes[a], codes[a])).sum() for a in candidates]
    granules = Partition.of(codes, labels).refine(chosen)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(partitions, "MANY_ROWS", many_rows)
        for followed in [granules, granules.impure()][: 1 + enemies.any()]:
            assert followed.try_each(candidates, measures.inconsistent_pairs).tolist() == expected
