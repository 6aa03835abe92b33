package rules

import (
	"fmt"
	"regexp"
	"strings"
)

// The grammar of random programs. <x> expands to one of x's forms; the earlier
// half of each list is simple, and ends the recursion.
var grammar = map[string][]string{
	"intvar": {"i", "j", "k"}, "numvar": {"x", "y"}, "boolvar": {"b", "c"}, "strvar": {"s", "t"},
	"listvar": {"xs", "ys"}, "unitvar": {"u", "v"}, "field": {"hp", "mp"},
	"small":   {"0", "1", "2", "3", "-1", "randint(0, 2)", "randint(-2, 3)", "<int> % 4"},
	"compare": {"<", "<=", ">", ">=", "==", "!="},
	"int": {
		"<intvar>", "<intvar>", "<intvar>", "<small>", "7", "p.n", "<param>", "<param>", "randint(1, 6)", "randint(-5, 5)", "<unitvar>.<field>",
		"len(<listvar>)", "dice(2, 4)", "len(army)", "counts[<name>]", "len(seen)", "pair[0]", "round_random(1.5)", "len(tally)",
		"<intvar>", "<intvar>", "<small>", "<small>", "randint(0, 9)", "len(<strvar>)", "<unitvar>.<field>", "binomial(5, 0.4)",
		"(<int> + <int>)", "(<int> - <int>)", "(<int> * <int>)", "(<int> // <divisor>)", "(<int> % <divisor>)", "-<int>", "abs(<int>)",
		"(<int> if <bool> else <int>)", "<extreme>(<int>, <int>)", "<rounding>(<num>)", "sum(<list>)", "<extreme>(<full>)", "<full>[<end>]",
		"helper(<int>)", "helper(<int>, <named>)", "(<maybe> or <int>)", "<unit>.<field>", "KINDS[<name>]['hp']", "tally.get(<int>, <int>)",
		"<pick>", "dice(<small> + 2, 6)", "randint(<small> - 3, 4 + <small>)", "sum([<bool>, <bool>])", "<bits>", "(lambda z: z + <int>)(<int>)",
	},
	"param": {
		"p.n", "p.side.hp", "p.big", "p['n']", "max(p.n, p.side.hp)", "(p.n if p.f > 0.4 else p.side.hp * 2)", "int(p.f * p.big)", "p.big % 7",
		"KINDS[p.kind]['hp']", "int(p.on)", "len(p.side.name)", "len([z for z in (p.kind, p.side.name) if z == 'orc'])",
		"TABLE[p.n]", "helper(p.n)", "round(math.pow(p.side.power, 2))", "len('%d' % p.big)", "dice(p.big, p.side.hp)", "randint(p.n, p.big)", "p.big // p.n",
		"p.side.get(choice(['hp', 'mp']), 3)", "state(**p.side).hp", "dict(p.side)['hp']", "len(dir(choice([p, p.side, u]))[0])", "len(p.side) + int('hp' in p.side)", "getattr(p, choice(['n', 'big']))",
		"choice([2, 4, 6], [p.side.hp, p.side.power, 1])", "binomial(p.big, p.f)", "sum([z for z in p.side.values() if type(z) == 'int'])",
	},
	"pick": {
		"choice(<full>)", "choice([1, 5, 9], [1, 0, 2.5])", "TABLE[<int> % 12]", "(3, 1, 4)[<small> % 3]", "choice(range(2, 9, 3))",
		"choice([<int>, <int>], weights = [1, abs(<num>)])", "clamp(<int>, -2, 5)", "counts.get(<str>, 0)", "KINDS[<name>].get('mp', 4)", "int(<bool>)", "spread(<int>, n = <int>, *[<int>])",
		"(<list> + [3]).index(3)", "getattr(<unit>, choice(['hp', 'mp']))", "choice([helper, abs])(<int>)",
		"sum(range(<small>, <small> + 5)[<bound>:<bound>])", "len(range(<int> % 9)[::choice([-2, 3])])", "call_all(later)", "choice(CARDS)['cost']",
		"choice(range(60), [z % 4 for z in range(60)])", "dice(<int> % 30, <small> + 3)", "binomial(randint(4, 6), 0.05)",
		"int(str(<int>))", "binomial(abs(<int>) % 50, <num>)",
	},
	"bits":     {"(<int> & 6)", "~<int>", "(1 << <int> % 5)", "(<int> ^ <int>)", "(<int> * 1000003 * <int> * 1000003)"},
	"named":    {"2", "by = <int>", "flag = <bool>", "flag = <bool>, by = 3"},
	"divisor":  {"2", "3", "-2", "randint(1, 4)", "(<int> or 1)", "(abs(<int>) + 1)"},
	"end":      {"0", "-1", "0", "-1", "-randint(0, 1)"},
	"extreme":  {"min", "max"},
	"rounding": {"int", "round", "math.floor", "math.ceil"},
	"num": {
		"<numvar>", "<numvar>", "<intvar>", "0.5", "-1.25", "p.f", "p.side.power", "uniform(-2, 2)", "0.0", "<small>", "normal(0, 2)", "<unitvar>.power",
		"<numvar>", "2.0", "<int>", "(<num> + <num>)", "(<num> - <num>)", "(<num> * <num>)", "(<num> / <divisor>)", "(<num> // 0.75)",
		"(<num> % <divisor>)", "-<num>", "<extreme>(<num>, <num>)", "(<num> if <bool> else <num>)", "float(<num>)", "<mathy>", "clamp(<num>, 0, 1.5)", "(<num> / (<num> or 4))",
	},
	"mathy": {"math.sqrt(abs(<num>))", "math.pow(0.5, <small>)", "math.log(1 + abs(<num>))", "round(<num>, <small>)", "min(<num>, math.inf if <bool> else 3)", "sum([<num>, <num>])", "math.copysign(1, <num>)", "uniform(0, abs(<num>))"},
	"bool": {
		"<boolvar>", "<boolvar>", "chance(0.5)", "chance(0.2)", "chance(p.f)", "p.on", "True", "False", "(<intvar> <compare> <small>)", "(<numvar> <compare> <intvar>)",
		"(m == None)", "(u == v)", "(<strvar> == <name>)", "chance(0.7)", "(<int> <compare> <int>)", "(<num> <compare> <num>)", "(not <cond>)",
		"(<bool> and <bool>)", "(<bool> or <bool>)", "(<int> in <list>)", "(<str> <compare> <str>)", "chance(<num>)", "<member>", "bool(<any>)", "<alike>",
		"any([z > <int> for z in <list>])", "all(<list>)",
	},
	"member": {"(<name> in counts)", "(<int> not in seen)", "(<int> in tally)", "(<unit> in army)", "(<str> in ('orc', 'elf'))", "(<int> in range(1, 7, 2))", "(<str> in <names>)", "('o' in <str>)", "(<str> in KINDS)", "(<pair> in [(0, 1), (1, 2.0), pair])", "(<pair> in {(0, 1): 1, (1, 0): 2})"},
	"alike":  {"(<any> == <any>)", "(<pair> <compare> <pair>)", "(<list> <compare> <list>)", "(<bool> != <bool>)", "(type(<any>) == 'int')", "<str>.startswith('o')", "(choice(CARDS) == choice(CARDS))"},
	"cond":   {"<bool>", "<bool>", "<bool>", "<bool>", "<listvar>", "m", "<intvar>", "<bool> and <any>", "<any> or <bool>"},
	"name":   {"'orc'", "'elf'", "'imp'", "choice(['orc', 'elf', 'imp'])", "choice([p.kind, p.side.name])", "p.kind", "<unit>.name", "('orc' if <bool> else 'imp')"},
	"str": {
		"<strvar>", "<strvar>", "<name>", "<name>", "''", "'x'", "('%d' % <int>)", "('%s:%s' % (<name>, <small>))", "(<name> + <name>)", "str(<num>)",
		"<str>.upper()", "'-'.join(<names>)", "'{}!'.format(<maybe>)", "<str>[:2]", "(<str> if <bool> else <str>)",
	},
	"names": {"names", "names", "['orc', 'orc', 'elf']", "list(counts)", "[z.name for z in <units>]", "sorted(<names>)", "[z for z in <names> if <bool>]"},
	"maybe": {"m", "m", "None", "<int>", "(<int> if <bool> else None)", "tally.get(<int>)", "find(<list>, <int>)"},
	"list": {
		"<listvar>", "<listvar>", "<listvar>", "<listvar>", "[]", "[1, 2, 3]", "roll(3, 6)", "<listvar>[1:]", "[<small>, <small>]", "list(seen)", "tally.keys()",
		"[<int>, <int>, <int>]", "[<int> for z in <ints>]", "[z for z in <ints> if z > <int>]", "sorted(<list>)", "sorted(<ints>, reverse = <bool>)",
		"sorted(<list>, key = lambda z: z % 3)", "(<list> + <list>)", "<list>[<bound>:<bound>]", "<listy>", "<listy>", "(<list> if <bool> else <list>)",
	},
	"listy": {
		"reversed(<list>)", "[<small>] * <small>", "<list>[::choice([-1, 2])]", "roll(<small> + 2, 4)", "[z - w for z, w in zip(<ints>, <ints>)]",
		"[z * w for z, w in enumerate(<list>)]", "[z.hp for z in <units>]", "counts.values()", "[z + w for z, w in tally.items()]", "list(<ints>)",
		"[z + w for z in range(2) for w in <list>]", "list(TABLE) * 3", "[round(z) for z in sorted([z / 2 if z % 2 else z for z in <list>])]",
		"[z for w, z in sorted([(<name>, z) for z in <list>], reverse = <bool>)]", "search(<list>, <int>)[0]",
		"[z for z, w in sorted([<pair>, <pair>, <pair>])]", "list(set(<list>) | seen)", "list(seen & set(<list>))",
	},
	"bound": {"", "", "<small>", "<small>", "<maybe>"},
	"full":  {"[4, 2, 9]", "roll(2, 6)", "(<list> + [<int>])", "([<int>] + <list>)"},
	"ints":  {"<listvar>", "range(3)", "range(<small>)", "TABLE[:4]", "<list>", "range(<small>, <small> + 3)", "range(<small> + 4, 0, -2)", "range(40)", "tuple(<list>)", "range(<int> % 20)", "range(p.big)", "range(p.n)"},
	"unit": {
		"<unitvar>", "<unitvar>", "<unitvar>", "<unitvar>", "u", "v", "(u if <bool> else v)", "unit(<name>, <int>)", "choice(<units> + [u])",
		"<extreme>(<units> + [v], key = lambda z: z.<field>)", "(<unit>.foe or u)",
	},
	"units": {"army", "army", "[u, v]", "[z for z in <units> if z.hp > <small>]", "sorted(<units>, key = lambda z: (z.hp, z.name))", "[<unit>, <unit>]"},
	"pair":  {"pair", "(1, 2)", "(<small>, 'a' == <strvar>)[:1] + (0,)", "(<int>, <num>)", "(<int>, <int>)", "both(<int>)"},
	"any":   {"<int>", "<num>", "<bool>", "<str>", "<maybe>", "<list>", "<pair>", "<unit>", "counts", "seen", "(<int> if <bool> else <str>)"},
	"simple": {
		"<intvar> = <int>", "<intvar> += <int>", "<intvar> -= <int>", "<numvar> = <num>", "<numvar> += <num>", "<numvar> *= <num>", "<boolvar> = <bool>",
		"<strvar> = <str>", "m = <maybe>", "<listvar> = <list>", "<unitvar> = <unit>", "u, v = v, u", "i, j = j, <int>", "<unit>.<field> -= <int>",
		"<unit>.<field> = <int>", "<unit>.power = <num>", "<unit>.foe = <unit>", "pair = <pair>", "k, y = <pair>", "<change>", "<change>", "<change>", "<keyed>", "<keyed>",
		"hit(<unit>, <int>)", "late = <int>", "print('%d %s' % (<int>, <any>))", "bump()", "<gather>", "<gather>",
	},
	"change": {
		"<listvar>.append(<int>)", "<listvar>.append(<int>)", "<listvar> += <list>[:3]", "shuffle(<listvar>)", "<listvar>.insert(<small>, <int>)",
		"if xs: i = xs.pop()", "if ys: ys.pop(randint(0, len(ys) - 1))", "if xs: xs[randint(0, len(xs) - 1)] += <int>", "if i in xs: xs.remove(i)",
		"if ys: ys[-1], ys[0] = ys[0], ys[-1]", "army.append(<unit>)", "if army: army.remove(choice(army))", "army = <units>", "names = <names>",
		"if names: names.pop(0)", "names.append(<name>)", "shuffle(army)", "if <bool>: <listvar>.clear()",
		"later.append(adder(<int>))", "later.append(lambda by = <int>: i + by)", "if later: j = later.pop(0)()", "later.append(lambda: <unit>.hp + len(xs))",
	},
	"keyed": {
		"counts[<name>] += <int>", "counts[<name>] = <int>", "tally[<small>] = <int>", "tally[i % 5] = tally.get(i % 5, 0) + 1", "tally.pop(<small>, None)",
		"seen.add(<small>)", "seen.discard(<int>)", "j = tally.setdefault(<small>, <int>)", "tally = {z % 3: <int> for z in <ints>}", "counts = dict(counts, elf = <int>)",
		"tally.update({<small>: 1})", "k = len({'n%d' % z: z for z in <ints>})", "counts = {'imp': <int>, 'orc': 0, 'elf': 1}",
	},
	"key": {"<name>", "<name>", "<small>", "'gold'"},
	"gather": {
		"bag[<key>] += <int>", "bag[<key>] += <num>", "flow.add(<num>, <num>)", "level.set(<num>, <int>)", "j = int(bag[<key>])", "flow.add(<small>, <bool>)",
		"bag.pop(<key>, None)", "b = <key> in bag", "bag = new_tally(<tallied>)", "k = len(bag) + int(bag.get(<key>, 5))", "bag.update(counts)", "flow.end(<num>)",
		"level.end(<int>)", "x = sum(bag.values())", "c = bag == new_tally(<tallied>) or type(bag if <bool> else counts) == 'dict'", "i = PRICES[<name>]",
		"flow = timeline(0.5, choice([2, 3.2]))", "if <bool>: bag.clear()", "level.set(level = <num>, time = <small>)",
	},
	"tallied": {"", "orc = <int>", "counts", "bag", "[(<key>, 1)]", "PRICES"},
	"gathered": {
		"<listvar>", "bag", "flow", "level", "series(<list>)", "[<bool>, <bool>]", "[<num>, <maybe>]", "series(<list>, 0, 0.1, choice(['a', 'a', 'a', 'turn']) if p.n > 9 else 'a')",
		"[z > 1 for z in <list>]", "[z if z else None for z in <list>]", "tuple(<list>)", "series(<pair>, p.n, p.side.power + 1)", "PRICES", "<names>", "(<list> if <bool> else None)", "TABLE",
	},
	// These often fail, or leave the fast path.
	"risky": {
		"<intvar> = <any>", "<numvar> = <num> / <int>", "i = <list>[<small>]", "k = late", "j = m + 1", "i = i * i * i + 99991", "x = x * 1e200", "if <bool>: fail('no')",
		"k, j = <list>", "TABLE.append(1)", "i = tally[<int>]", "tally[<any>] = 1", "y = math.inf - (math.inf if <bool> else 1)", "i = (1 << 60) if <bool> else i", "[<any>][0].hp = 1",
		"k = max(<list>)", "m = KINDS.get(<str>, {}).get('hp', 1)", "m = KINDS[<name>][choice(['hp', 'mp'])]", "m = KINDS[<name>]['mp']", "xs = sorted([<any>, <any>])", "s += t + 'z'", "j = dice(<small>, <small>)", "i = round_random(<num>)",
		"flow.set(1, 1)", "bag[<any>] = <any>", "j = bag.pop(<key>)", "counts = counts | bag", "bag |= counts", "level = timeline(1, <num>)", "s = str(bag)[:0]", "PRICES['orc'] += 1",
	},
	"header": {
		"for <intvar> in <ints>:", "for <intvar> in list(<ints>):", "for <unitvar> in list(<units>):", "for <strvar>, k in counts.items():",
		"for _ in range(30):", "while chance(0.7):", "while chance(0.8) and <cond>:", "while chance(0.6) or <bool> and <bool>:", "while True:",
	},
	"metric": {"<int>", "<num>", "<bool>", "<maybe>", "<name>", "<str>[:3]", "ratio(<num>, <int>)", "{'a': <int>, 'b': <maybe>}", "counts", "digest(<list>)", "<gathered>", "<gathered>", "<gathered>"},
}

const programStart = `params = {"n": 4, "f": 0.3, "big": 30, "side": {"hp": 5, "power": 1.5, "name": "elf"}, "kind": param("orc", choices = ["imp", "orc", "elf"]), "on": True}
TABLE = [5, 0, 3, 8, 1, 9, 2, 7, 4, 6, 11, -2]
KINDS = {"orc": {"hp": 9}, "elf": {"hp": 6}, "imp": {"hp": 2}}
CARDS = [{"cost": z % 3, "tags": [z % 2 * 1.0 if z > 5 else z % 2]} for z in range(10)]
new_tally = tally
PRICES = tally(orc = 3, imp = 1)
def adder(n):
    total = [n]
    def add():
        total[0] += n
        return total[0]
    return add
def call_all(functions): return sum([f() for f in functions[:4]])
def unit(name, hp): return state(name = name, hp = hp, mp = 2, power = 1, foe = None)
def both(n): return n // 2, n % 2
def spread(first, *rest, **named): return first + len(rest) + sum(rest) + named["n"]
def hit(who, n):
    if n < 0: return
    who.hp = max(0, who.hp - n)
def helper(n, by = 1, flag = False):
    if flag or chance(0.3): return n - by
    elif n > 3: n = randint(0, 3)
    return n + by
def find(items, least):
    for item in items:
        if item >= least: return item
def search(items, least):
    while chance(0.8):
        kept = [item for item in items if item >= least]
        if chance(0.4): return kept, kept
        if chance(0.2): return [least], {"n": len(kept)}
        least -= 1
    return items, None
def digest(items):
    total = 0
    for item in items[:30]: total = (total * 31 + item % 1000 + 1) % 100003
    return total
def trial(p):
    i, j, k, x, y, b, c, s, t, m = randint(0, 5), 2, 0, 1.5, 0, chance(0.5), False, "orc", "", None
    xs, ys, names, pair = [3, 1, 2], [], ["elf", "imp"], (0, 1)
    u, v = unit("orc", 4 + p.side.hp), unit("elf", randint(1, 9))
    army, counts, tally, seen = [u, v, unit("imp", 3)], {"orc": 0, "elf": 1, "imp": 2}, {}, set()
    later, bag, flow, level = [], new_tally(), timeline(0.7, 3), timeline(2, 9, axis = "turn")
    def bump(): u.mp += k
    if p.n > 9: late = 0
`

// Repeated at run time, these move values out of the columns.
var toTheHeap = []string{
	"xs.append(<small>); ys.append(<small>); names.append(<name>)",
	"u, pair = unit(<name>, <small>), (<small>, <num>); army.append(u)",
	"later.append(adder(<small>)); later.append(lambda: k)",
	"counts, tally, seen = dict(counts), {<small>: 1}, set([<small>])",
	"bag, flow = new_tally(bag), timeline(0.7, 3)",
}

// everything reports all the variables, so that no wrong value goes unseen.
const everything = `{"i": i, "j": j, "k": k, "x": x, "y": y, "int": type(x) + type(y), "b": b, "c": c, "s": len(s), "t": t == s, "m": m,
        "xs": digest(xs), "ys": digest(ys), "u": u.hp * 100 + u.mp, "v": v.power, "army": digest([z.hp for z in army]), "pair": pair[1],
        "names": len(names), "later": call_all(later), "counts": counts, "tally": digest(tally.keys() + tally.values()), "seen": digest(list(seen)),
        "bag": bag, "flow": flow, "level": level, "points": ys[:40]}`

// A dialect is a kind of random program.
type dialect struct {
	file              string
	grammar           map[string][]string
	start, everything string
}

// A generator writes a rules file, taking each choice from pick.
type generator struct {
	dialect
	pick func(n int) int
	text strings.Builder
}

var placeholder = regexp.MustCompile(`<[a-z]+>`)

func (g *generator) expand(form string, depth int) string {
	return placeholder.ReplaceAllStringFunc(form, func(name string) string {
		forms := g.grammar[name[1:len(name)-1]]
		if depth <= 0 && len(forms) > 3 && name != "<compare>" {
			forms = forms[:max(1, len(forms)/(2-depth))]
		}
		return g.expand(forms[g.pick(len(forms))], depth-1)
	})
}

func (g *generator) line(indent int, form string) {
	fmt.Fprintf(&g.text, "%s%s\n", strings.Repeat("    ", indent), g.expand(form, 1+g.pick(4)))
}

func (g *generator) block(indent int, inLoop bool) {
	for range 1 + g.pick(5-min(indent, 3)) {
		g.statement(indent, inLoop)
	}
}

func (g *generator) statement(indent int, inLoop bool) {
	kind := g.pick(40)
	switch {
	case kind == 39:
		g.line(indent, "<risky>")
	case kind == 38:
		g.line(indent, "if <bool> and <bool>: return {'early': <metric>, 'i': i}")
	case kind >= 34 && inLoop:
		g.line(indent, "if <cond>: "+[]string{"break", "continue"}[g.pick(2)])
	case kind < 22 || kind >= 34 || indent > 3:
		g.line(indent, "<simple>")
	case kind == 22:
		// Every side sets the same variable.
		target := []string{"<intvar> = <int>", "<numvar> = <num>", "m = <maybe>", "<boolvar> = <bool>", "u.hp = <int>"}[g.pick(5)]
		left, right, _ := strings.Cut(target, " = ")
		left = g.expand(left, 1)
		for _, clause := range []string{"if <cond>:", "elif <cond>:", "elif <cond>:", "else:"} {
			g.line(indent, clause)
			g.statement(indent+1, inLoop)
			g.line(indent+1, left+" = "+right)
		}
	case kind < 27:
		g.line(indent, "if <cond>:")
		g.block(indent+1, inLoop)
		for _, clause := range []string{"elif <cond>:", "else:"} {
			if g.pick(3) == 0 {
				g.line(indent, clause)
				g.block(indent+1, inLoop)
			}
		}
	default:
		headers := g.grammar["header"]
		header := headers[g.pick(len(headers))]
		g.line(indent, header)
		g.block(indent+1, true)
		if header == "while True:" {
			g.line(indent+1, "if chance(0.3): "+[]string{"break", "return {'early': <metric>}"}[g.pick(2)])
		}
		if g.start != programStart && g.pick(4) == 0 {
			g.line(indent, "else:")
			g.block(indent+1, inLoop)
		}
	}
}

func randomProgram(d dialect, pick func(n int) int) string {
	g := &generator{dialect: d, pick: pick}
	g.text.WriteString(d.start)
	for _, prologue := range toTheHeap {
		if pick(5) == 4 {
			g.line(1, "while chance(0.3): "+prologue)
		}
	}
	for range 2 + pick(6) {
		g.statement(1, false)
	}
	if pick(3) == 0 {
		g.line(1, "return {'one': <metric>, 'two': <metric>}")
	} else {
		g.line(1, "return "+d.everything)
	}
	return g.text.String()
}
