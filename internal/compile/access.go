package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// methodsOf lists the methods of each type that has nothing else.
var methodsOf = map[string][]string{
	"string": starlark.String("").AttrNames(), "list": new(starlark.List).AttrNames(),
	"dict": new(starlark.Dict).AttrNames(), "set": new(starlark.Set).AttrNames(),
}

var recordMethods = []string{"get", "items", "keys", "values"}

func attributeOfConstant(x starlark.Value, name string) starlark.Value {
	if x, ok := x.(starlark.HasAttrs); ok {
		if v, err := x.Attr(name); err == nil {
			return v
		}
	}
	return nil
}

// attribute compiles x.name.
func (c *compiler) attribute(x value, name string) value {
	if constant, ok := x.(starlark.Value); ok {
		return c.alive(attributeOfConstant(constant, name))
	}
	if methods, ok := methodsOf[c.typeOf(x)]; ok {
		return c.method(x, methods, name)
	}
	if v, ok := c.tabulate(x, maxRows, func(x starlark.Value) starlark.Value { return attributeOfConstant(x, name) }); ok {
		return v
	}
	if r, ok := x.(*dynamic); ok && (len(r.IDs) > 0 || r.HasNumbers() && r.Text) {
		return c.cases(x, func(part value) value { return c.attribute(part, name) })
	}
	if record, ok := x.(*object); ok && record.Kind == shapes.Record {
		return c.fieldAt(record, starlark.String(name), func() value { return c.method(record, recordMethods, name) })
	}
	o, field := c.field(x, name)
	return c.readable(c.cell(o, field))
}

// method returns x's method of that name, which must be among those listed.
func (c *compiler) method(x value, methods []string, name string) value {
	if !slices.Contains(methods, name) {
		c.fail()
	}
	return c.newObject(shapes.Shape{Kind: shapes.Method, Names: []string{name}}, []value{x})
}

func (c *compiler) field(x value, name string) (*object, int) {
	o, ok := x.(*object)
	if !ok || o.Kind != shapes.State || !slices.Contains(o.Names, name) {
		c.fail()
	}
	return o, slices.Index(o.Names, name)
}

func (c *compiler) hasAttribute(x value, name string) value {
	return c.cases(x, func(part value) value {
		if constant, ok := part.(starlark.Value); ok {
			return starlark.Bool(attributeOfConstant(constant, name) != nil || builtins.StoredField(constant, name) != nil)
		}
		if o, ok := part.(*object); ok && (o.Kind == shapes.State || o.Kind == shapes.Record) {
			isMethod := o.Kind == shapes.Record && slices.Contains(recordMethods, name)
			return starlark.Bool(isMethod || slices.Contains(o.Names, name))
		}
		return starlark.Bool(slices.Contains(methodsOf[c.typeOf(part)], name))
	})
}

func (c *compiler) setField(x value, name string, v value) {
	c.forCases(x, func(part value) {
		o, field := c.field(part, name)
		c.setCell(o, field, v)
	})
}

func indexOfConstant(x, index starlark.Value) starlark.Value {
	switch x := x.(type) {
	case starlark.Mapping:
		if v, found, _ := x.Get(index); found {
			return v
		}
	case starlark.Indexable:
		i, err := starlark.AsInt32(index)
		if i < 0 {
			i += x.Len()
		}
		if err == nil && 0 <= i && i < x.Len() {
			return x.Index(i)
		}
	}
	return nil
}

// index compiles x[index].
func (c *compiler) index(x, index value) value {
	if index, ok := index.(starlark.Value); ok {
		if v, ok := c.tabulate(x, maxRows, func(x starlark.Value) starlark.Value { return indexOfConstant(x, index) }); ok {
			return v
		}
	}
	return c.cases(x, func(x value) value {
		switch shapes.Kind(c.typeOf(x)) {
		case shapes.Dict, shapes.Record:
			return c.valueAt(x, index, nil)
		case shapes.List, shapes.Tuple, shapes.Range:
			if o, ok := x.(*object); ok && o.class != nil && o.Grows {
				return c.load(o, 0, c.whole(index))
			}
			return c.itemAt(x, c.within(c.fromStart(x, c.whole(index)), 0, 1<<31-1))
		case "string":
			return c.perTrial(resultKind{text: true}, []value{x, index}, func(args starlark.Tuple) starlark.Value { return indexOfConstant(args[0], args[1]) })
		}
		return c.fail()
	})
}

func (c *compiler) setIndex(x, index, item value) {
	c.forCases(x, func(x value) {
		if o := c.mutable(x, shapes.List, shapes.Dict); o.Kind == shapes.List {
			c.setItem(o, c.whole(index), item)
		} else {
			c.storeKey(o, index, item)
		}
	})
}

// callMethod compiles receiver.name(args).
func (c *compiler) callMethod(receiver value, name string, args arguments) value {
	apply := func(all starlark.Tuple) starlark.Value {
		return callConstant(builtins.LimitMethod(attributeOfConstant(all[0], name)), all[1:], args.names)
	}
	operands := slices.Concat([]value{receiver}, args.positional, args.named)
	t := c.typeOf(receiver)
	if constants, ok := allConstant(operands); ok {
		result := c.folded(apply(constants), nil)
		if c.spendOn(result); name == "get" || name == "setdefault" || name == "pop" {
			return result
		}
		return c.fresh(result)
	}
	if t == "string" && name != "join" {
		return c.stringMethod(name, operands, apply)
	}
	if t == string(shapes.Record) {
		t = string(shapes.Dict)
	}
	fn := c.lib.functions[t+"_"+name]
	if fn == nil || len(args.names) > 0 && t+"_"+name != "dict_update" {
		c.fail()
	}
	args.positional = operands[:1+len(args.positional)]
	return c.call(fn, args)
}

func (c *compiler) stringMethod(name string, operands []value, apply func(starlark.Tuple) starlark.Value) value {
	gives := resultKind{text: true}
	switch name {
	case "format":
		gives = givesText
	case "count", "find", "rfind", "index", "rindex":
		gives = givesInt
	case "startswith", "endswith", "isalnum", "isalpha", "isdigit", "islower", "isspace", "istitle", "isupper":
		gives = givesBool
	case "split", "rsplit", "splitlines", "partition", "rpartition", "elems", "elem_ords", "codepoints", "codepoint_ords":
		return c.cases(operands[0], func(text value) value {
			constants, ok := allConstant(append([]value{text}, operands[1:]...))
			if !ok {
				c.refuse("this splits a string that was made from rolls", "keep its parts apart")
			}
			return c.fresh(c.folded(apply(constants), nil))
		})
	}
	return c.perTrial(gives, operands, apply)
}

// callConstant calls a built-in whose last arguments have the given names. It returns nil for an error.
func callConstant(fn starlark.Value, args starlark.Tuple, names []string) starlark.Value {
	if fn == nil {
		return nil
	}
	positional := len(args) - len(names)
	var named []starlark.Tuple
	for i, name := range names {
		named = append(named, starlark.Tuple{starlark.String(name), args[positional+i]})
	}
	v, err := starlark.Call(new(starlark.Thread), fn, args[:positional], named)
	if err != nil {
		return nil
	}
	return v
}
