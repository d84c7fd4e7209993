"""Scores of pooled out-of-fold predictions.

Each takes the true classes, numbered from 0, and a probability for each object and class.
Precision, recall, AUC and the ROC curve treat each class against the rest and weigh the classes
equally. The predicted class is the most probable one, and the first of those that tie.
"""

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

FALSE_POSITIVE_RATES = np.linspace(0, 1, 51)


def accuracy(truth: NDArray, probabilities: NDArray) -> float:
    """Return the share of objects whose class is predicted.

    Examples
    --------
    >>> accuracy(np.array([0, 1]), np.array([[0.5, 0.5], [0.5, 0.5]]))
    0.5
    """
    return float(np.mean(probabilities.argmax(axis=1) == truth))


def report(truth: NDArray, probabilities: NDArray) -> dict[str, float | NDArray]:
    """Return accuracy, AUC, precision, recall, their geometric mean, and the ROC curve.

    A class that is never predicted has precision 0. "ROC" holds the true positive rates at
    `FALSE_POSITIVE_RATES`.

    Examples
    --------
    >>> scores = report(np.array([0, 0, 1]), np.array([[0.9, 0.1], [0.4, 0.6], [0.2, 0.8]]))
    >>> scores["AUC"], scores["precision"], scores["G-mean"]
    (1.0, 0.75, 0.75)
    """
    precision, recall, _, _ = metrics.precision_recall_fscore_support(
        truth, probabilities.argmax(axis=1), average="macro", zero_division=0
    )
    curves = [metrics.roc_curve(truth == k, probabilities[:, k])[:2] for k in np.unique(truth)]
    return {
        "accuracy": accuracy(truth, probabilities),
        "AUC": float(np.mean([metrics.auc(*curve) for curve in curves])),
        "precision": float(precision),
        "recall": float(recall),
        "G-mean": float(np.sqrt(precision * recall)),
        "ROC": np.mean([np.interp(FALSE_POSITIVE_RATES, *curve) for curve in curves], axis=0),
    }
