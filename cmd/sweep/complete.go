package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	// This fails only for a flag that is missing or already has completions.
	_ = cmd.RegisterFlagCompletionFunc(name, complete)
}

// completeTarget offers what is built in, and the rules files, studies and folders at hand.
func completeTarget(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	directive := cobra.ShellCompDirectiveNoFileComp
	if len(args) > 0 {
		return nil, directive
	}
	var offers []string
	all, _ := builtIns()
	for _, b := range all {
		if strings.HasPrefix(b.name, typed) {
			offers = append(offers, cobra.CompletionWithDesc(b.name, b.about))
		}
	}
	dir, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(dir))
	for _, entry := range entries {
		switch name := dir + entry.Name(); {
		case !strings.HasPrefix(name, typed) || strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			offers, directive = append(offers, name+"/"), directive|cobra.ShellCompDirectiveNoSpace
		case study.IsTargetFile(name):
			offers = append(offers, name)
		}
	}
	return offers, directive
}

// completeSetting offers the TARGET's parameters, and after the = their choices.
func completeSetting(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var offers []string
	name, _, named := strings.Cut(typed, "=")
	for _, p := range targetParams(args) {
		switch {
		case !named && strings.HasPrefix(p.Name, typed):
			offers = append(offers, cobra.CompletionWithDesc(p.Name+"=", p.Doc))
		case named && p.Name == name:
			choices := p.Choices
			if _, isBool := p.Default.(bool); isBool {
				choices = []any{true, false}
			}
			for _, choice := range choices {
				if offer := name + "=" + digits.Value(choice); strings.HasPrefix(offer, typed) {
					offers = append(offers, offer)
				}
			}
		}
	}
	if named {
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

// targetParams returns nothing for a TARGET that is missing or cannot be read.
func targetParams(args []string) []model.Param {
	if len(args) == 0 {
		return nil
	}
	s, err := study.Open(args[0])
	if err != nil {
		return nil
	}
	m, err := s.Load(rules.Options{Engine: "interpreter"})
	if err != nil {
		return nil
	}
	return m.Params()
}
