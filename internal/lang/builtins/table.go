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
		{"chance(p)", Rolls, random(chance), intrinsic},
		{"randint(lo, hi)", Rolls, random(randint), intrinsic},
		{"uniform(lo, hi)", Rolls, random(uniform), intrinsic},
		{"normal(mean, sd)", Rolls, random(normal), intrinsic},
		{"binomial(n, p)", Rolls, random(binomial), intrinsic},
		{"round_random(x)", Rolls, random(roundRandom), intrinsic},
		{"dice(n, sides)", Rolls, random(dice), intrinsic},
		{"roll(n, sides)", Rolls, random(roll), inline("builtin_roll")},
		{"choice(items, weights = None)", Rolls | Picks, random(choice), inline("builtin_choice")},
		{"shuffle(items)", Rolls | Mutates, random(shuffle), inline("builtin_shuffle")},
	}
}

// ownRows has the rest of what Swingset adds to Starlark.
func ownRows() []row {
	return []row{
		{"sum(iterable, start = 0)", MayPick, own(sum), inline("builtin_sum")},
		{"round(x, digits = None)", Pure, own(round), intrinsic},
		{"clamp(x, lo, hi)", Pure, own(clamp), intrinsic},
		{"state(**fields)", HasIdentity, own(newState), intrinsic},
		{"ratio(numerator, denominator)", Pure, own(newRatio), intrinsic},
		{"tally(pairs = (), /, **named)", Pure, own(newTally), inline("builtin_tally")},
		{"series(values, start = 1, step = 1, axis = 'day')", HasIdentity, own(newSeries), intrinsic},
		{"timeline(step, until, axis = 'time')", HasIdentity, own(newTimeline), intrinsic},
		{"timeline.add(time, amount)", Mutates, unmetered, inline("timeline_add")},
		{"timeline.set(time, level)", Mutates, unmetered, inline("timeline_set")},
		{"timeline.end(time)", Mutates, unmetered, inline("timeline_end")},
		{"param(default, doc = None, min = None, max = None, choices = None, origin = None, whole = None)", Pure, own(newParam), traps},
		{"table(path, sheet = None, key = absent)", Loads, own(table), traps},
	}
}

// mathRows has the common members of Starlark's and Python's math modules,
// computed so that every processor gives the same bits.
func mathRows() []row {
	return []row{
		{"math.floor(x)", Pure, own(toWhole(math.Floor)), intrinsic},
		{"math.ceil(x)", Pure, own(toWhole(math.Ceil)), intrinsic},
		{"math.trunc(x)", Pure, own(toWhole(math.Trunc)), intrinsic},
		{"math.round(x)", Pure, own(ofOne(math.Round)), perLane(Float)},
		{"math.fabs(x)", Pure, own(ofOne(math.Abs)), intrinsic},
		{"math.sqrt(x)", Pure, own(ofOne(math.Sqrt)), intrinsic},
		{"math.copysign(x, y)", Pure, own(ofTwo(math.Copysign)), perLane(Float)},
		{"math.mod(x, y)", Pure, own(ofTwo(math.Mod)), perLane(Float)},
		{"math.remainder(x, y)", Pure, own(ofTwo(math.Remainder)), perLane(Float)},
		{"math.degrees(x)", Pure, own(ofOne(degrees)), perLane(Float)},
		{"math.radians(x)", Pure, own(ofOne(radians)), perLane(Float)},
		{"math.exp(x)", Pure, slow(ofOne(portable.Exp)), intrinsic},
		{"math.pow(x, y)", Pure, slow(ofTwo(portable.Pow)), intrinsic},
		{"math.log(x, base = e)", Pure, slow(logarithm), intrinsicOr(perLane(Float))},
		{"math.log2(x)", Pure, slow(ofOne(log2)), perLane(Float)},
		{"math.log10(x)", Pure, slow(ofOne(log10)), perLane(Float)},
		{"math.sin(x)", Pure, slow(ofOne(portable.Sin)), perLane(Float)},
		{"math.cos(x)", Pure, slow(ofOne(portable.Cos)), perLane(Float)},
		{"math.tan(x)", Pure, slow(ofOne(portable.Tan)), perLane(Float)},
		{"math.asin(x)", Pure, slow(ofOne(portable.Asin)), perLane(Float)},
		{"math.acos(x)", Pure, slow(ofOne(portable.Acos)), perLane(Float)},
		{"math.atan(x)", Pure, slow(ofOne(portable.Atan)), perLane(Float)},
		{"math.sinh(x)", Pure, slow(ofOne(portable.Sinh)), perLane(Float)},
		{"math.cosh(x)", Pure, slow(ofOne(portable.Cosh)), perLane(Float)},
		{"math.tanh(x)", Pure, slow(ofOne(portable.Tanh)), perLane(Float)},
		{"math.atan2(x, y)", Pure, slow(ofTwo(portable.Atan2)), perLane(Float)},
		{"math.hypot(x, y)", Pure, slow(ofTwo(portable.Hypot)), perLane(Float)},
	}
}

// universeRows has Starlark's own functions.
func universeRows() []row {
	return []row{
		{"abs(x, /)", Pure, unmetered, intrinsic},
		{"all(items, /)", Pure, metered(scans), inline("builtin_all")},
		{"any(items, /)", Pure, metered(scans), inline("builtin_any")},
		{"bool(x = False, /)", Pure, unmetered, intrinsic},
		{"bytes(x, /)", Pure, metered(copies), traps},
		{"chr(code, /)", Pure, unmetered, perLane(Text)},
		{"dict(pairs = (), /, **named)", Pure, metered(hashesPairs), inline("builtin_dict")},
		{"dir(x, /)", Pure, unmetered, intrinsic},
		{"enumerate(items, start = 0, /)", Pure, metered(copies), inline("builtin_enumerate")},
		{"fail(*parts, sep = ' ')", Pure, metered(formats), traps},
		{"float(x = 0.0, /)", Pure, meteredBeyondNumbers(scans), intrinsic},
		{"getattr(x, name, default = absent, /)", MayPick, own(getattr), intrinsicOr(inline("builtin_getattr"))},
		{"hasattr(x, name, /)", Pure, unmetered, intrinsic},
		{"hash(text, /)", Pure, metered(scans), perLane(Int)},
		{"int(x, base = 10)", Pure, meteredBeyondNumbers(parses), intrinsicOr(perLane(Int))},
		{"len(x, /)", Pure, unmetered, intrinsic},
		{"list(items = (), /)", Pure, metered(copies), inline("builtin_list")},
		{"max(*items, key = absent)", Picks | CallsBack, meteredBeyondNumbers(ranks), intrinsicOr(inline("builtin_max"))},
		{"min(*items, key = absent)", Picks | CallsBack, meteredBeyondNumbers(ranks), intrinsicOr(inline("builtin_min"))},
		{"ord(character, /)", Pure, unmetered, perLane(Int)},
		{"print(*parts, sep = ' ')", Prints, own(printLine), intrinsic},
		{"range(start_or_stop, stop = absent, step = 1, /)", Pure, unmetered, intrinsic},
		{"repr(x, /)", Pure, metered(formats), perLane(Formatted)},
		{"reversed(items, /)", Pure, metered(copies), inline("builtin_reversed")},
		{"set(items = (), /)", Pure, metered(hashesItems), inline("builtin_set")},
		{"sorted(iterable, key = absent, reverse = False)", CallsBack, metered(sorts), inline("builtin_sorted")},
		{"str(x, /)", Pure, metered(formats), intrinsicOr(perLane(Formatted))},
		{"tuple(items = (), /)", Pure, metered(copies), intrinsic},
		{"type(x, /)", Pure, unmetered, intrinsic},
		{"zip(*iterables)", Pure, metered(zips), inline("builtin_zip")},
	}
}

// collectionRows has the methods of lists, dicts, records and sets.
func collectionRows() []row {
	return []row{
		{"list.append(item, /)", Mutates, unmetered, inline("list_append")},
		{"list.clear()", Mutates, metered(shifts), inline("list_clear")},
		{"list.extend(items, /)", Mutates, metered(extends), inline("list_extend")},
		{"list.index(item, start = None, end = None, /)", Pure, metered(searches), inline("list_index")},
		{"list.insert(index, item, /)", Mutates, metered(shifts), inline("list_insert")},
		{"list.pop(index = -1, /)", Mutates | Picks, metered(pops), inline("list_pop")},
		{"list.remove(item, /)", Mutates, metered(searches), inline("list_remove")},

		{"dict.clear()", Mutates, metered(scansReceiver), inline("dict_clear")},
		{"dict.get(key, default = None, /)", Picks, metered(looksUp), inline("dict_get")},
		{"dict.items()", Pure, metered(scansReceiver), inline("dict_items")},
		{"dict.keys()", Pure, metered(scansReceiver), inline("dict_keys")},
		{"dict.pop(key, default = absent, /)", Mutates | Picks, metered(looksUp), inline("dict_pop")},
		{"dict.popitem()", Mutates, metered(looksUp), inline("dict_popitem")},
		{"dict.setdefault(key, default = None, /)", Mutates | Picks, metered(looksUp), inline("dict_setdefault")},
		{"dict.update(pairs = (), /, **named)", Mutates, metered(hashesPairs), inline("dict_update")},
		{"dict.values()", Pure, metered(scansReceiver), inline("dict_values")},

		{"record.get(key, default = None, /)", Picks, metered(looksUp), inline("dict_get")},
		{"record.items()", Pure, metered(scansReceiver), inline("dict_items")},
		{"record.keys()", Pure, metered(scansReceiver), inline("dict_keys")},
		{"record.values()", Pure, metered(scansReceiver), inline("dict_values")},

		{"set.add(item, /)", Mutates, metered(looksUp), inline("set_add")},
		{"set.clear()", Mutates, metered(scansReceiver), inline("set_clear")},
		{"set.difference(items, /)", Pure, metered(combines), inline("set_difference")},
		{"set.discard(item, /)", Mutates, metered(looksUp), inline("set_discard")},
		{"set.intersection(items, /)", Pure, metered(combines), inline("set_intersection")},
		{"set.issubset(items, /)", Pure, metered(combines), inline("set_issubset")},
		{"set.issuperset(items, /)", Pure, metered(combines), inline("set_issuperset")},
		{"set.pop()", Mutates | Picks, metered(looksUp), inline("set_pop")},
		{"set.remove(item, /)", Mutates, metered(looksUp), inline("set_remove")},
		{"set.symmetric_difference(items, /)", Pure, metered(combines), inline("set_symmetric_difference")},
		{"set.union(*iterables)", Pure, metered(combines), inline("set_union")},
		{"set.update(*iterables)", Mutates, metered(hashesArguments), inline("set_update")},
	}
}

// stringRows has the methods of strings and bytes.
func stringRows() []row {
	return []row{
		{"bytes.elems()", Pure, metered(scansReceiver), traps},
		{"string.capitalize()", Pure, metered(readsText), perLane(Text)},
		{"string.codepoint_ords()", Pure, metered(readsText), perLane(Parts)},
		{"string.codepoints()", Pure, metered(readsText), perLane(Parts)},
		{"string.count(part, start = None, end = None, /)", Pure, metered(readsText), perLane(Int)},
		{"string.elem_ords()", Pure, metered(readsText), perLane(Parts)},
		{"string.elems()", Pure, metered(readsText), perLane(Parts)},
		{"string.endswith(suffix, start = None, end = None, /)", Pure, metered(matchesEnds), perLane(Bool)},
		{"string.find(part, start = None, end = None, /)", Pure, metered(readsText), perLane(Int)},
		{"string.format(*values, **named)", Pure, metered(fillsTemplate), perLane(Formatted)},
		{"string.index(part, start = None, end = None, /)", Pure, metered(readsText), perLane(Int)},
		{"string.isalnum()", Pure, metered(readsText), perLane(Bool)},
		{"string.isalpha()", Pure, metered(readsText), perLane(Bool)},
		{"string.isdigit()", Pure, metered(readsText), perLane(Bool)},
		{"string.islower()", Pure, metered(readsText), perLane(Bool)},
		{"string.isspace()", Pure, metered(readsText), perLane(Bool)},
		{"string.istitle()", Pure, metered(readsText), perLane(Bool)},
		{"string.isupper()", Pure, metered(readsText), perLane(Bool)},
		{"string.join(parts, /)", Pure, metered(joins), inline("string_join")},
		{"string.lower()", Pure, metered(readsText), perLane(Text)},
		{"string.lstrip(characters = absent, /)", Pure, metered(matchesEnds), perLane(Text)},
		{"string.partition(separator, /)", Pure, metered(readsText), perLane(Parts)},
		{"string.removeprefix(prefix, /)", Pure, metered(readsText), perLane(Text)},
		{"string.removesuffix(suffix, /)", Pure, metered(readsText), perLane(Text)},
		{"string.replace(old, new, count = -1, /)", Pure, metered(replaces), perLane(Text)},
		{"string.rfind(part, start = None, end = None, /)", Pure, metered(readsText), perLane(Int)},
		{"string.rindex(part, start = None, end = None, /)", Pure, metered(readsText), perLane(Int)},
		{"string.rpartition(separator, /)", Pure, metered(readsText), perLane(Parts)},
		{"string.rsplit(separator = None, count = -1, /)", Pure, metered(readsText), perLane(Parts)},
		{"string.rstrip(characters = absent, /)", Pure, metered(matchesEnds), perLane(Text)},
		{"string.split(separator = None, count = -1, /)", Pure, metered(readsText), perLane(Parts)},
		{"string.splitlines(keepends = False, /)", Pure, metered(readsText), perLane(Parts)},
		{"string.startswith(prefix, start = None, end = None, /)", Pure, metered(matchesEnds), perLane(Bool)},
		{"string.strip(characters = absent, /)", Pure, metered(matchesEnds), perLane(Text)},
		{"string.title()", Pure, metered(readsText), perLane(Text)},
		{"string.upper()", Pure, metered(readsText), perLane(Text)},
	}
}
