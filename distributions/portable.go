package distributions

import "github.com/swingset/swingset/internal/portable"

// Exp is [math.Exp] with the same result on every processor.
func Exp(x float64) float64 { return portable.Exp(x) }

// Log is [math.Log] with the same result on every processor.
func Log(x float64) float64 { return portable.Log(x) }

// Pow is [math.Pow] with the same result on every processor. It is exact
// whenever a float64 can hold the answer.
func Pow(x, y float64) float64 { return portable.Pow(x, y) }
