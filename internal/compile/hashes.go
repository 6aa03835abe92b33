package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

// Compiled dicts find a key by == alone. That is what hashing finds only if equal keys have equal hashes and
// a key's hash never changes. So __hash__ may read only attributes that __eq__ reads and that are set once.

// An attributeOf names an attribute of a class's instances.
type attributeOf struct {
	class *builtins.Class
	name  string
}

// hashWatch holds what is known of the attributes on which hashes depend.
type hashWatch struct {
	hashed, reassigned map[attributeOf]bool
	// read is set while a method is compiled only to see what it reads.
	read map[attributeOf]bool
}

func newHashWatch() hashWatch {
	return hashWatch{hashed: map[attributeOf]bool{}, reassigned: map[attributeOf]bool{}}
}

func attributeAt(o *object, name string) attributeOf {
	class, _ := o.Class.(*builtins.Class)
	return attributeOf{class, name}
}

// requireSteadyHash refuses a key that == and its hash might not find alike.
func (c *compiler) requireSteadyHash(key *object) {
	class := c.classOf(key)
	method, ok := class.Special("__hash__").(*interp.Function)
	isFrozen := ok && method.Module.IsLibrary && class.HasSpecial("__delattr__")
	if !ok || isFrozen {
		return
	}
	hashed := c.attributesRead(method, key)
	equal := class.Special("__eq__")
	var compared map[attributeOf]bool
	if equal != nil {
		compared = c.attributesRead(equal, key, key)
	}
	for attribute := range hashed {
		if equal != nil && !compared[attribute] {
			c.refuse("two keys here can be equal and yet have different hashes", "hash only what __eq__ compares")
		}
		c.hashes.hashed[attribute] = true
	}
	for attribute := range hashed {
		c.checkHashed(attribute)
	}
}

// attributesRead compiles a call, takes it back, and returns the attributes that it has read.
func (c *compiler) attributesRead(method starlark.Value, args ...value) map[attributeOf]bool {
	read, outer := map[attributeOf]bool{}, c.hashes.read
	c.hashes.read = read
	m := c.setMark()
	end := c.under(c.at, func() { c.invoke(method, args...) })
	c.rewind(m)
	c.dropMark(m)
	c.hashes.read = outer
	if end == nil {
		c.fail()
	}
	return read
}

// watchedHash stands for hash(x) in a call that will be taken back.
func (c *compiler) watchedHash(x value) value {
	c.requireHashable(x)
	return integer(0)
}

// identityHash is object.__hash__, which has no value in compiled code.
func (c *compiler) identityHash(x value) value {
	o, ok := x.(*object)
	if !ok || c.hashes.read == nil {
		c.refuse("this needs the hash of an object's identity", "use the object itself as the key")
	}
	c.noteRead(o, "")
	return integer(0)
}

// noteRead notes that an attribute is read. The empty name stands for an instance's identity.
func (c *compiler) noteRead(o *object, name string) {
	if c.hashes.read != nil && o.Kind == shapes.Instance {
		c.hashes.read[attributeAt(o, name)] = true
	}
}

// noteStore notes that an instance's i-th attribute is about to be set.
func (c *compiler) noteStore(o *object, i int) {
	if _, mayHave := c.knownFields(o); mayHave(i) {
		attribute := attributeAt(o, o.Names[i])
		c.hashes.reassigned[attribute] = true
		c.checkHashed(attribute)
	}
}

func (c *compiler) checkHashed(attribute attributeOf) {
	if c.hashes.hashed[attribute] && c.hashes.reassigned[attribute] {
		c.refuse("a "+attribute.class.Name+" is used as a key, and its hash depends on an attribute that changes",
			"hash only attributes that are set once")
	}
}
