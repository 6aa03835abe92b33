// Package distributions holds the randomness and statistics of a simulation:
// reproducible streams, samplers, mergeable summaries and confidence intervals.
// Every result is the same, digit for digit, on every processor.
package distributions
