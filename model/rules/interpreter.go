package rules

import (
	"context"

	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/model"
)

// An interpreter is the player that needs no compiler.
type interpreter struct {
	*interp.Player
	model *Model
	edits model.Values // that the player has, if the model is a template
}

func (m *Model) newInterpreter() *interpreter {
	return &interpreter{Player: m.program.NewPlayer(), model: m}
}

func (in *interpreter) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	out.Reset(batch.Count)
	p, err := in.model.parameters(batch.Values)
	if err != nil {
		return err
	}
	for position := range batch.Count {
		if err := in.PlayOne(ctx, batch, p, position, out); err != nil {
			return err
		}
	}
	return nil
}
