package syntax

type pieceKind uint8

const (
	openAnimation pieceKind = iota
	// openGroup starts a section of fields, openScript a script, and openKeys a curve or a gradient.
	openGroup
	openScript
	openKeys
	// closeSection ends any of the above.
	closeSection
	declarationPiece
	fieldPiece
	// A commandPiece may also be a curve's key.
	commandPiece
	// openNest starts a loop or a block. closeBracket or closeBrace ends it.
	openNest
	closeBracket
	closeBrace
	commentPiece
)

// A piece is the unit of layout: something that is never split across lines, in its canonical spelling.
type piece struct {
	kind pieceKind
	// trails marks a comment that has something before it on its line.
	trails bool
	// wordy marks a command in words. It has spaces of its own, so two part it from its neighbours.
	wordy bool
	pos   Pos
	text  string
}

func (p *piece) closesNest() bool { return p.kind == closeBracket || p.kind == closeBrace }

// An outline is a file as the layout sees it.
type outline struct{ pieces []piece }

func (o *outline) add(kind pieceKind, pos Pos, text string) {
	o.pieces = append(o.pieces, piece{kind: kind, pos: pos, text: text})
}

func (o *outline) addWordy(kind pieceKind, pos Pos, text string) {
	o.pieces = append(o.pieces, piece{kind: kind, wordy: true, pos: pos, text: text})
}

// addComment records a comment that starts at pos. spaceStart is where the white space before it starts.
func (o *outline) addComment(text string, spaceStart, pos Pos) {
	trails := spaceStart.Line == pos.Line && spaceStart.Column > 1
	o.pieces = append(o.pieces, piece{kind: commentPiece, trails: trails, pos: pos, text: text})
}
