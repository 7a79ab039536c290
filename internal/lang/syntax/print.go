package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// Print returns source text for a tree: some parameters, and animations with the curves that they read. It leaves out the
// fields that have their defaults, and spells commands with their letters. The text means what the tree does, except that
// Unlisted animations become ordinary ones.
func Print(animations []*Animation, params ...Param) []byte {
	p := treePrinter{curveNames: map[*Curve]string{}, taken: map[string]bool{}}
	for i := range params {
		if !p.taken[params[i].Name] {
			p.add(declarationPiece, Pos{}, "param "+params[i].Name+" "+params[i].valueText())
		}
		p.taken[params[i].Name] = true
	}
	for _, a := range animations {
		for _, c := range a.Curves {
			p.addCurve(c)
		}
		p.addCurve(a.Shading.Ramp)
	}
	for _, a := range animations {
		p.addAnimation(a)
	}
	return layOut(p.pieces)
}

type treePrinter struct {
	outline
	// Several curves of a tree may come from one declaration, so each gets a name that isn't yet taken.
	curveNames map[*Curve]string
	taken      map[string]bool
}

func (p *treePrinter) addCurve(c *Curve) {
	if c == nil || p.curveNames[c] != "" {
		return
	}
	name := c.Name
	for n := len(p.taken); p.taken[name]; n++ {
		name = c.Name + "_" + strconv.Itoa(n)
	}
	p.curveNames[c], p.taken[name] = name, true
	kind := curveKind + declarationKind(bit(c.Lanes > 1))
	p.add(openKeys, Pos{}, strings.TrimSpace(declarationKeywords[kind]+" "+name+" "+spanWords[c.Span]))
	for _, key := range c.Keys {
		value := spellNumber(key.Value[0])
		if kind == gradientKind {
			value = spellColor(key.Value[:c.Lanes], 1)
		}
		p.addWordy(commandPiece, Pos{}, spellNumber(key.Time)+":"+value)
	}
	p.add(closeSection, Pos{}, "}")
}

// sourceName turns the marks in the name of an Unlisted animation into ones that a source can have.
func sourceName(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, ".", "__"), "=", "___")
}

func (p *treePrinter) addAnimation(a *Animation) {
	defaults := NewAnimation(a.Name)
	if defaults.Frames = a.Columns * a.Rows; a.Packing != nil {
		defaults.Frames = a.Frames
	}
	p.add(openAnimation, Pos{}, sourceName(a.Name))
	p.addFields(fields, a, defaults)
	for _, section := range [...]string{"mask", "pre_script"} {
		start := len(p.pieces)
		p.add(openGroup, Pos{}, section)
		if p.addFields(fieldsOf(section), a, defaults); len(p.pieces) == start+1 {
			p.pieces = p.pieces[:start]
		} else {
			p.add(closeSection, Pos{}, "}")
		}
	}
	for _, s := range a.Scripts {
		p.add(openScript, Pos{}, "script")
		p.addCommands(s, speller{a, p.curveNames})
		p.add(closeSection, Pos{}, "}")
	}
	p.add(closeSection, Pos{}, "}")
}

func (p *treePrinter) addFields(table []*field, a, defaults *Animation) {
	for _, f := range table {
		switch {
		case f.gradient != nil:
			if c := *f.gradient(a); c != nil {
				p.add(fieldPiece, Pos{}, f.name+" "+p.curveNames[c])
			}
		case f.asset != nil && f.asset(a).Kind == FileAsset:
			p.add(fieldPiece, Pos{}, f.name+` "`+f.asset(a).Name+`"`)
		case f.asset != nil && f.asset(a).Kind == BuiltinAsset:
			p.add(fieldPiece, Pos{}, f.name+` "`+BuiltinPrefix+f.asset(a).Name+`"`)
		case f.onlyText:
		case f.given != nil && f.given(a), f.name == "size" && a.Drawn(), !slices.Equal(f.get(a), f.get(defaults)):
			p.add(fieldPiece, Pos{}, f.text(f.get(a)))
		}
	}
}

func (p *treePrinter) addCommands(s Script, spell speller) {
	for _, c := range s {
		switch text := spell.command(c.Action); {
		case c.Block != nil:
			p.add(openNest, Pos{}, text+" {")
			p.addCommands(*c.Block, spell)
			p.add(closeBrace, Pos{}, "}")
		case c.Op == OpLoop:
			p.add(openNest, Pos{}, text)
		case c.Op == OpEndLoop:
			p.add(closeBracket, Pos{}, text)
		default:
			p.add(commandPiece, Pos{}, text)
		}
	}
}
