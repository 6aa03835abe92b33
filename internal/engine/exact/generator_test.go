package exact_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar has the ways to write each <part>. An earlier way is no likelier than a later one, and the first of each ends the recursion.
// The variables a and b are small and steer the trial; n, m and g are added to, and mostly only reported.
var grammar = map[string][]string{
	"var":     {"a", "b"},
	"counter": {"n", "m", "g", "s.total"},
	"small":   {"1", "2", "3", "0", "4"},
	"sides":   {"2", "3", "4", "6"},
	"odds":    {"0.5", "0.3", "0.75", "0.1", "1e-12", "1 - 1e-12", "0", "1", "0.999", "1e-4", "a / 4", "1 / (2 + b * b)"},
	"fair":    {"0.5", "0.3", "0.6", "0.25"},
	"nothing": {"None", "math.inf", "KEYS[0]", "(None if a else 2)"},
	"step":    {"0.5", "0.1", "1 / 3", "0.2"},
	"roll": {
		"randint(0, <sides>)", "dice(<small>, <sides>)", "choice([0, 1, 1, 3])", "choice([2, 0, 5], [1, <odds>, 2])",
		"binomial(<small>, <odds>)", "round_random(<small> * 0.3)", "int(uniform(0, <sides>))", "round(uniform(-1.2, 2))",
		"math.ceil(uniform(0, 1) * 2.5)", "int(uniform(-2.5, 2))", `dice("3d4kh2")`, `dice("3d3kl1-1")`, "blow(<test>)", "min(burst(), 7)",
		"sum(sorted(<pool>)[1:])", "max(<pool>)", "sorted(<pool>, reverse=True)[1]", "len([d for d in <pool> if d > 1])",
		"sum(<pool>)", "len(set(<pool>))", "random.randrange(1, 6, 2)", "randint(0, abs(<var>))", "max(Counter(<pool>).values())",
		"int(max(uniform(0, 3), 1.5))", "int(abs(uniform(-2, 3)))", "<pool>.count(2)", "sum(<pool>[:2])",
	},
	"pool": {
		"roll(3, <sides>)", "roll(5, 4)", "roll(2 + abs(a) % 3, 3)", "[<roll> for _ in range(3)]", "random.sample([1, 1, 2, 2, 3, 4, 4], 4)",
		"random.choices([1, 2, 3], [3, 1, <odds>], k=3)", "deal(4)", "deal(2 + abs(b) % 2)", "(roll(2, 3) + [2])", "[min(burst(), 9) for _ in range(3)]",
	},
	"int": {"<small>", "<var>", "<roll>", "<roll>", "<roll>", "(<int> + <int>)", "(<int> - <small>)", "(<int> if <test> else <int>)", "min(<int>, <int>)", "<int> % 3"},
	"test": {
		"chance(<odds>)", "chance(<odds>)", "random.random() < <odds>", "uniform(0, 100) >= 100 * (<odds>)", "<int> > <int>", "<var> == <small>",
		"randint(1, 100) <= 20 * <var>", "randint(1, 1000) == 7", "(<test> and <test>)", "(<test> or <test>)", "not <test>", "<small> in <pool>",
		"randint(0, 20) > randint(5, 15)", "wait(<fair>) / 3 >= 1", "meter(<fair>, <step>) >= 1", "volley(<fair>) == barrage(<fair>)",
	},
	"simple": {
		"<counter> += 1", "<counter> += <int>", "<counter> += <int>", "<var> = <int> % 4", "<var> = (<var> + <roll>) % 5", "a, b = b, a", "g -= <int>", "g += 0.25",
		"m = <int>", "m += n", "n += wait(<fair>)", "m += 2 * burst()", "t[choice(KEYS)] += <int>", `t["x"] += 1`, "counts[randint(0, 2)] += 1",
		"log.append(<var>)", "s.hp = max(s.hp - <int> % 3, 0)", "a = draw(deck) % 4", "shuffle(deck)", "b = deck[0] if deck else 0", "n = max(n, <var>)",
		"line.add(<var>, <int>)", "log.append(draw(deck))", "foes[a % 2].hit(<int>)", "foes = foes[::-1]",
		"m += spree(2)", "b = sum(log[-1:]) % 3", "n += sum([draw(deck), draw(deck)])",
		"deck.insert(0, <small>) if len(deck) < 6 else None",
	},
	"leave": {"break", "break", "continue", "return <result>"},
	"statement": {
		"<simple>", "<simple>", "<simple>", "if <test>:\n<block>", "if <test>:\n<block>\nelse:\n<block>", "<loop>", "<loop>", "if <test>:\n\treturn <result>",
		"u = uniform(0, 10)\nif u < <small>:\n<block>\nelif u - 2 > 5.5:\n<block>\nelse:\n\ta = int(u) % 3",
		"hand = <pool>\nif 2 in hand:\n\thand.remove(2)\nn += sum(hand)\na = max(hand) % 4",
		"for d in <pool>:\n\tif d > 1:\n\t\tm += d", "for d in <pool>:\n\ta = (2 * a + d) % 5",
		"hand = deck[:2]\nshuffle(deck)\nb = (sum(hand) + sum(deck[:1])) % 4", "deck = deck[1:] + [2]\nshuffle(deck)",
		"cards = deal(7)\nfor _ in range(4):\n\tn += cards.pop()", "cards = deal(5)\nwhile cards and cards.pop(0) != 2:\n\tm += 1",
		"kept = []\nwhile len(kept) < 4 and chance(0.8):\n\tkept.append(<roll>)\nm += sum(d > 1 for d in kept)",
		"cards = deal(6)\nrest = cards[2:] + deck\nshuffle(rest)\na = (rest[0] + cards[randint(0, 3)]) % 4",
		"found = <nothing>\nwhile chance(<fair>):\n\tn += 1\n\tif <test>:\n\t\tfound = <counter>\n\t\tbreak\nb = int(found in (1, 2))",
		"k = wait(<fair>)\nb = int(k > 2)\nassert b or k * k <= 4",
		"m += reroll(lambda: max(roll(3, 4))) - reroll(lambda: min(roll(3, 4)))",
		"u = [uniform(0, 1), 0.5]\nwhile u[0] < u[1] and u[1] > 0.01:\n\tu[1] /= 2\n\tn += 1",
		"if a == 3 and b == 2:\n\twhile a == 3:\n\t\ta = choice([3, 3, 1], [1, 1, b - 2])",
	},
	"loop": {
		"while chance(<fair>):\n<pass>", "for i in range(<small>):\n<pass>", "for i in range(12):\n<pass>", "for i in range(<var>):\n<pass>",
		"while True:\n\tif chance(<fair>):\n\t\tbreak\n<pass>", "while s.hp > 0 and chance(0.9):\n\ts.hp -= randint(0, 2)\n<pass>",
	},
	"pass":  {"<block>", "<block>\n\tif <test>:\n\t\t<leave>", "\tif <test>:\n\t\t<leave>\n<block>"},
	"block": {"\t<simple>", "<indented>", "<indented>\n<indented>"},
	"number": {
		"<counter>", "<counter>", "<counter>", "<var>", "n + m", "2 * n - g / 4", "n * <var>", "counts[1]", "s.hp", "(n if <test> else None)", "min(n, 3)", "len(log)",
		"foes[0].hp", "foes[1].taken", "(deck[0] if deck else None)",
	},
	"result": {
		`{"x": <number>, "yes": <test>}`, `{"x": <number>, "y": <number>, "yes": a > b}`, `{"x": <number>, "yes": n > 2, "word": KEYS[a % 3]}`,
		`{"yes": <test>, "r": ratio(<counter>, 1 + a * a)}`, `{"yes": b == 1, "t": t}`, `{"yes": a == 0, "log": log}`, `{"yes": <test>, "counts": counts}`,
		`{"yes": a > 1, "line": line}`,
	},
}

const preamble = `
KEYS = ["x", "y", "z"]
def blow(crit):
	if chance(0.2):
		return 0
	return dice(2, 3) * (2 if crit else 1)
def burst():
	total = 0
	while True:
		face = randint(1, 4)
		total += face
		if face < 4:
			return total
def wait(p):
	tries = 1
	while not chance(p):
		tries += 1
	return tries
def meter(p, step):
	charge = 0
	while not chance(p):
		charge += step
	return charge
def volley(p):
	damage, total = randint(1, 2), 0
	while chance(p):
		total = min(total + damage, 4)
	return total
def barrage(p):
	total = 0
	while chance(p):
		total = min(total + randint(1, 2), 4)
	return total
def reroll(throw):
	while (face := throw()) == 1:
		pass
	return face
def deal(count):
	cards = [1, 2, 3] * 2 + [4]
	shuffle(cards)
	return cards[:count]
def draw(deck):
	return deck.pop() if deck else 0
def spree(depth):
	return 1 + spree(depth - 1) if depth and chance(0.6) else 0
class Unit:
	def __init__(self, hp):
		self.hp, self.taken = hp, 0
	def hit(self, damage):
		self.hp, self.taken = max(0, self.hp - abs(damage)), self.taken + damage
def trial(p):
	foes, line = [Unit(3), Unit(2)], timeline(2, 4)
	a, b, n, m, g = 1, 0, 0, 0, 0
	s, t, counts, log, deck = state(hp=4, total=0), tally(), [0, 0, 0], [], [1, 2, 2, 3]
`

var placeholder = regexp.MustCompile(`<[a-z]+>`)

func randomProgram(seed uint64) string {
	luck := rand.New(rand.NewPCG(seed, 20))
	var expand func(part string, depth int) string
	expand = func(part string, depth int) string {
		if part == "indented" {
			return "\t" + strings.ReplaceAll(expand("statement", depth), "\n", "\n\t")
		}
		ways := grammar[part]
		way := ways[luck.IntN(len(ways))]
		if depth > 3+luck.IntN(7) && placeholder.MatchString(way) {
			way = ways[0]
		}
		return placeholder.ReplaceAllStringFunc(way, func(inner string) string { return expand(strings.Trim(inner, "<>"), depth+1) })
	}
	text := preamble
	for range 1 + luck.IntN(4) {
		text += expand("indented", 0) + "\n"
	}
	return fmt.Sprintf("%s\treturn %s\n", text, expand("result", 0))
}
