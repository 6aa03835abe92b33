package builtins

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"
)

// The meters of methods. Each charges for what its name says that the method does.

func (c call) receiverText() string { return string(c.receiver.(starlark.String)) }

func readsText(r *Run, c call) error { return r.writeText(len(c.receiverText())) }

func fillsTemplate(r *Run, c call) error {
	template := c.receiverText()
	// A field with a name or a number may repeat an argument; {} cannot.
	repeats := strings.Count(template, "{") - strings.Count(template, "{}")
	return r.format(template, repeats, withValues(c.args, c.kwargs)...)
}

func joins(r *Run, c call) error {
	parts, err := measure(c.subject(), true)
	if err != nil {
		return err
	}
	separators := product(len(c.receiverText()), length(c.subject()))
	return r.writeText(parts + separators)
}

func replaces(r *Run, c call) error {
	text := c.receiverText()
	size := len(text)
	if len(c.args) >= 2 {
		old, _ := starlark.AsString(c.args[0])
		size += product(strings.Count(text, old), length(c.args[1]))
	}
	return r.writeText(size)
}

// matchesEnds allows for trying each of the subject's characters or strings against the whole text.
func matchesEnds(r *Run, c call) error {
	return r.Work(product(len(c.receiverText()), 1+length(c.subject())) / bytesPerWork)
}

func searches(r *Run, c call) error { return r.Search(c.subject(), c.receiver) }

func extends(r *Run, c call) error {
	held, added := length(c.receiver), length(c.subject())
	if added > 0 && added > MaxItems-held {
		return r.scratch(held + min(added, largestCount))
	}
	return r.allocate(added)
}

// shifts allows for moving a list's items, which is done in bulk.
func shifts(r *Run, c call) error { return r.Work(length(c.receiver) / bytesPerWork) }

func pops(r *Run, c call) error {
	if len(c.args) == 0 {
		return nil // taking the last item moves no other
	}
	return shifts(r, c)
}

func looksUp(r *Run, c call) error { return r.Read(c.subject()) }

func scansReceiver(r *Run, c call) error { return r.visit(c.receiver) }

func hashesArguments(r *Run, c call) error {
	for _, items := range c.args {
		if err := r.hashAll(items); err != nil {
			return err
		}
	}
	return nil
}

// combines allows for making a set of the receiver and the arguments.
func combines(r *Run, c call) error {
	if len(c.args) == 0 && !c.builtin.Signature.Variadic {
		return errors.New("got 0 arguments, want 1") // Starlark's own code would crash
	}
	if err := r.hashAll(c.receiver); err != nil {
		return err
	}
	return hashesArguments(r, c)
}
