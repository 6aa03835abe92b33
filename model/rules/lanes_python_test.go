package rules

import (
	"maps"
	"slices"
	"strings"
)

// What random programs gain over the plain grammar. Their units are instances, and they use the newer
// syntax. A .py program also has the meanings and the modules that are Python's alone.

// newForms are added to the rules of the same name, in both dialects.
var newForms = map[string][]string{
	"int": {
		"<unit>.strike(<int>)", "<unit>.armour", "(k := <int>)", "sum(<lazy>)", "next(<lazy>, <int>)", "next(cursor, -1)", "explode(<small>)",
		"triangle(<int> % 5)", "<int> ** (<small> % 3)", "tick(<int>)", "divmod(<int>, <divisor>)[1]", "(<list>).count(<small>)", "len({<int>, <int>, *<list>})",
		"getattr(<unit>, 'rage', <int>)", "(<vector> + <vector>).x", "len(<vector>)", "<unit>.SIZE", "Unit.twice(<int>)", "max(<lazy>, default = 0)",
	},
	"num": {"<num> ** 2", "abs(<num>) ** 0.5", "2.0 ** <small>", "(<vector> * <num>).y"},
	"bool": {
		"(<small> <compare> <int> <compare> <num>)", "identical(<any>, <any>)", "(m is not None)", "any(z > <int> for z in <ints>)", "all(<lazy>)",
		"isinstance(<unit>, Brute)", "(<unit> < <unit>)", "<unit>.alive", "(<vector> <compare> <vector>)", "hasattr(<unit>, 'rage')", "(<int> in <lazy>)",
		"(<vector> in [<vector>, Vector(0, 1)])", "(<unit>.strike == u.strike)",
	},
	"cond": {"<vector>", "<unit>.foe", "(j := <int>) > 2"},
	"str":  {"f'{ <int>}:{<name>!r}'", "f'{ <num>:.1f}'", "f'{<unit>}'", "f'{ <int>:>{<small> + 3}}'"},
	"list": {"[*<list>, <int>]", "list(<lazy>)", "(<list>).copy()", "[*<vector>]"},
	"lazy": {
		"(z for z in <listvar>)", "cursor", "(z * 2 for z in range(<small>) if chance(0.7))", "(z + <int> for z in <ints> if z != <small>)",
		"(z + w for z in <ints> if z < 4 for w in range(z % 3))", "(z.hp for z in <units> if z.alive)", "map(helper, <ints>)", "filter(None, <lazy>)",
		"(z + 1 for z in <lazy>)", "iter(<list>)",
	},
	"vector": {"spot", "Vector(<small>, 1)", "ORIGIN", "-<vector>", "choice([ORIGIN, spot])", "(<vector> + <vector>)"},
	"unit":   {"Brute(<name>, <int>)", "<unit>.spawn()"},
	"units":  {"sorted(<units>)"},
	"any":    {"<vector>"},
	"simple": {
		"i = j = <int>", "i, *xs = <full>", "*ys, k = <full>", "j, *xs, k = <list> + [1, 2]", "<unit>.rage = <int>", "<unit>.armour = <int>", "spot += <vector>",
		"cursor = <lazy>", "<listvar>.sort()", "<listvar>.sort(key = lambda z: z % 3, reverse = <bool>)", "<listvar>.reverse()", "if xs: del xs[<end>]",
		"del <listvar>[<bound>:<bound>]", "<listvar>[<bound>:<bound>] = <list>[:3]", "later.append(<unit>.rest)", "setattr(<unit>, choice(['hp', 'mp']), <int>)",
		"counts = {**counts, <name>: <int>}", "seen = {z % 4 for z in <ints>}", "print(f'{<unit>} at { <num>:6.2f}, { <any>}')", "army.sort()",
		"threat[<unit>] = <int>", "threat[<unit>, <small>] = 1", "threat.pop(<unit>, None)", "k = threat.get(<unit>, <int>) + int(<unit> in threat)",
	},
	"risky":  {"assert <bool>", "if <bool>: raise ValueError(<str>)", "del u.foe", "j = <unit>.rage", "del late", "j = explode(100)", "ORIGIN.x = 1"},
	"header": {"for <intvar> in <lazy>:"},
}

var pythonForms = map[string][]string{
	"int": {
		"(<bool> + <int>)", "-<bool>", "(4, 6)[<bool>]", "<rank>.value", "(<rank> + <int>)", "{0: 3, 1: 4}[<bool>]", "hits[<key>]", "len(line)", "next(ids)", "next(turns)",
		"<card>.cost", "random.randrange(<small>, 9)", "random.choices(<full>, k = 2)[1]", "<point>.x", "ord((<str> + 'é')[<end>])", "sum(hits.values())",
		"min(<bool>, <int>) + 0", "sum(random.sample(range(9), 2))", "copy.copy(<unit>).hp", "copy.deepcopy(spot).x",
	},
	"num": {"(<num> // 0.1)", "(<num> % -1.5)", "(<bool> * <num>)", "random.random()", "random.expovariate(2)", "statistics.mean(<full>)", "sum(z / 10 for z in <list>)"},
	"bool": {
		"(<bool> == <int>)", "(<bool> <compare> <num>)", "(<bool> & <bool>)", "(<bool> ^ <bool>)", "(<rank> <compare> <small>)", "(<rank> is Rank.LOW)",
		"(<card> <compare> <card>)", "(<card> in DECK)", "(<point> == <pair>)", "((<bool>, 1) == <pair>)", "(<bool> in <list>)", "(<bool> in tally)", "(<num> in range(3))",
		"(copy.copy(<unit>) == copy.copy(<unit>))",
	},
	"rank":  {"Rank.LOW", "choice(list(Rank))", "Rank(<int> % 2)"},
	"card":  {"DECK[0]", "choice(DECK)", "Card(<name>, <small>)", "dataclasses.replace(<card>, cost = <small>)"},
	"point": {"Point(0, 1)", "Point(<small>, <small>)", "<point>._replace(y = <int>)"},
	"list":  {"list(line)", "[ord(z) for z in <name>]", "[z.cost for z in sorted([<card>, <card>, <card>])]", "heapq.nsmallest(2, <list>)", "[n for _, n in hits.most_common(2)]"},
	"lazy":  {"(z + w for z, w in enumerate(<listvar>))", "(z * w for z, w in zip(<lazy>, <lazy>))", "reversed(<listvar>)", "itertools.islice(ids, <small> + 2)", "iter(tally.values())"},
	"any":   {"<rank>", "<point>", "<card>"},
	"simple": {
		"hits[<key>] += <int>", "groups[<name>].append(<int>)", "line.append(<int>)", "if line: i = line.popleft()", "line.rotate(<small>)", "heapq.heappush(<listvar>, <int>)",
		"if xs: j = heapq.heappop(xs)", "tally[<bool>] = <int>", "seen |= {<small>}", "<listvar> *= <small> % 3", "i += <bool>", "tally[<rank>] = 1",
		"threat[<point>] = <int>", "threat[<card>] = 2", "k = threat.get(<point>, 0) + threat.get(<pair>, 0) + (<card> in threat)",
	},
	"header": {"for <intvar> in <listvar>:", "for k, <intvar> in enumerate(<listvar>):", "for <strvar> in counts:", "for <unitvar> in army:", "for k, j in tally.items():"},
	"metric": {"hits", "<rank>", "line", "<card>", "{name: len(items) for name, items in groups.items()}"},
}

const classes = `class Unit:
    SIZE = 1
    def __init__(self, name, hp):
        self.name, self.hp, self.mp, self.power, self.foe = name, hp, 2, 1, None
        if hp > 7: self.rage = 1
    @property
    def alive(self): return self.hp > 0
    @property
    def armour(self): return self.mp + self.SIZE
    @armour.setter
    def armour(self, n): self.mp = n - self.SIZE
    @staticmethod
    def twice(n): return 2 * n
    @classmethod
    def spawn(cls): return cls("imp", randint(1, 9))
    def strike(self, n): return n + randint(0, self.SIZE)
    def rest(self):
        self.mp += 1
        return self.mp
    def __lt__(self, other): return self.hp < other.hp
    def __repr__(self): return f"{self.name}({self.hp})"
class Brute(Unit):
    SIZE = 3
    def strike(self, n): return super().strike(n) * 2
def unit(name, hp): return Unit(name, hp)
class Vector:
    def __init__(self, x, y): self.x, self.y = x, y
    def __add__(self, other): return Vector(self.x + other.x, self.y + other.y)
    def __mul__(self, by): return Vector(self.x, self.y * by)
    def __neg__(self): return Vector(-self.x, self.y)
    def __eq__(self, other): return isinstance(other, Vector) and all(a == b for a, b in [(self.x, other.x), (self.y, other.y)])
    def __lt__(self, other): return self.x < other.x
    def __le__(self, other): return self.x <= other.x
    def __len__(self): return abs(self.x)
    def __iter__(self): return (z for z in (self.x, self.y))
ORIGIN = Vector(0, 0)
def identical(a, b): return a is b
def explode(n): return n + (explode(n + 1) if chance(0.2) or n > 99 else 0)
def triangle(n): return n + triangle(n - 1) if n else 0
def trial(p):
    ticks, spot, cursor, threat = 0, Vector(1, 2), iter(range(9)), {}
    def tick(n):
        nonlocal ticks
        ticks += n
        return ticks
`

const pythonStart = `import copy, dataclasses, heapq, itertools, math, random, statistics
from collections import Counter, defaultdict, deque, namedtuple
from enum import IntEnum
class Rank(IntEnum):
    LOW = 0
    HIGH = 1
@dataclasses.dataclass(frozen = True, order = True)
class Card:
    name: str
    cost: int = 1
DECK = [Card("orc"), Card("elf", 2), Card("orc", 1)]
Point = namedtuple("Point", "x y")
`

const pythonLocals = "    hits, groups, line, ids, turns = Counter(), defaultdict(list), deque([1], 4), itertools.count(), itertools.cycle([4, 5, 6])\n"

// asPython rewrites what the plain grammar has that is an error in Python.
var asPython = strings.NewReplacer(
	"reversed(<list>)", "list(reversed(<list>))", "tally.keys()", "list(tally.keys())", "counts.values()", "list(counts.values())", "tally.values()", "list(tally.values())",
	"type(x) + type(y)", "type(x).__name__ + type(y).__name__", "type(z) == 'int'", "type(z) is int", "type(<any>) == 'int'", "type(<any>) is int",
	"dir(choice([p, p.side, u]))", "dir(choice([p, p.side]))", "TABLE.append(1)", "hit(ORIGIN, 1)", "PRICES['orc'] += 1", "i += PRICES['elf']", "ORIGIN.x = 1", "[ORIGIN][0].y.real = 1",
)

var plainDialect = dialect{"r.star", grammar, programStart, everything}

// dialects lists the kinds of random program, each as often as it is to be met.
var dialects = []dialect{plainDialect, plainDialect, withClasses(), inPython(), inPython()}

func withClasses() dialect {
	return dialect{
		file:       "r.star",
		grammar:    extended(grammar, newForms),
		start:      strings.NewReplacer("def trial(p):\n", classes, "def unit(", "def old_unit(").Replace(programStart),
		everything: strings.Replace(everything, "{", `{"threat": digest([threat[z] for z in threat]), "ticks": ticks, "spot": spot.x, "cursor": next(cursor, 99), `, 1),
	}
}

func inPython() dialect {
	d := withClasses()
	d.file, d.start = "r.py", pythonStart+d.start+pythonLocals
	for name, forms := range d.grammar {
		d.grammar[name] = slices.Clone(forms)
		for i, form := range forms {
			d.grammar[name][i] = asPython.Replace(form)
		}
	}
	d.grammar = extended(d.grammar, pythonForms)
	d.everything = strings.Replace(asPython.Replace(d.everything), "{", `{"hits": hits, "line": line, "id": next(ids), "groups": sum(len(z) for z in groups.values()), `, 1)
	return d
}

// extended adds forms after a rule's own, where the ones that recurse belong.
func extended(base, more map[string][]string) map[string][]string {
	all := maps.Clone(base)
	for name, forms := range more {
		all[name] = slices.Concat(all[name], forms)
	}
	return all
}
