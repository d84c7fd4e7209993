"""The input that every estimator takes."""

from typing import Any

import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import get_tags
from sklearn.utils.validation import validate_data

from rsutils.tables.columns import as_pandas


def as_frame(estimator: BaseEstimator, X: Any, reset: bool) -> pd.DataFrame:
    """Check `X` as scikit-learn does, but leave a DataFrame's text and gaps as they are."""
    if isinstance(X := as_pandas(X), pd.DataFrame):
        return validate_data(estimator, X, reset=reset, skip_check_array=True)
    finite = "allow-nan" if get_tags(estimator).input_tags.allow_nan else True
    values = validate_data(estimator, X, reset=reset, ensure_all_finite=finite)
    return pd.DataFrame(values).add_prefix("x")
