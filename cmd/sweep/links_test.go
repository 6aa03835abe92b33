package main

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
)

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for page, source := range pages {
		prose := inlineCode.ReplaceAllString(fencedBlock.ReplaceAllString(source, ""), "")
		for _, link := range localLink.FindAllStringSubmatch(prose, -1) {
			target := page
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := os.Stat(filepath.Join(repository, target)); err != nil {
				t.Errorf("%s links to %s, which is missing", page, target)
			} else if text, isPage := pages[target]; isPage && link[2] != "" && !hasAnchor(text, link[2]) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, link[2], target)
			}
		}
	}
}

func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(page, -1), func(match []string) bool {
		return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor
	})
}

func TestManualNamesEveryCommandAndFlag(t *testing.T) {
	text := strings.Join(slices.Collect(maps.Values(manual(t))), "\n")
	for _, cmd := range commands() {
		if !strings.Contains(text, "sweep "+cmd.Name()) {
			t.Errorf("no page names sweep %s", cmd.Name())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !regexp.MustCompile(`--`+f.Name+`[^\w-]`).MatchString(text) {
				t.Errorf("no page names --%s of sweep %s", f.Name, cmd.Name())
			}
		})
	}
}
