package rules_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

func ExampleModel_Replay() {
	folder := fstest.MapFS{"blow.star": {Data: []byte(`params = {"crit": 0.25}

def trial(p):
    return {"damage": 20 if chance(p.crit) else 10}
`)}}
	m, err := rules.Load(folder, "blow.star", rules.Options{})
	if err != nil {
		log.Fatal(err)
	}
	replay, err := m.Replay(context.Background(), model.Batch{Values: model.Values{"crit": 1.0}, Seed: 1, First: 42})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(replay.Events[0].At, replay.Events[0].Roll, replay.Events[0].Text)
	fmt.Println(replay.Metrics[0].Name, replay.Metrics[0].Value)
	// Output:
	// blow.star:4 chance(1.0) True
	// damage 20
}
