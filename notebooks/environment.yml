name: swingset
channels:
  - conda-forge
dependencies:
  - python=3.14
  - pyarrow=24
  - pandas=3.0
  - numpy=2.4
  - matplotlib-base=3.11
  - ipykernel=7
  - nbconvert-core=7
  - numba=0.65 # only for the baseline in bench/
