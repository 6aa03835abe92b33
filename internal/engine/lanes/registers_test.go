package lanes

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestSimultaneousTransfersSurviveCycles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		const count = 6
		var transfers []transfer
		memory := map[int32]int32{}
		want := map[int32]int32{}
		for i := range int32(count) {
			to, from := 800+8*i, 800+8*r.Int32N(count)
			transfers, memory[to], want[to] = append(transfers, transfer{to, from, true}), to, from
		}
		for _, step := range sequence(transfers) {
			memory[step.to] = memory[step.from]
		}
		delete(memory, spareMaskOffset)
		if fmt.Sprint(memory) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v", memory, want)
		}
	}
}
