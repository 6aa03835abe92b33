package rules

// Limits on what is loaded. Those on a running trial are in packages builtins and interp.
const (
	maxSourceBytes = 2 << 20  // of one rules file
	maxRulesBytes  = 8 << 20  // of all rules files together
	maxTotalBytes  = 64 << 20 // of rules and tables together
	maxFiles       = 500
	maxParams      = 10_000
)
