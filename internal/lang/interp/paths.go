package interp

import (
	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// frameWork is the work of finding one step of a call path.
const frameWork = 2

// paths finds the stream of each roll from a thread's call stack. It keeps the
// chains of calls that have rolled as a tree, which later trials reuse.
type paths struct {
	thread  *starlark.Thread
	keys    map[ast.Position]uint64
	root    pathNode
	streams map[uint64]*pathStream // by path

	trials      uint64 // begun so far
	trialStream distributions.Stream
}

// A pathNode is one chain of calls from trial.
type pathNode struct {
	at       ast.Position // of the last call
	path     uint64
	children []*pathNode
	stream   *pathStream // nil until a roll is made here
}

// A pathStream is shared by the chains that have one path.
type pathStream struct {
	distributions.Stream
	trial uint64 // the value of paths.trials for which it was started
}

func newPaths(thread *starlark.Thread, keys map[ast.Position]uint64) *paths {
	return &paths{thread: thread, keys: keys, streams: map[uint64]*pathStream{}}
}

// beginTrial makes every stream start again, as a branch of the trial's own.
func (p *paths) beginTrial(trialStream distributions.Stream) {
	p.trials++
	p.trialStream = trialStream
}

// stream returns the stream of the random built-in that is being called.
func (p *paths) stream() *distributions.Stream {
	node := &p.root
	for depth := p.thread.CallStackDepth() - 1; depth > 0; depth-- {
		// A built-in that calls a key function has a frame, but no line and no step in the path.
		if at := p.thread.DebugFrame(depth).Position(); at.Line > 0 {
			node = p.child(node, at)
			p.thread.Steps += frameWork
		}
	}
	if node.stream == nil {
		if p.streams[node.path] == nil {
			p.streams[node.path] = new(pathStream)
		}
		node.stream = p.streams[node.path]
	}
	if node.stream.trial != p.trials {
		*node.stream = pathStream{p.trialStream.Branch(node.path), p.trials}
	}
	return &node.stream.Stream
}

func (p *paths) child(parent *pathNode, at ast.Position) *pathNode {
	for _, child := range parent.children {
		if child.at == at {
			return child
		}
	}
	child := &pathNode{at: at, path: builtins.Descend(parent.path, p.keys[at])}
	parent.children = append(parent.children, child)
	return child
}
