package serve

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/swingset/swingset/internal/study"
)

// BenchmarkLatency times a change from its request to its figure. Each is to a new value, and is sent as the
// last is dropped, while the server is still sharpening that. "first-ms" is the wait when the page opens.
func BenchmarkLatency(b *testing.B) {
	const python = "../../model/rules/testdata/python/"
	roster := study.Flags{Declared: map[string][]string{"builds": {python + "roster.xlsx"}, "sheet": {"Units"}}}
	for _, c := range []struct {
		name, target, along, panel string
		flags                      study.Flags
		from                       int
		format                     string // of the value, if it is more than a number
	}{
		{name: "uo-duel", target: "uo/duel", along: "a.str", from: 60, panel: "fight"},
		{name: "lotro-duel", target: "lotro/duel", along: "a.extra.might", from: 300, panel: "fight"},
		{name: "battle-matrix", target: python + "battle.py", flags: roster, along: "roster.Ogre.hp", from: 50, panel: "matchups"},
		{name: "battle-matrix-dice", target: python + "battle.py", flags: roster, along: "roster.Ogre.damage", format: "3d8+%d", from: 5, panel: "matchups"},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := serveTarget(b, c.target, c.flags)
			await := func(st state) (milliseconds float64) {
				start := time.Now()
				s.stream("play", playRequest{st, layout{Width: 500}}, func(e event) bool {
					if e.Problem != nil || e.Panel != nil && e.Panel.Problem != nil {
						b.Fatalf("%+v, %+v", e.Problem, e.Panel)
					}
					return e.Panel == nil || e.Panel.Name != c.panel
				})
				return time.Since(start).Seconds() * 1000
			}
			first := await(state{})
			var times []float64
			for b.Loop() {
				st := setting(c.along + "=" + fmt.Sprintf(cmp.Or(c.format, "%d"), c.from+len(times)))
				st.Along = c.along
				times = append(times, await(st))
			}
			slices.Sort(times)
			b.ReportMetric(first, "first-ms")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
		})
	}
}
