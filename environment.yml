name: rough-set-notebooks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbformat>=5.10
  - networkx>=3.3
  - numpy>=2
  - pandas>=3
  - pillow>=10
  - scikit-learn>=1.7
  - scikit-posthocs>=0.11
  - scipy>=1.14
  - seaborn>=0.13.2
  - tqdm>=4.66
  - hypothesis
  - nbval>=0.11
  - pytest>=8
  - pip
  - pip:
      - skrebate>=0.8
      - -e .
