package lanes

// A detour is what a skipped branch does instead: it puts its results
// into the registers where later code expects them.
type detour struct {
	from, to  int
	transfers []transfer
}

func (a *assembler) transfer(t transfer) {
	if t.isMask {
		a.add(instruction{op: or, dst: t.to, a: t.from, b: t.from})
	} else {
		a.add(instruction{op: move, dst: t.to, a: t.from})
	}
}

// mergeFresh does a transfer in the lanes that are starting a trial.
func (a *assembler) mergeFresh(t transfer) {
	in := instruction{op: move, isMerged: true, dst: t.to, a: t.from, c: t.to, m: freshOffset}
	if t.isMask {
		in.op = mergeMask
	}
	a.add(in)
}

func (a *assembler) aim(from, to int) {
	a.program.code[from].b = int32(to - from)
}

func (a *assembler) endBranch(begin, end value) {
	from := a.jumpAt[begin]
	var transfers []transfer
	for _, r := range a.results[begin] {
		if a.last[r.taken] < end {
			continue // what read it has been dropped, and its register may have another use
		}
		transfers = append(transfers, transfer{a.at[r.taken], a.operand(r.skipped), a.nodes[r.taken].isMask})
	}
	a.aim(from, len(a.program.code))
	transfers = sequence(transfers)
	if len(transfers) > 0 {
		a.detours = append(a.detours, detour{from, len(a.program.code), transfers})
	}
}

func (a *assembler) addDetours() {
	for _, d := range a.detours {
		a.aim(d.from, len(a.program.code))
		for _, t := range d.transfers {
			a.transfer(t)
		}
		a.add(instruction{op: jump})
		a.aim(len(a.program.code)-1, d.to)
	}
}

// following returns the nodes with the given op that come straight after v.
func (a *assembler) following(v value, op Op) (found []value) {
	for v++; int(v) < len(a.nodes) && (a.nodes[v].op == op || a.nodes[v].op == 0); v++ {
		if a.nodes[v].op == op {
			found = append(found, v)
		}
	}
	return found
}

func (a *assembler) beginLoop(begin value) {
	phis := a.following(begin, phi)
	if begin == a.mainLoop {
		a.enterMainLoop(begin, phis)
	} else {
		a.release(begin)
		var transfers []transfer
		for _, v := range phis {
			n := &a.nodes[v]
			from, pool := a.operand(n.a), a.pool(n.isMask)
			a.at[v] = from
			if !pool.claim(from) {
				a.at[v] = pool.take()
			}
			transfers = append(transfers, transfer{a.at[v], from, n.isMask})
		}
		for _, t := range sequence(transfers) {
			a.transfer(t)
		}
	}
	for _, v := range phis {
		if a.last[v] == 0 {
			a.free(v)
		}
	}
	a.jumpAt[begin] = len(a.program.code)
}

// enterMainLoop moves all that outlives the start of the loop into registers of
// its own, in the fresh lanes alone: the others are in the middle of their trials.
func (a *assembler) enterMainLoop(begin value, phis []value) {
	pin := func(v value, from int32) {
		isMask := a.nodes[v].isMask
		a.at[v] = a.pool(isMask).fresh()
		a.pinned[a.at[v]] = true
		a.mergeFresh(transfer{a.at[v], from, isMask})
	}
	for _, v := range phis {
		pin(v, a.operand(a.nodes[v].a))
	}
	a.release(begin)
	for v := root; v < begin; v++ {
		if a.last[v] > begin {
			from := a.at[v]
			a.free(v)
			pin(v, from)
		}
	}
	a.inMainLoop = true
}

func (a *assembler) endLoop(begin, end value) {
	var transfers []transfer
	back := instruction{op: repeat, a: a.operand(a.nodes[begin+1].b), m: a.at[begin+1]}
	for _, v := range a.following(begin, phi)[1:] {
		transfers = append(transfers, transfer{a.at[v], a.operand(a.nodes[v].b), a.nodes[v].isMask})
		if a.at[v] == back.a { // it is about to be overwritten
			transfers = append(transfers, transfer{back.m, back.a, true})
			back.a = back.m
		}
	}
	for _, t := range sequence(transfers) {
		a.transfer(t)
	}
	if begin == a.mainLoop {
		back.op = repeatMain
	}
	a.add(back)
	a.aim(len(a.program.code)-1, a.jumpAt[begin])
	a.release(end)
	exits := a.following(end, exit)
	for _, v := range exits {
		a.at[v] = a.at[a.nodes[v].a]
		a.pool(a.nodes[v].isMask).claim(a.at[v])
	}
	if begin == a.mainLoop {
		a.leaveMainLoop(back.m, end, exits)
	}
}

// leaveMainLoop confines every mask, and so every later effect, to the lanes that have left the loop.
func (a *assembler) leaveMainLoop(active int32, end value, exits []value) {
	a.inMainLoop = false
	a.add(instruction{op: andNot, dst: doneOffset, a: occupiedOffset, b: active})
	for v := root; v < a.mainLoop; v++ {
		if a.last[v] > end {
			exits = append(exits, v)
		}
	}
	for _, v := range exits {
		if a.nodes[v].isMask {
			whole := a.at[v]
			a.at[v] = a.masks.take()
			a.add(instruction{op: and, dst: a.at[v], a: whole, b: doneOffset})
		}
	}
}
