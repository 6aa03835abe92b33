# The programs that .ci/run needs besides Go and the notebooks' Python.
channels:
  - conda-forge
dependencies:
  - python=3.12 # the version whose meaning Python rules have
  - openpyxl=3.1 # with which bench's CPython reads workbooks
  - golangci-lint=2.12
  - temporalio-cli=1.7
  - ruff=0.16
  - mypy=1.20
  - biome=2.4.10
