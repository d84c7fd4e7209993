"""Where the data and the notebooks are: in the checkout, or inside an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

IS_CHECKOUT = not (PACKAGE / "_bundled").is_dir()
ROOT = PACKAGE.parent if IS_CHECKOUT else PACKAGE / "_bundled"
