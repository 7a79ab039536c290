package syntax

import (
	"maps"
	"slices"
)

// These limit what all the likes of a library copy between them, since copies of copies multiply.
const (
	MaxCopies     = 10_000
	MaxCopiedText = 4 << 20
)

// A like is what the scope of a copy has beyond the library's.
type like struct {
	// root is the outermost of the animations whose like has caused this copy, and definition the innermost.
	root, definition *definition
	// name is that of definition's copy, and prefix starts the names of its descendants. No source can write those.
	name, prefix string
	outer        *scope
	bindings     map[bindingKey]*binding
	// copies holds the name of each animation's copy.
	copies map[*definition]string
	// unbound holds the results of without.
	unbound map[string]*scope
}

// A bindingKey is a name. Animations have one set of names, and values another.
type bindingKey struct {
	name      string
	animation bool
}

// A binding is a with that is in force.
type binding struct {
	*replacement
	file string
	// outer is the scope in which its value is read, so that it may use the name that it replaces.
	outer *scope
	used  bool
}

// A copier keeps track of a library's copies.
type copier struct {
	count, text int
	exhausted   bool
	pending     []pendingCopy
	descendants []*Animation
	// own holds the bindings of the withs in the current root.
	own []*binding
}

type pendingCopy struct {
	in         *scope
	definition *definition
	name       string
}

// copyFamily makes the animation that a definition with a like describes, and the copies of its descendants.
func (s *scope) copyFamily(d *definition) *Animation {
	c := &s.copier
	c.own = nil
	c.count++
	a := s.instantiate(d, d.name)
	for i := 0; i < len(c.pending); i++ {
		next := c.pending[i]
		descendant := next.in.instantiate(next.definition, next.name)
		descendant.Unlisted = true
		c.descendants = append(c.descendants, descendant)
	}
	c.pending = c.pending[:0]
	// After any other fault, what would have used a with may have been left out.
	if len(s.report.faults) == 0 && !s.options.Partial {
		for _, b := range c.own {
			if !b.used {
				s.report.Add(d.file, b.name.pos, "this with replaces nothing: %s and its descendants don't use %s", Quote(d.name), Quote(b.name.text))
			}
		}
	}
	return a
}

// instantiate makes an animation from a definition.
func (s *scope) instantiate(d *definition, name string) *Animation {
	if d.base == "" && s.like == nil {
		if len(d.withs) > 0 {
			s.fail(d.file, d.withs[0].start, "with belongs in a copy, as in: anime %s like OTHER { with NAME value }", d.name)
		}
		return s.builder.build(s, name, d)
	}
	root := d
	if s.like != nil {
		root = s.root
	}
	chain := s.ancestry(d, root)
	if chain == nil {
		return standIn(name, d)
	}
	if d.base != "" {
		s = s.enter(chain, root, name)
	}
	return s.builder.build(s, name, chain...)
}

// standIn returns an animation that has every script, to take the place of one that couldn't be made.
func standIn(name string, d *definition) *Animation {
	a := NewAnimation(name)
	a.File, a.Pos, a.Scripts = d.file, d.pos, make([]Script, MaxScripts)
	return a
}

// ancestry returns d, what d is like, what that is like, and so on. It returns nil if they can't be copied.
func (r *resolver) ancestry(d, root *definition) (chain []*definition) {
	seen := map[*definition]bool{}
	for next := d; r.spend(root, next.size+len(next.name)); {
		chain, seen[next] = append(chain, next), true
		if next.base == "" {
			return chain
		}
		base := r.definitions[next.base]
		switch {
		case base != nil && !seen[base]:
			next = base
			continue
		case r.report.Has(next.file, next.likePos) || r.report.Full() || base == nil && r.report.excused[next.base]:
		case base == nil && !r.options.Partial:
			r.report.Add(next.file, next.likePos, "unknown animation %s%s", Quote(next.base), Hint(next.base, r.animationNames))
		case base != nil && !slices.ContainsFunc(chain, func(d *definition) bool { return r.report.Has(d.file, d.likePos) }):
			r.report.Add(base.file, base.likePos, "%s is a copy of itself: its likes form a cycle", Quote(base.name))
		}
		break
	}
	return nil
}

// spend counts some text as copied for root, and reports whether the library is still within its limits.
func (r *resolver) spend(root *definition, text int) bool {
	c := &r.copier
	c.text += text
	if !c.exhausted && (c.count > MaxCopies || c.text > MaxCopiedText) {
		c.exhausted = true
		r.report.Add(root.file, root.likePos, "too many copies: a library's likes may copy %d animations, and %d MiB of text, at most", MaxCopies, MaxCopiedText>>20)
	}
	return !c.exhausted
}

// inner returns a scope inside s, with the same bindings.
func (s *scope) inner(l like) *scope {
	l.outer, l.bindings, l.copies, l.unbound = s, map[bindingKey]*binding{}, map[*definition]string{}, map[string]*scope{}
	if s.like != nil {
		maps.Copy(l.bindings, s.bindings)
	}
	const textPerBinding = 8
	s.spend(l.root, len(l.bindings)*textPerBinding+len(l.prefix))
	return &scope{resolver: s.resolver, like: &l}
}

// enter returns the scope of a copy. chain is its ancestry.
func (s *scope) enter(chain []*definition, root *definition, name string) *scope {
	// As with fields, the with of a copy replaces that of what it copies.
	taken := map[bindingKey]*definition{}
	for i, d := range chain[:len(chain)-1] {
		if i > 0 && (len(d.withs) == 0 || s.copier.exhausted) {
			continue
		}
		outer := s
		s = s.inner(like{root: root, definition: chain[0], name: name, prefix: name + "."})
		for _, w := range d.withs {
			key, ok := s.keyOf(w, d.file)
			if ok && taken[key] == d && !s.report.Has(d.file, w.name.pos) {
				s.report.Add(d.file, w.name.pos, "with %s is given twice", w.name.text)
			}
			if ok && taken[key] == nil {
				taken[key], s.bindings[key] = d, &binding{replacement: w, file: d.file, outer: outer}
				if outer.like == nil {
					s.copier.own = append(s.copier.own, s.bindings[key])
				}
			}
		}
	}
	// Where the scripts that it copies start their own animation, the copy starts itself.
	for _, d := range chain {
		if s.copies[d] = name; d.scripts > 0 {
			break
		}
	}
	return s
}

// keyOf returns the name that a with replaces, or reports why it can't.
func (r *resolver) keyOf(w *replacement, file string) (key bindingKey, ok bool) {
	key.name = w.name.text
	if w.refused || r.report.Full() || r.report.Has(file, w.name.pos) || r.report.Has(file, w.bare.pos) {
		return key, false
	}
	old, fresh := r.values[key.name], r.values[w.bare.text]
	key.animation = r.definitions[key.name] != nil && (old == nil || fresh == nil && w.bare.text != "")
	switch {
	case key.animation && r.definitions[w.bare.text] != nil:
		return key, true
	case r.options.Partial && (old == nil || key.animation):
	case key.animation && r.report.excused[w.bare.text], old == nil && r.report.excused[key.name]:
	case key.animation && w.bare.text == "":
		r.report.Add(file, w.name.pos, "%s is an animation, so only another animation's name can take its place", Quote(key.name))
	case key.animation:
		r.report.Add(file, w.bare.pos, "unknown animation %s%s", Quote(w.bare.text), Hint(w.bare.text, r.animationNames))
	case old == nil:
		r.report.Add(file, w.name.pos, "this with replaces nothing: there is no constant, curve, gradient or animation %s%s",
			Quote(key.name), Hint(key.name, slices.Concat(r.valueNames, r.animationNames)))
	case old.kind == paramKind:
		r.report.Add(file, w.name.pos, "with can't replace %s: it is a parameter, which the game sets", Quote(key.name))
	case old.kind == constKind && w.bare.text != "":
		r.report.Add(file, w.bare.pos, "%s is a constant, so it needs a value in its place; for another constant's, write $%s", Quote(key.name), w.bare.text)
	case old.kind != constKind && w.curveName() == nil:
		r.report.Add(file, w.name.pos, "%s is a %s, so only another %[2]s's name can take its place", Quote(key.name), declarationNouns[old.kind])
	default:
		return key, true
	}
	return key, false
}

// curveName returns the name that is the with's whole value, with or without a $. It is nil if there is none.
func (w *replacement) curveName() *atom {
	if w.bare.text != "" {
		return &w.bare
	}
	if t := &w.terms[0]; len(w.terms) == 1 && !t.ranged && t.pick == "" && t.first.kind == nameAtom && !t.first.negated && t.first.unit == noUnit {
		return &t.first
	}
	return nil
}

// binding returns the with that replaces a name, or nil, and notes that it has been of use.
func (s *scope) binding(key bindingKey) *binding {
	if s.like == nil {
		return nil
	}
	b := s.bindings[key]
	if b != nil {
		b.used = true
	}
	return b
}

// child returns the name of the animation that "emit name" starts in this scope. It asks for a copy if there is none yet.
func (s *scope) child(name string) string {
	if s.like == nil {
		return name
	}
	in := s
	for b := s.binding(bindingKey{name, true}); b != nil && !s.copier.exhausted; b = b.outer.binding(bindingKey{name, true}) {
		in, name = in.without(name), b.bare.text
	}
	d := s.definitions[name]
	if d == nil || s.copier.exhausted {
		return name
	}
	if copied, made := in.copies[d]; made {
		return copied
	}
	// A copy that held a copy of itself would never end.
	for around := in; around.like != nil; around = around.outer {
		if s.spend(s.root, 1); around.definition == d {
			return around.name
		}
	}
	in.copies[d] = in.prefix + name
	s.copier.count++
	s.spend(s.root, len(in.prefix))
	s.copier.pending = append(s.copier.pending, pendingCopy{in, d, in.copies[d]})
	return in.copies[d]
}

// without returns the scope of the animation that takes another's place. There the other is itself again, so that its
// replacement may start it.
func (s *scope) without(animation string) *scope {
	if s.unbound[animation] == nil {
		inner := s.inner(like{root: s.root, definition: s.definition, name: s.name, prefix: s.prefix + animation + "="})
		delete(inner.bindings, bindingKey{animation, true})
		s.unbound[animation] = inner
	}
	return s.unbound[animation]
}
