import numpy as np
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

import rsutils as rs
from rsutils.study import CrossValidation


def test_a_classifier_without_probabilities_scores_as_in_scikit_learn():
    wine = rs.load_dataset("wine")
    cv, subset = CrossValidation(wine, {"SVM": SVC()}), wine.attributes[:4]
    splits = [(np.delete(np.arange(len(wine)), test), test) for test in cv.tests]
    model = make_pipeline(MinMaxScaler(), SVC())
    predicted = cross_val_predict(model, wine.X[subset], wine.y, cv=splits)
    assert cv.accuracy({"four": subset})["accuracy"].item() == np.mean(predicted == wine.y)
