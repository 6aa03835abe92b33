package page

import (
	"os"
	"testing"

	"github.com/swingset/swingset/montecarlo"
)

// BenchmarkTenThousandCells draws grids of that size in several shapes, and fails on a page of 10 MB.
func BenchmarkTenThousandCells(b *testing.B) {
	for name, vary := range map[string][]montecarlo.Axis{
		"line":   {axis("str", 1, 10_000)},
		"square": {axis("str", 1, 100), axis("foe", 1, 100)},
		"cube":   {axis("str", 1, 40), axis("foe", 1, 12), axis("luck", 1, 7), weapons},
	} {
		b.Run(name, func(b *testing.B) {
			s, path := sweep(b, vary...), ""
			for b.Loop() {
				var err error
				if path, err = compose(b, s, Options{}).save(b.Context(), b.TempDir()); err != nil {
					b.Fatal(err)
				}
			}
			info, err := os.Stat(path)
			if err != nil || info.Size() >= 10e6 {
				b.Fatal("the page is missing or too large:", err)
			}
			b.ReportMetric(float64(info.Size())/1e6, "MB")
		})
	}
}
