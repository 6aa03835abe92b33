package main

import (
	"fmt"
	"io"
	"sync"

	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

// A console is standard error, which warnings from any goroutine share with the progress bar.
type console struct {
	w   io.Writer
	mu  sync.Mutex
	bar *text.Bar // nil between runs
}

func (c *console) warn(message string) { c.note("warning: " + message) }

func (c *console) note(message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		c.bar.Clear()
	}
	fmt.Fprintln(c.w, text.PrintableLines(message))
}

// showBar replaces the progress bar, and nil removes it.
func (c *console) showBar(bar *text.Bar) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		c.bar.Clear()
	}
	c.bar = bar
}

func (c *console) progress(p montecarlo.Progress) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bar.Update(p)
}
