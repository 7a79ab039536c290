package syntax

// This file holds the language as it is written, which is what the parser gives its listener. No name in it has been
// looked up, no unit converted and no number checked.

// A listener receives what the parser reads, in the order of the text. Brackets and braces always come in pairs, whatever
// the faults. A setting or a phrase is valid only until the call returns.
type listener interface {
	declare(*declaration)
	beginAnimation(*definition)
	with(*replacement)
	// beginSection starts a script, a pre_script or a mask. endSection ends one of those, or an animation.
	beginSection(keyword string, pos Pos)
	endSection(pos Pos)
	field(*setting)
	command(*phrase)
	// endBlock ends what the last open phrase began. forgotten says that its bracket or brace is missing.
	endBlock(pos Pos, forgotten bool)
}

type atomKind uint8

const (
	numberAtom atomKind = iota
	// A nameAtom is $NAME, -$NAME or a die.
	nameAtom
	stringAtom
)

// An atom is a number, a string, or a name that stands for a value.
type atom struct {
	kind    atomKind
	negated bool
	unit    unit
	pos     Pos
	number  float64
	text    string
}

// A term is what stands between two commas: an atom or a range, and perhaps a $ that picks from it.
type term struct {
	first, second atom
	ranged        bool
	// unitLast says that the unit stands after the pick, as in 0..600$x/s.
	unitLast bool
	pick     string
	pickPos  Pos
}

// last returns the atom whose unit serves the whole term.
func (t *term) last() *atom {
	if t.ranged {
		return &t.second
	}
	return &t.first
}

// A spelling says how a command's name is written.
type spelling uint8

const (
	asLetter spelling = iota
	asBangWord
	asWord
	// asTickLoop is over or forever, which wait a tick at the end of each pass.
	asTickLoop
	// asPlay is play, which stands for frames and waits. Its op is OpWait.
	asPlay
)

// A phrase is a command as it is written.
type phrase struct {
	pos      Pos
	op       Op
	form     Form
	ease     Ease
	spelling spelling
	// opens says that a loop's body or a block follows.
	opens bool
	// refused says that the parser has reported a fault in it, and unknown that even op means nothing.
	refused, unknown bool
	terms            []term
	// names holds an emit's child, an until's signal, an along's curves or a blend's mode.
	names []atom
	// script, count and distance point into terms. Only an emit has them, and each may be nil.
	script, count, distance *term
}

// A setting is a field as it is written. Its value is either terms or a word.
type setting struct {
	name string
	// field is nil if there is no field of that name.
	field         *field
	pos, valuePos Pos
	refused       bool
	terms         []term
	word          string
}

type declarationKind uint8

const (
	constKind declarationKind = iota
	paramKind
	curveKind
	gradientKind
)

var (
	declarationKeywords = [...]string{constKind: "const", paramKind: "param", curveKind: "curve", gradientKind: "gradient"}
	declarationNouns    = [...]string{constKind: "constant", paramKind: "parameter", curveKind: "curve", gradientKind: "gradient"}
	spanWords           = [...]string{Straight: "", Smooth: "smooth", Steps: "steps"}
)

// A declaration names a constant, a parameter, a curve or a gradient.
type declaration struct {
	kind    declarationKind
	span    Span
	refused bool
	name    string
	file    string
	// start is where its keyword is, pos its name, and end a curve's closing brace.
	start, pos, end Pos
	// terms holds a constant's value or a parameter's default. For a curve it holds each key's time and then its value.
	terms []term
	// limits is nil, or what follows a parameter's "in".
	limits *term
}

// A replacement is a with. Its value is either terms or the name of a curve, a gradient or an animation.
type replacement struct {
	start      Pos
	name, bare atom
	terms      []term
	refused    bool
}

// A definition is an anime block. It keeps only the text of its fields and scripts, which is far smaller than their
// phrases would be. They are parsed again once all the library's names are known, and again for each copy.
type definition struct {
	name, file string
	start, pos Pos
	// base is what follows like, at likePos, if anything does.
	base    string
	likePos Pos
	withs   []*replacement
	// body starts after the opening brace, and is size bytes long. A definition from Go has only its scripts
	// there, and is read through replay. That is a function, and no *Draft, so that a game which has no drafts links none.
	body   cursor
	size   int
	replay func(*parser, *Report)
	// scripts is how many it has, and lengths estimates the number of commands in each. plays says that one has a play.
	scripts int
	lengths [MaxScripts]int32
	plays   bool
	// unclosed says that its closing brace is missing, and so perhaps some of its fields.
	unclosed bool
}
