// Package shorten cuts names to the room that they have, in a terminal or in a figure.
//
// A lone name loses its middle, since long names often differ only at one end. Names that
// stand together must also stay distinct: where that cut would make some of them equal,
// they lose what they have in common instead. Any that still look alike get their place in the list: "#3".
package shorten

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/rivo/uniseg"
)

const ellipsis = "…"

// Name returns as much of both ends of a name as fits.
func Name(name string, fits func(string) bool) string {
	if fits(name) {
		return name
	}
	letters := split(name)
	keeping := func(n int) string {
		return join(letters[:n-n/2]) + ellipsis + join(letters[len(letters)-n/2:])
	}
	return keeping(most(len(letters)-1, func(n int) bool { return fits(keeping(n)) }))
}

// Names shortens each name, keeping different ones different if there is room for that.
func Names(names []string, fits func(string) bool) []string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = Name(name, fits)
	}
	for _, places := range clashes(names, short) {
		group := make([]string, len(places))
		for i, place := range places {
			group[i] = names[place]
		}
		for i, name := range aroundDifference(group, fits) {
			short[places[i]] = name
		}
	}
	for _, places := range clashes(names, short) {
		for _, place := range places {
			number := fmt.Sprint(" #", slices.Index(names, names[place])+1)
			if fits(ellipsis + number) {
				short[place] = Name(short[place], func(s string) bool { return fits(s + number) }) + number
			}
		}
	}
	return short
}

// clashes returns the places of each set of names that differ, but whose short forms do not.
func clashes(names, short []string) [][]int {
	alike := map[string][]int{}
	for i, name := range short {
		alike[name] = append(alike[name], i)
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(alike)), func(places []int) bool {
		return !slices.ContainsFunc(places, func(place int) bool { return names[place] != names[places[0]] })
	})
}

// aroundDifference keeps the part in which the names differ, and as much on each side of it as fits.
func aroundDifference(names []string, fits func(string) bool) []string {
	all := make([][]string, len(names))
	for i, name := range names {
		all[i] = split(name)
	}
	head, tail := sharedEnds(all)
	keeping := func(context int) []string {
		kept := make([]string, len(all))
		for i, letters := range all {
			from, to := max(0, head-context), min(len(letters), len(letters)-tail+context)
			kept[i] = mark(from > 0) + join(letters[from:to]) + mark(to < len(letters))
		}
		return kept
	}
	allFit := func(context int) bool {
		return !slices.ContainsFunc(keeping(context), func(name string) bool { return !fits(name) })
	}
	kept := keeping(most(max(head, tail), allFit))
	for i, name := range kept {
		kept[i] = Name(name, fits)
	}
	return kept
}

// sharedEnds counts the letters that all names have in common at their start, and then at their end.
func sharedEnds(names [][]string) (head, tail int) {
	shortest := slices.MinFunc(names, func(a, b []string) int { return len(a) - len(b) })
	for head < len(shortest) && !slices.ContainsFunc(names, func(n []string) bool { return n[head] != shortest[head] }) {
		head++
	}
	differsAtEnd := func(n []string) bool { return n[len(n)-1-tail] != shortest[len(shortest)-1-tail] }
	for head+tail < len(shortest) && !slices.ContainsFunc(names, differsAtEnd) {
		tail++
	}
	return head, tail
}

// most returns the largest n up to limit for which ok holds, or 0. Once ok fails, it fails for every larger n.
func most(limit int, ok func(n int) bool) int {
	return sort.Search(limit, func(n int) bool { return !ok(n + 1) })
}

func mark(cut bool) string {
	if cut {
		return ellipsis
	}
	return ""
}

// split returns the letters of a text as people see them, so that no accent or emoji is cut in two.
func split(text string) []string {
	var letters []string
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		letters = append(letters, graphemes.Str())
	}
	return letters
}

func join(letters []string) string { return strings.Join(letters, "") }
