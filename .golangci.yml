version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint # a wrapped error must keep its exit code
    - gochecknoinits # work in init slows every command's start
    - gocheckcompilerdirectives
    - makezero
    - nolintlint
    - wastedassign
  settings:
    errcheck:
      exclude-functions: [(*os.Root).Remove] # like os.Remove below
    errorlint:
      errorf: false # %v may hide a library's error on purpose
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # The defaults, less the quick fixes and the rule against capitals in error
      # messages, which may start with a file's or a product's name.
      checks: [all, -QF*, -ST1000, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022]
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
