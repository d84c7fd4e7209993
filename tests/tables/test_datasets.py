import hashlib
import io
import json
import re
from urllib.error import URLError

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import _openml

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


class Response(io.BytesIO):
    def info(self):
        return {}


@pytest.fixture
def network(monkeypatch, tmp_path):
    """Replace the one call by which scikit-learn reaches OpenML."""
    monkeypatch.delenv("RSUTILS_DATA", raising=False)
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
    return lambda urlopen: monkeypatch.setattr(_openml, "urlopen", urlopen)


def openml(name, frame, nominal, ignored=()):
    """Answer as OpenML does for a table whose last column is the class."""
    text, features = frame.astype(str).mask(frame.isna(), "?"), []
    lines = [f"@relation {name}"]
    for index, column in enumerate(frame):
        values = "{" + ",".join(sorted(set(text[column]) - {"?"})) + "}"
        lines.append(f"@attribute {column} {values if column in nominal else 'numeric'}")
        features.append(
            {
                "index": str(index),
                "name": column,
                "data_type": "nominal" if column in nominal else "numeric",
                "is_target": json.dumps(column == frame.columns[-1]),
                "is_ignore": json.dumps(column in ignored),
                "is_row_identifier": "false",
                "number_of_missing_values": str(frame[column].isna().sum()),
            }
        )
    arff = "\n".join([*lines, "@data", *map(",".join, text.to_numpy())]).encode()
    description = {
        "name": name,
        "status": "active",
        "format": "ARFF",
        "description": "",
        "file_id": "1",
        "url": "https://openml.invalid/data/v1/download/1/set.arff",
        "md5_checksum": hashlib.md5(arff).hexdigest(),
    }
    answers = {
        "data_set_description": description,
        "data_features": {"feature": features},
        "data_qualities": {"quality": [{"name": "NumberOfInstances", "value": len(frame)}]},
    }
    return lambda request, **_: Response(
        arff if "download" in request.full_url else json.dumps(answers).encode()
    )


def test_a_set_is_read_from_the_users_folder_without_its_identifiers(monkeypatch, tmp_path):
    monkeypatch.setenv("RSUTILS_DATA", str(tmp_path))
    fake(540, 40).to_csv(tmp_path / "cylinder_bands.csv.gz", index=False)
    table = rs.load_dataset("cylinder_bands")
    assert (table.attributes[0], table.decision, len(table.categorical)) == ("c4", "c39", 16)
    fake(10, 42).to_csv(tmp_path / "qsar_biodeg.csv", index=False)
    with pytest.raises(ValueError, match="has 10 rows .* 1,055 rows"):
        rs.load_dataset("qsar_biodeg")


@pytest.mark.parametrize(
    ("name", "there", "rows", "attributes"),
    [
        ("coimbra", "breast-cancer-coimbra", 116, 9),
        ("eeg_eye_state", "eeg-eye-state", 14980, 14),
        ("qsar_biodeg", "qsar-biodeg", 1055, 41),
    ],
)
def test_a_download_whose_classes_are_numbers(network, name, there, rows, attributes):
    frame = (fake(rows, attributes) / 8).assign(Class=np.arange(rows) % 2 + 1)
    network(openml(there, frame, nominal=["Class"]))
    table = rs.load_dataset(name)
    assert (table.decision, list(table.classes)) == ("Class", [1, 2])
    assert np.array_equal(table.values, frame.iloc[:, :-1])


def test_a_download_gives_the_table_that_a_file_gives(network, monkeypatch, tmp_path):
    frame = fake(540, 40).assign(c5=["key", "type"] * 270, c39=["band", "noband"] * 270)
    frame["c22"] = [0.2, 0.367, None] * 180
    nominal = [*frame.columns[:20], "c22", "c32", "c38", "c39"]  # three measurements among them
    network(openml("cylinder-bands", frame, nominal, ignored=["c0", "c1"]))
    downloaded = rs.load_dataset("cylinder_bands")
    assert list(downloaded.categorical) == list(frame.columns[4:20])
    monkeypatch.setenv("RSUTILS_DATA", str(tmp_path))
    frame.to_csv(tmp_path / "cylinder_bands.csv", index=False)
    pd.testing.assert_frame_equal(downloaded.X, rs.load_dataset("cylinder_bands").X)


def test_a_download_is_checked_by_name(network):
    network(openml("another", fake(116, 10), nominal=["c9"]))
    with pytest.raises(ValueError, match="is 'another', not 'breast-cancer-coimbra'"):
        rs.load_dataset("coimbra")


def test_offline_the_error_says_what_to_put_where(network):
    def offline(request, **_):
        raise URLError("no network")

    network(offline)
    with pytest.warns(UserWarning, match="Retrying"), pytest.raises(FileNotFoundError) as error:
        rs.load_dataset("qsar_biodeg")
    error.match("Put qsar_biodeg.csv .* RSUTILS_DATA")
