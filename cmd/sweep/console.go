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

func (c *console) Warn(message string) { c.Note("warning: " + message) }

func (c *console) Note(message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		c.bar.Clear()
	}
	fmt.Fprintln(c.w, text.PrintableLines(message))
}

// Started shows a progress bar.
func (c *console) Started() { c.showBar(text.NewBar(c.w)) }

// Stopped removes it.
func (c *console) Stopped() { c.showBar(nil) }

// showBar replaces the progress bar, and nil removes it.
func (c *console) showBar(bar *text.Bar) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		c.bar.Clear()
	}
	c.bar = bar
}

func (c *console) Progress(p montecarlo.Progress) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bar.Update(p)
}
