# The programs that .ci/run needs besides Go and the notebooks' Python.
channels:
  - conda-forge
dependencies:
  - golangci-lint=2.12
  - temporalio-cli=1.7
  - ruff=0.16
  - mypy=1.20
  - biome=2.4.10
