from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rsutils as rs
from rsutils.papers.multiscale import MultiScaleTable, sweep
from tests.definitions.multiscale import Exhaustive
from tests.papers.test_multiscale import multiscale_tables


@given(multiscale_tables(), st.sampled_from([1, 6, 1000]))
def test_the_sweep_equals_testing_each_combination(scales, packed):
    with mock.patch.object(sweep, "PACKED", packed):
        assert sweep.sweep(scales) == sorted(Exhaustive(scales).lattice())


def test_a_lattice_that_would_not_fit_is_refused():
    with pytest.raises(ValueError, match="cannot hold"):
        sweep.sweep(MultiScaleTable.from_numeric(rs.load_dataset("wine"), "dyadic", 7))
