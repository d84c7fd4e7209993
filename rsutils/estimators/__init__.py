"""Thin scikit-learn wrappers. Import them from `rsutils`, which loads them on first use."""
