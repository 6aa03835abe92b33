package builtins

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/portable"
)

// rows is the table. Each row gives a signature, a purity, a scalar form and a compiled form.
func rows() []row {
	return slices.Concat(rollRows(), ownRows(), mathRows(), universeRows(), collectionRows(), stringRows(), pythonRows())
}

func rollRows() []row {
	return []row{
		{"chance(p)", Rolls | TakesNumbers, random(chance), intrinsic},
		{"randint(lo, hi)", Rolls | TakesNumbers, random(randint), intrinsic},
		{"uniform(lo, hi)", Rolls | TakesNumbers, random(uniform), intrinsic},
		{"normal(mean, sd)", Rolls | TakesNumbers, random(normal), intrinsic},
		{"binomial(n, p)", Rolls | TakesNumbers, random(binomial), intrinsic},
		{"round_random(x)", Rolls | TakesNumbers, random(roundRandom), intrinsic},
		{"dice(n, sides = absent)", Rolls | TakesNumbers, random(dice), intrinsic},
		{"roll(n, sides)", Rolls | TakesNumbers, random(roll), inline("builtin_roll")},
		{"choice(items, weights = None)", Rolls | Picks | TakesItems, random(choice), inline("builtin_choice")},
		{"shuffle(items)", Rolls | Mutates | TakesNumbers, random(shuffle), inline("builtin_shuffle")},
	}
}

// ownRows has the rest of what Swingset adds to Starlark.
func ownRows() []row {
	return []row{
		{"sum(iterable, start = 0)", MayPick | TakesItems | Defers, own(sum), inline("builtin_sum")},
		{"round(x, digits = None)", TakesNumbers | Defers, own(round), intrinsic},
		{"clamp(x, lo, hi)", TakesNumbers, own(clamp), intrinsic},
		{"state(**fields)", HasIdentity, own(newState), intrinsic},
		{"ratio(numerator, denominator)", Pure, own(newRatio), intrinsic},
		{"tally(pairs = (), /, **named)", TakesItems, own(newTally), inline("builtin_tally")},
		{"series(values, start = 1, step = 1, axis = 'day')", HasIdentity | TakesIndex, own(newSeries), intrinsic},
		{"timeline(step, until, axis = 'time')", HasIdentity, own(newTimeline), intrinsic},
		{"timeline.add(time, amount)", Mutates | TakesNumbers, unmetered, inline("timeline_add")},
		{"timeline.set(time, level)", Mutates | TakesNumbers, unmetered, inline("timeline_set")},
		{"timeline.end(time)", Mutates | TakesNumbers, unmetered, inline("timeline_end")},
		{"param(default, doc = None, min = None, max = None, choices = None, origin = None, whole = None)", Pure, own(newParam), traps},
		{"table(path, sheet = None, key = absent)", Loads, own(table), traps},
	}
}

// mathRows has the common members of Starlark's and Python's math modules,
// computed so that every processor gives the same bits.
func mathRows() []row {
	return []row{
		{"math.floor(x)", TakesNumbers, own(toWhole(math.Floor)), intrinsic},
		{"math.ceil(x)", TakesNumbers, own(toWhole(math.Ceil)), intrinsic},
		{"math.trunc(x)", TakesNumbers, own(toWhole(math.Trunc)), intrinsic},
		{"math.round(x)", TakesNumbers, own(ofOne(math.Round)), perLane(Float)},
		{"math.fabs(x)", TakesNumbers, own(ofOne(math.Abs)), intrinsic},
		{"math.sqrt(x)", TakesNumbers, own(ofOne(math.Sqrt)), intrinsic},
		{"math.copysign(x, y)", TakesNumbers, own(ofTwo(math.Copysign)), perLane(Float)},
		{"math.mod(x, y)", TakesNumbers, own(ofTwo(math.Mod)), perLane(Float)},
		{"math.remainder(x, y)", TakesNumbers, own(ofTwo(math.Remainder)), perLane(Float)},
		{"math.degrees(x)", TakesNumbers, own(ofOne(degrees)), perLane(Float)},
		{"math.radians(x)", TakesNumbers, own(ofOne(radians)), perLane(Float)},
		{"math.exp(x)", TakesNumbers, slow(ofOne(portable.Exp)), intrinsic},
		{"math.pow(x, y)", TakesNumbers, slow(ofTwo(portable.Pow)), intrinsic},
		{"math.log(x, base = e)", TakesNumbers, slow(logarithm), intrinsicOr(perLane(Float))},
		{"math.log2(x)", TakesNumbers, slow(ofOne(log2)), perLane(Float)},
		{"math.log10(x)", TakesNumbers, slow(ofOne(log10)), perLane(Float)},
		{"math.sin(x)", TakesNumbers, slow(ofOne(portable.Sin)), perLane(Float)},
		{"math.cos(x)", TakesNumbers, slow(ofOne(portable.Cos)), perLane(Float)},
		{"math.tan(x)", TakesNumbers, slow(ofOne(portable.Tan)), perLane(Float)},
		{"math.asin(x)", TakesNumbers, slow(ofOne(portable.Asin)), perLane(Float)},
		{"math.acos(x)", TakesNumbers, slow(ofOne(portable.Acos)), perLane(Float)},
		{"math.atan(x)", TakesNumbers, slow(ofOne(portable.Atan)), perLane(Float)},
		{"math.sinh(x)", TakesNumbers, slow(ofOne(portable.Sinh)), perLane(Float)},
		{"math.cosh(x)", TakesNumbers, slow(ofOne(portable.Cosh)), perLane(Float)},
		{"math.tanh(x)", TakesNumbers, slow(ofOne(portable.Tanh)), perLane(Float)},
		{"math.atan2(x, y)", TakesNumbers, slow(ofTwo(portable.Atan2)), perLane(Float)},
		{"math.hypot(x, y)", TakesNumbers, slow(ofTwo(portable.Hypot)), perLane(Float)},
	}
}

// universeRows has Starlark's own functions.
func universeRows() []row {
	return []row{
		{"abs(x, /)", TakesNumbers | Defers, unmetered, intrinsic},
		{"all(items, /)", TakesItems | Defers, metered(scans), inline("builtin_all")},
		{"any(items, /)", TakesItems | Defers, metered(scans), inline("builtin_any")},
		{"bool(x = False, /)", Defers, unmetered, intrinsic},
		{"bytes(x, /)", Pure, metered(copies), traps},
		{"chr(code, /)", TakesNumbers, unmetered, perLane(Text)},
		{"dict(pairs = (), /, **named)", TakesItems, metered(hashesPairs), inline("builtin_dict")},
		{"dir(x, /)", Pure, unmetered, intrinsic},
		{"enumerate(items, start = 0, /)", TakesItems, metered(copies), inline("builtin_enumerate")},
		{"fail(*parts, sep = ' ')", Pure, metered(formats), traps},
		{"float(x = 0.0, /)", TakesNumbers | Defers, meteredBeyondNumbers(scans), intrinsic},
		{"getattr(x, name, default = absent, /)", MayPick | Defers, own(getattr), intrinsicOr(inline("builtin_getattr"))},
		{"hasattr(x, name, /)", Defers, unmetered, intrinsic},
		{"hash(text, /)", Pure, metered(scans), perLane(Int)},
		{"int(x, base = 10)", TakesNumbers | Defers, meteredBeyondNumbers(parses), intrinsicOr(perLane(Int))},
		{"len(x, /)", Defers, unmetered, intrinsic},
		{"list(items = (), /)", TakesItems, metered(copies), inline("builtin_list")},
		{"max(*items, key = absent)", Picks | CallsBack | TakesItems | Defers, meteredBeyondNumbers(ranks), intrinsicOr(inline("builtin_max"))},
		{"min(*items, key = absent)", Picks | CallsBack | TakesItems | Defers, meteredBeyondNumbers(ranks), intrinsicOr(inline("builtin_min"))},
		{"ord(character, /)", TakesNumbers, unmetered, perLane(Int)},
		{"print(*parts, sep = ' ')", Prints, own(printLine), intrinsic},
		{"range(start_or_stop, stop = absent, step = 1, /)", TakesNumbers, unmetered, intrinsic},
		{"repr(x, /)", Defers, metered(formats), perLane(Formatted)},
		{"reversed(items, /)", TakesItems | Defers, metered(copies), inline("builtin_reversed")},
		{"set(items = (), /)", TakesItems, metered(hashesItems), inline("builtin_set")},
		{"sorted(iterable, key = absent, reverse = False)", CallsBack | TakesItems | Defers, metered(sorts), inline("builtin_sorted")},
		{"str(x, /)", Defers, metered(formats), intrinsicOr(perLane(Formatted))},
		{"tuple(items = (), /)", TakesItems, metered(copies), intrinsic},
		{"type(x, /)", Pure, unmetered, intrinsic},
		{"zip(*iterables)", TakesItems, metered(zips), inline("builtin_zip")},
	}
}

// collectionRows has the methods of lists, dicts, records and sets.
func collectionRows() []row {
	return []row{
		{"list.append(item, /)", Mutates, unmetered, inline("list_append")},
		{"list.clear()", Mutates, metered(shifts), inline("list_clear")},
		{"list.extend(items, /)", Mutates | TakesItems, metered(extends), inline("list_extend")},
		{"list.index(item, start = None, end = None, /)", Pure, metered(searches), inline("list_index")},
		{"list.insert(index, item, /)", Mutates | TakesIndex, metered(shifts), inline("list_insert")},
		{"list.pop(index = -1, /)", Mutates | Picks | TakesIndex, metered(pops), inline("list_pop")},
		{"list.remove(item, /)", Mutates, metered(searches), inline("list_remove")},

		{"dict.clear()", Mutates, metered(scansReceiver), inline("dict_clear")},
		{"dict.get(key, default = None, /)", Picks | TakesKey, metered(looksUp), inline("dict_get")},
		{"dict.items()", Pure, metered(scansReceiver), inline("dict_items")},
		{"dict.keys()", Pure, metered(scansReceiver), inline("dict_keys")},
		{"dict.pop(key, default = absent, /)", Mutates | Picks | TakesKey, metered(looksUp), inline("dict_pop")},
		{"dict.popitem()", Mutates, metered(looksUp), inline("dict_popitem")},
		{"dict.setdefault(key, default = None, /)", Mutates | Picks | TakesKey, metered(looksUp), inline("dict_setdefault")},
		{"dict.update(pairs = (), /, **named)", Mutates | TakesItems, metered(hashesPairs), inline("dict_update")},
		{"dict.values()", Pure, metered(scansReceiver), inline("dict_values")},

		{"record.get(key, default = None, /)", Picks, metered(looksUp), inline("dict_get")},
		{"record.items()", Pure, metered(scansReceiver), inline("dict_items")},
		{"record.keys()", Pure, metered(scansReceiver), inline("dict_keys")},
		{"record.values()", Pure, metered(scansReceiver), inline("dict_values")},

		{"set.add(item, /)", Mutates | TakesKey, metered(looksUp), inline("set_add")},
		{"set.clear()", Mutates, metered(scansReceiver), inline("set_clear")},
		{"set.difference(items, /)", TakesItems, metered(combines), inline("set_difference")},
		{"set.discard(item, /)", Mutates | TakesKey, metered(looksUp), inline("set_discard")},
		{"set.intersection(items, /)", TakesItems, metered(combines), inline("set_intersection")},
		{"set.issubset(items, /)", TakesItems, metered(combines), inline("set_issubset")},
		{"set.issuperset(items, /)", TakesItems, metered(combines), inline("set_issuperset")},
		{"set.pop()", Mutates | Picks, metered(looksUp), inline("set_pop")},
		{"set.remove(item, /)", Mutates | TakesKey, metered(looksUp), inline("set_remove")},
		{"set.symmetric_difference(items, /)", TakesItems, metered(combines), inline("set_symmetric_difference")},
		{"set.union(*iterables)", TakesItems, metered(combines), inline("set_union")},
		{"set.update(*iterables)", Mutates | TakesItems, metered(hashesArguments), inline("set_update")},
	}
}

// stringRows has the methods of strings and bytes.
func stringRows() []row {
	return []row{
		{"bytes.elems()", Pure, metered(scansReceiver), traps},
		{"string.capitalize()", TakesNumbers, metered(readsText), perLane(Text)},
		{"string.codepoint_ords()", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.codepoints()", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.count(part, start = None, end = None, /)", TakesNumbers, metered(readsText), perLane(Int)},
		{"string.elem_ords()", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.elems()", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.endswith(suffix, start = None, end = None, /)", TakesNumbers, metered(matchesEnds), perLane(Bool)},
		{"string.find(part, start = None, end = None, /)", TakesNumbers, metered(readsText), perLane(Int)},
		{"string.format(*values, **named)", Pure, metered(fillsTemplate), perLane(Formatted)},
		{"string.index(part, start = None, end = None, /)", TakesNumbers, metered(readsText), perLane(Int)},
		{"string.isalnum()", TakesNumbers, metered(readsText), perLane(Bool)},
		{"string.isalpha()", TakesNumbers, metered(readsText), perLane(Bool)},
		{"string.isdigit()", TakesNumbers, metered(readsText), perLane(Bool)},
		{"string.islower()", TakesNumbers, metered(readsText), perLane(Bool)},
		{"string.isspace()", TakesNumbers, metered(readsText), perLane(Bool)},
		{"string.istitle()", TakesNumbers, metered(readsText), perLane(Bool)},
		{"string.isupper()", TakesNumbers, metered(readsText), perLane(Bool)},
		{"string.join(parts, /)", TakesItems, metered(joins), inline("string_join")},
		{"string.lower()", TakesNumbers, metered(readsText), perLane(Text)},
		{"string.lstrip(characters = absent, /)", TakesNumbers, metered(matchesEnds), perLane(Text)},
		{"string.partition(separator, /)", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.removeprefix(prefix, /)", TakesNumbers, metered(readsText), perLane(Text)},
		{"string.removesuffix(suffix, /)", TakesNumbers, metered(readsText), perLane(Text)},
		{"string.replace(old, new, count = -1, /)", TakesNumbers, metered(replaces), perLane(Text)},
		{"string.rfind(part, start = None, end = None, /)", TakesNumbers, metered(readsText), perLane(Int)},
		{"string.rindex(part, start = None, end = None, /)", TakesNumbers, metered(readsText), perLane(Int)},
		{"string.rpartition(separator, /)", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.rsplit(separator = None, count = -1, /)", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.rstrip(characters = absent, /)", TakesNumbers, metered(matchesEnds), perLane(Text)},
		{"string.split(separator = None, count = -1, /)", TakesNumbers, metered(readsText), perLane(Parts)},
		{"string.splitlines(keepends = False, /)", Pure, metered(readsText), perLane(Parts)},
		{"string.startswith(prefix, start = None, end = None, /)", TakesNumbers, metered(matchesEnds), perLane(Bool)},
		{"string.strip(characters = absent, /)", TakesNumbers, metered(matchesEnds), perLane(Text)},
		{"string.title()", TakesNumbers, metered(readsText), perLane(Text)},
		{"string.upper()", TakesNumbers, metered(readsText), perLane(Text)},
	}
}
