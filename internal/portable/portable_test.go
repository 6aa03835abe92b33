package portable

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// near allows for the error of package math, in units of the last place.
func near(got, want, units float64) bool {
	return got == want || math.IsNaN(got) && math.IsNaN(want) || math.Abs(got-want) <= units*0x1p-52*math.Abs(want)
}

func TestAgainstPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		x, y := random.Float64()*1400-700, random.Float64()*8-4
		positive := math.Exp(x / 10)
		if !near(Exp(x), math.Exp(x), 2) || !near(Log(positive), math.Log(positive), 2) || !near(Pow(positive, y), math.Pow(positive, y), 64) {
			t.Fatalf("at %v and %v: Exp %v, Log %v, Pow %v", x, y, Exp(x), Log(positive), Pow(positive, y))
		}
	}
}

func TestSpecialCases(t *testing.T) {
	special := []float64{0, 1, -1, 2, -2, 0.5, -3, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range special {
		if !near(Exp(x), math.Exp(x), 1) || !near(Log(x), math.Log(x), 1) {
			t.Errorf("Exp(%v) = %v, Log = %v", x, Exp(x), Log(x))
		}
		for _, y := range special {
			if !near(Pow(x, y), math.Pow(x, y), 2) {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, Pow(x, y), math.Pow(x, y))
			}
		}
	}
}

// Rules take the floor of powers and logarithms, so one that is whole must be exact.
func TestWholeResultsAreExact(t *testing.T) {
	for base := int64(2); base <= 200; base++ {
		for n, power := 1.0, big.NewInt(base); power.BitLen() <= 53; n++ {
			want := float64(power.Int64())
			if got := Pow(float64(base), n); got != want {
				t.Errorf("Pow(%d, %v) = %v, want %v", base, n, got, want)
			}
			if got := LogBase(want, float64(base)); got != n {
				t.Errorf("LogBase(%v, %d) = %v, want %v", want, base, got, n)
			}
			power.Mul(power, big.NewInt(base))
		}
	}
}

func TestTrigonometry(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	inputs := []float64{0, 1, -1, 1e-300, 700, -800, math.Inf(1), math.Inf(-1), math.NaN()}
	for range 3000 {
		inputs = append(inputs, 2*random.Float64()-1, 60*random.Float64()-30)
	}
	for name, pair := range map[string][2]func(float64) float64{
		"Sin": {Sin, math.Sin}, "Cos": {Cos, math.Cos}, "Tan": {Tan, math.Tan},
		"Asin": {Asin, math.Asin}, "Acos": {Acos, math.Acos}, "Atan": {Atan, math.Atan},
		"Sinh": {Sinh, math.Sinh}, "Cosh": {Cosh, math.Cosh}, "Tanh": {Tanh, math.Tanh},
		"Atan2": {func(y float64) float64 { return Atan2(y, -2) }, func(y float64) float64 { return math.Atan2(y, -2) }},
		"Hypot": {func(x float64) float64 { return Hypot(x*1e200, 3) }, func(x float64) float64 { return math.Hypot(x*1e200, 3) }},
	} {
		for _, x := range inputs {
			// Package math loses digits in Asin and Acos near 1.
			if got, want := pair[0](x), pair[1](x); !near(got, want, 4) && !(name[0] == 'A' && near(got, want, 1e4)) {
				t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
			}
		}
	}
	if Hypot(3, 4) != 5 || Acos(-1) != math.Pi || Sin(math.Pi) != 1.2246467991473532e-16 {
		t.Errorf("got %v, %v and %v, want 5, π and the part of π that a float64 lacks", Hypot(3, 4), Acos(-1), Sin(math.Pi))
	}
}
