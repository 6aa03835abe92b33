package rules

import (
	"context"
	"errors"
	"maps"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/model"
)

// A sheetPlayer plays rules that read sheets. It hands each batch to a player of the copy that has its edits.
type sheetPlayer struct {
	model *Model

	given  model.Values // in the latest batch
	values model.Values // as the copy takes them
	copy   *Model
	player model.Player // of the copy
}

func (p *sheetPlayer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	given := batch.Values
	for stale := p.copy == nil || !maps.Equal(p.given, given); ; stale = true {
		if stale {
			if err := p.enter(given); err != nil {
				out.Reset(batch.Count)
				return &model.TrialError{Trial: batch.First, Err: err}
			}
		}
		batch.Values = p.values
		err := p.player.Play(ctx, batch, out)
		if !errors.Is(err, errCellRead) && !p.copy.open.wereRead() {
			return err
		}
	}
}

func (p *sheetPlayer) enter(given model.Values) error {
	next, values, err := p.model.copyFor(given)
	if err != nil {
		return err
	}
	if next != p.copy {
		p.copy, p.player = next, next.newOwnPlayer()
	}
	p.given, p.values = maps.Clone(given), maps.Clone(values)
	return nil
}

// copyFor returns the model that is quickest to play with these values, and the values as it takes them.
func (m *Model) copyFor(given model.Values) (*Model, model.Values, error) {
	edits, err := m.editsIn(given)
	if err != nil || len(edits) == 0 {
		return m, given, err
	}
	if m.engine.isCompiled {
		// If that fails, so will the plain load, which words the error.
		if template, values, err := m.templateFor(edits, given); err == nil {
			return template, values, nil
		}
	}
	edited, err := m.edited(given)
	return edited, given, err
}

// PlayOne plays a trial as the embedded player does. A template's cells have no values for
// the interpreter, so its trials go to a copy of the rules that has them.
func (in *interpreter) PlayOne(ctx context.Context, batch model.Batch, params starlark.Value, position int, out *model.Outcomes) error {
	if in.model.open != nil && !maps.Equal(in.edits, batch.Values) {
		edited, err := in.model.original.edited(batch.Values)
		if err != nil {
			return &model.TrialError{Trial: batch.First + int64(position), Err: err}
		}
		in.Player, in.edits = edited.program.NewPlayer(), maps.Clone(batch.Values)
	}
	return in.Player.PlayOne(ctx, batch, params, position, out)
}
