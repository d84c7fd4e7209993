"""The theory that the papers share: granules, measures over their counts, and searches."""
