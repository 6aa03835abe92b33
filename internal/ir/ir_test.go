package ir

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/distributions"
)

// fight counts the blows that it takes to deal "hp" damage, with a chance "crit" to double each.
// It also has a dead roll, and arithmetic on its uniforms inside the loop.
func fight() *Program {
	b := NewBuilder()
	b.At(Place{"fight.star", 1})
	hp, crit := b.Uniform("hp"), b.Uniform("crit")
	b.Roll(Normal, Root, b.Stream(9))
	active := b.Loop(Root)
	left, blows := b.Carry(b.Constant(0)), b.Carry(b.Constant(0))
	b.Tick(active)
	b.At(Place{"fight.star", 2})
	damage := b.Roll(Range, active, b.Stream(1), b.Constant(20), b.Constant(21))
	doubled := b.Roll(Chance, active, b.Stream(2), b.Binary(Div, crit, b.Constant(100)))
	b.If(doubled)
	damage = b.Merge(doubled, b.Binary(Mul, damage, b.Constant(2)), damage)
	b.EndIf()
	dealt := b.Merge(active, b.Binary(Add, left, damage), left)
	b.Next(left, dealt)
	b.Next(blows, b.Merge(active, b.Binary(Add, blows, b.Constant(1)), blows))
	b.Tick(active)
	b.EndLoop(b.And(active, b.Binary(Less, dealt, hp)))
	return b.Finish(Output{Name: "blows", Value: b.Last(blows)})
}

// playFight is the same in plain Go.
func playFight(trial int64, hp int, crit float64) (blows float64) {
	root := distributions.NewStream(7, trial)
	damages, crits := root.Branch(1), root.Branch(2)
	for ; hp > 0; blows++ {
		damage := damages.Int(20, 40)
		if crits.Chance(crit / 100) {
			damage *= 2
		}
		hp -= damage
	}
	return blows
}

var everyPass = slices.Concat(Simplify, []Pass{ExpandRolls, CloseBranches})

func output(t *testing.T, p *Program, trial int64, uniforms ...float64) float64 {
	t.Helper()
	e := NewEvaluator(p, nil)
	if !e.Enter(uniforms) {
		t.Fatal("the prologue trapped")
	}
	if ending, at := e.Play(7, trial, 1000); ending != Finished {
		t.Fatalf("ended as %d at v%d of\n%s", ending, at, p)
	}
	return e.Get(p.Outputs[0].Value)
}

func TestEveryPassKeepsTheMeaningAndItsInput(t *testing.T) {
	p := fight()
	for _, pass := range everyPass {
		before := p.String()
		next := Run(p, pass)
		if p.String() != before {
			t.Errorf("%s changed its input", pass.Name)
		}
		p = next
		for trial := range int64(50) {
			hp, crit := 100+7*int(trial), float64(2*trial)
			if got, want := output(t, p, trial, float64(hp), crit), playFight(trial, hp, crit); got != want {
				t.Fatalf("after %s, trial %d takes %v blows, not %v", pass.Name, trial, got, want)
			}
		}
	}
}

func TestTheListingShowsThePrologueTheRollsAndTheResults(t *testing.T) {
	const want = `prologue:
  # fight.star:1
  v2 = uniform hp
  v3 = uniform crit
  # fight.star:2
  v4 = div v3, 100
trial:
  # fight.star:1
  loop
    v6 = carry start, v21
    v7 = carry 0, v17
    v8 = carry 0, v19
    tick 2 when v6
    # fight.star:2
    v10 = range [stream 1] 20, 21 when v6
    v11 = chance [stream 2] v4 when v6
    if v11
      v13 = mul v10, 2
      v14 = merge v11, v13, v10
    end_if
    v16 = add v7, v14
    v17 = merge v6, v16, v7
    v18 = add v8, 1
    v19 = merge v6, v18, v8
    v20 = less v17, v2
    v21 = and v6, v20
  end_loop
  v23 = last v8
  report "blows", v23
`
	p := Run(fight(), Simplify...)
	if got := p.String(); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := Run(p, CloseBranches).String(); !strings.Contains(got, "end_if\n    v16 = result v14, v10\n    v17 = add v7, v16\n") {
		t.Errorf("the branch has no result in\n%s", got)
	}
}

func TestExpandedRollsDrawWhatTheSamplersDraw(t *testing.T) {
	type sampler = func(s *distributions.Stream, x int) float64
	weights := make([]float64, 2*maxComparedWeights)
	for i := range weights {
		weights[i] = float64(i % 5)
	}
	pick := func(n int) func(*Builder, Stream, Value) Value {
		return func(b *Builder, s Stream, _ Value) Value {
			total, totals := 0.0, []Value{}
			for _, w := range weights[:n] {
				total += w
				totals = append(totals, b.Constant(total))
			}
			return b.Pick(Root, s, totals)
		}
	}
	dice := func(most float64) func(*Builder, Stream, Value) Value {
		return func(b *Builder, s Stream, x Value) Value { return b.Dice(Root, s, x, b.Constant(6), most) }
	}
	binomial := func(p float64) func(*Builder, Stream, Value) Value {
		return func(b *Builder, s Stream, x Value) Value { return b.Roll(Binomial, Root, s, x, b.Constant(p)) }
	}
	// Each takes a rolled x from 0 to 9.
	for name, roll := range map[string]struct {
		emit   func(b *Builder, s Stream, x Value) Value
		sample sampler
	}{
		"few dice":      {dice(9), func(s *distributions.Stream, x int) float64 { return float64(s.Dice(x, 6)) }},
		"many dice":     {dice(1000), func(s *distributions.Stream, x int) float64 { return float64(s.Dice(x, 6)) }},
		"short pick":    {pick(7), func(s *distributions.Stream, _ int) float64 { return float64(s.Weighted(weights[:7])) }},
		"long pick":     {pick(len(weights)), func(s *distributions.Stream, _ int) float64 { return float64(s.Weighted(weights)) }},
		"rare binomial": {binomial(0.02), func(s *distributions.Stream, x int) float64 { return float64(s.Binomial(x, 0.02)) }},
		"high binomial": {binomial(0.9), func(s *distributions.Stream, x int) float64 { return float64(s.Binomial(x, 0.9)) }},
		"normal": {
			func(b *Builder, s Stream, _ Value) Value { return b.Roll(Normal, Root, s) },
			func(s *distributions.Stream, _ int) float64 { return s.Normal(0, 1) },
		},
		"range": {
			func(b *Builder, s Stream, x Value) Value { return b.Roll(Range, Root, s, x, b.Constant(5)) },
			func(s *distributions.Stream, x int) float64 { return float64(s.Int(x, x+4)) },
		},
		"wide range": {
			func(b *Builder, s Stream, x Value) Value { return b.Roll(WideRange, Root, s, x, b.Constant(3<<44)) },
			func(s *distributions.Stream, x int) float64 { return float64(s.Int(x, x+3<<44-1)) },
		},
	} {
		b := NewBuilder()
		x := b.Roll(Range, Root, b.Stream(1), b.Constant(0), b.Constant(10))
		plain := b.Finish(Output{Name: "roll", Value: roll.emit(b, b.Stream(2), x)})
		expanded := Run(plain, everyPass...)
		if expanded.contains(func(n *Node) bool { return n.Op.IsRoll() && n.Op != Unit && n.Op != Range && n.Op != Expand }) {
			t.Errorf("%s is not expanded", name)
		}
		for trial := range int64(300) {
			root := distributions.NewStream(7, trial)
			first, second := root.Branch(1), root.Branch(2)
			want := roll.sample(&second, first.Int(0, 9))
			if before, after := output(t, plain, trial), output(t, expanded, trial); before != want || after != want {
				t.Fatalf("%s, trial %d: %v as it is and %v expanded, not %v", name, trial, before, after, want)
			}
		}
	}
}

func TestAnUnreadRollStaysIfItsStreamIsRead(t *testing.T) {
	b := NewBuilder()
	b.Roll(Unit, Root, b.Stream(1))
	b.Roll(Unit, Root, b.Stream(2))
	p := Run(b.Finish(Output{Name: "x", Value: b.Roll(Unit, Root, b.Stream(1))}), DropDead)
	if got := strings.Count(p.String(), "unit"); got != 2 {
		t.Errorf("%d rolls are left in\n%s", got, p)
	}
}

func TestAZeroKeepsItsFixOnlyWhereItsSignShows(t *testing.T) {
	for op, want := range map[Op]bool{Pow: true, Mod: false} {
		b := NewBuilder()
		fixed := b.Unary(PositiveZero, b.Roll(Unit, Root, b.Stream(1)))
		p := Run(b.Finish(Output{Name: "x", Value: b.Guarded(op, Root, fixed, b.Constant(-1))}), DropZeroFixes)
		if got := strings.Contains(p.String(), "positive_zero"); got != want {
			t.Errorf("before %s, kept is %v", op, got)
		}
	}
}

func TestChecksOfUniformsTrapOnlyTheTrialsThatMeetThem(t *testing.T) {
	b := NewBuilder()
	x := b.Uniform("x")
	b.Check(Root, x, 0, 10)
	b.Check(b.Roll(Chance, Root, b.Stream(1), b.Constant(0.5)), x, 0, 5)
	e := NewEvaluator(Run(b.Finish(), everyPass...), nil)
	if e.Enter([]float64{11}) || e.Enter([]float64{math.NaN()}) {
		t.Error("the prologue passes what every trial would trap")
	}
	for trial := range int64(20) {
		s := distributions.NewStream(7, trial).Branch(1)
		meets := s.Chance(0.5)
		for x, want := range map[float64]bool{5: false, 6: meets} {
			e.Enter([]float64{x})
			if ending, _ := e.Play(7, trial, 0); (ending == Trapped) != want {
				t.Errorf("with x = %v, trial %d ends as %d", x, trial, ending)
			}
		}
	}
}

func TestABranchThatASelectOutlivesIsNeverSkipped(t *testing.T) {
	b := NewBuilder()
	never := b.Roll(Chance, Root, b.Stream(1), b.Constant(0))
	always := b.Not(never)
	b.If(never)
	x := b.Merge(never, b.Constant(1), b.Select(always, b.Constant(2), b.Constant(3)))
	b.EndIf()
	if got := output(t, Run(b.Finish(Output{Name: "x", Value: x}), CloseBranches), 0); got != 2 {
		t.Errorf("got %v", got)
	}
}

func TestTheStepLimitEndsALoop(t *testing.T) {
	e := NewEvaluator(Run(fight(), everyPass...), nil)
	e.Enter([]float64{500, 0})
	steps := 2 * int(playFight(0, 500, 0))
	for limit, want := range map[int]Ending{steps: Finished, steps - 1: Unfinished, 1: Unfinished} {
		if got, _ := e.Play(7, 0, limit); got != want {
			t.Errorf("%d steps under a limit of %d end as %d", steps, limit, got)
		}
	}
}

func TestTheVerifierNamesEachFault(t *testing.T) {
	find := func(p *Program, op Op) Value {
		return Value(slices.IndexFunc(p.Nodes, func(n Node) bool { return n.Op == op }))
	}
	at := func(p *Program, op Op) *Node { return &p.Nodes[find(p, op)] }
	for want, spoil := range map[string]func(p *Program){
		"is not defined":            func(p *Program) { at(p, Mul).A = find(p, Less) },
		"has the wrong type":        func(p *Program) { at(p, Mul).A = find(p, Chance) },
		"is read outside":           func(p *Program) { at(p, Less).A = find(p, Mul) },
		"lacks one":                 func(p *Program) { at(p, Range).Guard = None },
		"an operand too many":       func(p *Program) { at(p, Mul).C = find(p, Range) },
		"refers to entry":           func(p *Program) { at(p, Range).Aux = 9 },
		"cannot be in the prologue": func(p *Program) { p.Body = find(p, Range) },
		"no loop is open":           func(p *Program) { at(p, EndIf).Op = EndLoop },
		"must follow its loop":      func(p *Program) { *at(p, Mul) = *at(p, Carry) },
		"output blows":              func(p *Program) { p.Outputs[0].Value = find(p, Range) },
		"not a value of its type":   func(p *Program) { at(p, Result).A = find(p, Range) },
	} {
		p := Run(fight(), slices.Concat(Simplify, []Pass{CloseBranches})...)
		spoil(p)
		if err := Verify(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryOperationHasARow(t *testing.T) {
	names := map[string]bool{"": true}
	for op := range opCount {
		if names[op.String()] {
			t.Errorf("operation %d has no name of its own", op)
		}
		names[op.String()] = true
	}
}

func TestStateBeforeUndoesADraw(t *testing.T) {
	for _, state := range []uint64{0, 1, math.MaxUint64, 0x123456789abcdef} {
		var s distributions.Stream
		s.Seed(state)
		if got := stateBefore(s.Uint64()); got != state {
			t.Errorf("got %#x, want %#x", got, state)
		}
	}
}
