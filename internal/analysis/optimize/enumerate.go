package optimize

import "slices"

const (
	// mostEnumerated is the most combinations that are all played.
	mostEnumerated = 20_000
	// mostSifted is the most that are held against the requirements on parameters, to see whether few enough are left.
	mostSifted = 2_000_000
)

// enumerate lists the combinations that meet the requirements on parameters. It reports false if they are too many.
func (p *pool) enumerate() (allowed []combination, ok bool) {
	if size := p.space.size(); size > mostSifted || size > mostEnumerated && len(p.onParams) == 0 {
		return nil, false
	}
	c := make(combination, len(p.space))
	for more := true; more; more = p.space.advance(c) {
		if p.paramShortfall(c) > 0 {
			continue
		}
		if len(allowed) == mostEnumerated {
			return nil, false
		}
		allowed = append(allowed, slices.Clone(c))
	}
	return allowed, true
}

// advance turns c into the next combination, the last axis fastest. It reports false after the last.
func (s space) advance(c combination) bool {
	for i := len(c) - 1; i >= 0; i-- {
		c[i] = (c[i] + 1) % s[i].size
		if c[i] > 0 {
			return true
		}
	}
	return false
}
