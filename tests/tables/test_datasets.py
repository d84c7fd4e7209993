import re
from urllib.error import URLError

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.utils import Bunch

import rsutils as rs
from rsutils.tables.datasets import DATA


@pytest.mark.parametrize("name", rs.list_datasets())
def test_each_bundled_set_is_as_its_readme_says(name):
    readme = (DATA / "README.md").read_text(encoding="utf-8")
    row = re.search(rf"^\| `{name}` \| (\d+) \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|", readme, re.M)
    table = rs.load_dataset(name)
    facts = (
        *table.X.shape,
        len(table.categorical),
        len(table.classes),
        np.isnan(table.values).sum(),
    )
    assert facts == tuple(map(int, row.groups()))


def test_the_data_stay_small():
    assert sum(path.stat().st_size for path in DATA.rglob("*.*")) < 8_000_000


def fake(rows, columns):
    return pd.DataFrame(np.arange(rows * columns).reshape(rows, columns) % 7).add_prefix("c")


def serve(monkeypatch, answer):
    monkeypatch.delenv("RSUTILS_DATA", raising=False)
    monkeypatch.setattr(datasets, "fetch_openml", lambda **_: answer())


def test_a_set_is_read_from_the_users_folder_without_its_identifiers(monkeypatch, tmp_path):
    monkeypatch.setenv("RSUTILS_DATA", str(tmp_path))
    fake(540, 40).to_csv(tmp_path / "cylinder_bands.csv.gz", index=False)
    table = rs.load_dataset("cylinder_bands")
    assert (table.attributes[0], table.decision, len(table.categorical)) == ("c4", "c39", 16)
    fake(10, 42).to_csv(tmp_path / "qsar_biodeg.csv", index=False)
    with pytest.raises(ValueError, match="has 10 rows .* 1,055 rows"):
        rs.load_dataset("qsar_biodeg")


def test_a_download_is_checked_by_name(monkeypatch):
    found = Bunch(data=fake(1055, 41), target=fake(1055, 1)["c0"].rename("Class"))
    serve(monkeypatch, lambda: Bunch(**found, details={"name": "qsar-biodeg"}))
    assert rs.load_dataset("qsar_biodeg").decision == "Class"
    with pytest.raises(ValueError, match="is 'qsar-biodeg', not 'eeg-eye-state'"):
        rs.load_dataset("eeg_eye_state")


def test_offline_the_error_says_what_to_put_where(monkeypatch):
    def offline():
        raise URLError("no network")

    serve(monkeypatch, offline)
    with pytest.raises(FileNotFoundError, match="Put qsar_biodeg.csv .* RSUTILS_DATA"):
        rs.load_dataset("qsar_biodeg")
