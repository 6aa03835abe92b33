package rules

// Limits on what is loaded and reported. Those on a running trial are in package builtins.
const (
	maxSourceBytes = 2 << 20  // of one rules file
	maxRulesBytes  = 8 << 20  // of all rules files together
	maxTotalBytes  = 64 << 20 // of rules and tables together
	maxFiles       = 500
	maxNesting     = 1000 // of expressions and statements
	maxParams      = 10_000
	maxMetrics     = 1000
	maxGroupDepth  = 20  // of groups of parameters or metrics
	maxNameBytes   = 500 // of a parameter, a metric or a label's value
	maxEvents      = 1_000_000
	maxEventBytes  = 64 << 20 // of all the events of a replay
)
