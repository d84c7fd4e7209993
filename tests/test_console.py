import os
import subprocess
import sys

import pytest

PROGRAM = """
import pandas as pd, rsutils as rs
frame = pd.DataFrame({"fever": [36.0, 36.5, 39.0, 40.0], "flu": ["no", "no", "yes", "yes"]})
print(rs.decision_rules(rs.DecisionTable(frame, "flu").discretize(2)))
print("\\xe9 \\u2227 \\u0142")
"""


@pytest.mark.parametrize(
    ("encoding", "sign", "last"), [("cp1252", ">=", r"é and \u0142"), ("utf-8", "≥", "é ∧ ł")]
)
def test_rules_print_on_any_console(encoding, sign, last):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    text = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], env=environment, encoding=encoding
    )
    assert f"fever {sign} " in text
    assert text.splitlines()[-1] == last
