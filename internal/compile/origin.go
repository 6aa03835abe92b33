package compile

// An origin marks what a loop's earlier pass left in a slot. Most slots are
// written before they are read, and then what they held does not matter: it needs
// no checks, and the objects in it need not outlive their pass.
type origin struct {
	used    bool
	loop    int     // its serial number; 0 for the origin of a merge
	escaped []*site // where the value may have been made, with columns that are gone by now
	before  [2]*origin
}

// or returns the origin of a merge.
func (o *origin) or(other *origin) *origin {
	switch {
	case o == nil || o.used || o == other:
		return other
	case other == nil || other.used:
		return o
	}
	return &origin{before: [2]*origin{o, other}}
}

// use notes that a value with this origin is read.
func (c *compiler) use(o *origin) {
	if o == nil || o.used {
		return
	}
	o.used = true
	c.moveToHeap(o.escaped...)
	c.use(o.before[0])
	c.use(o.before[1])
}

// escapedSince lists the sites whose objects escaped the loops inside a given one.
func (o *origin) escapedSince(loop int, seen map[*origin]bool) (sites []*site) {
	if o == nil || o.used || o.loop != 0 && o.loop <= loop || seen[o] {
		return nil
	}
	if seen == nil {
		seen = map[*origin]bool{}
	}
	seen[o] = true
	sites = append(sites, o.escaped...)
	for _, earlier := range o.before {
		sites = append(sites, earlier.escapedSince(loop, seen)...)
	}
	return sites
}
