package syntax

type pieceKind uint8

const (
	openAnimation pieceKind = iota
	openPreScript
	openScript
	closeBlock
	paramPiece
	fieldPiece
	commandPiece
	openLoop
	closeLoop
	commentPiece
)

// A piece is the unit of layout: something that is never split across lines, in its canonical spelling.
type piece struct {
	kind pieceKind
	// trails marks a comment that has something before it on its line.
	trails bool
	pos    Pos
	text   string
}

// An outline is a file as the formatter sees it. A nil outline records nothing.
type outline struct{ pieces []piece }

func (o *outline) add(kind pieceKind, pos Pos, text string) {
	if o != nil {
		o.pieces = append(o.pieces, piece{kind: kind, pos: pos, text: text})
	}
}

func (o *outline) addCommand(c *Command, a *Animation) {
	if o == nil {
		return
	}
	kind := commandPiece
	switch c.Op {
	case OpLoop:
		kind = openLoop
	case OpEndLoop:
		kind = closeLoop
	default:
	}
	o.add(kind, c.Pos, c.Text(a))
}

// addComment records a comment that starts at pos. spaceStart is where the white space before it starts.
func (o *outline) addComment(text string, spaceStart, pos Pos) {
	if o != nil {
		trails := spaceStart.Line == pos.Line && spaceStart.Column > 1
		o.pieces = append(o.pieces, piece{kind: commentPiece, trails: trails, pos: pos, text: text})
	}
}

func (o *outline) addAsset(pos Pos, field, name string) { o.add(fieldPiece, pos, field+` "`+name+`"`) }
