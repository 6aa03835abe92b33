// Package exact works out a trial's odds from its program, with no sampling.
//
// A trial is a Markov chain. A state is a roll that is about to be made, with the values that later code can
// still read, so trials that agree on those are one state. The machine (machine.go) follows each outcome of a
// roll up to the next, the explorer (explore.go) chooses which states to follow, and the chain (chain.go,
// eliminate.go, flow.go) says how much probability passes through each, loops included.
//
// The rest of the package keeps the states few. It first turns the program into a plan, a graph with no order
// but that of its effects (translate.go), and then:
//
//   - pools.go and ranks.go draw dice and hands in sorted order, where no other order is read.
//   - counters.go takes variables that are only added to out of the state. Their moments and values are
//     worked out afterwards, from what each edge adds (tallies.go, levels.go).
//   - parts.go solves pieces that are independent of the rest, such as one blow, and makes each one roll.
//   - layout.go puts each roll off until it is needed, and reports each metric as soon as it is known. logs.go does so for a growing list.
//   - cards.go deals a shuffled list only as far as it is looked at, and uniforms.go only narrows a uniform roll down.
//   - lumps.go and thresholds.go join the cards and the faces that nothing tells apart.
//   - tries.go solves for the metrics one by one, if they are too much together.
//
// Where the states never end, the least likely are left unexplored. The bounds of a mean allow for those
// (ranges.go) and for rounding (bounds.go). All work is counted against a budget, past which a cell is refused.
package exact
