package study_test

// The analyses declare keys of their own, which the tests of study files use.
import _ "github.com/swingset/swingset/internal/analysis/all"
