package syntax

import "math"

// Op names a command.
type Op uint8

// The commands.
const (
	OpFrame    Op = iota // A
	OpWait               // W
	OpPlace              // P
	OpMove               // M
	OpSpeed              // S
	OpGravity            // G
	OpBlend              // T
	OpAddColor           // V
	OpLight              // F
	OpSize               // Z
	OpEvent              // N
	OpLoop               // (
	OpEndLoop            // )
	OpRestart            // EL
	OpEnd                // EE
	OpSetColor           // C
	OpRotate             // R
	OpHue                // H
	OpDrag               // D
	OpOrbit              // Y
	OpFloor              // K
	OpOffset             // O
	OpBurst              // B
	OpChild              // @
	OpScale
	OpBall
	OpDisc
	OpTurn
	OpAim
	OpNoise
	OpPull
	OpToward
	OpBounce
	OpLand
	OpSetSize
	OpAlpha
	OpBox
	OpOutline
	OpBrake
	OpLimit
	OpSwirl
	OpTilt
	OpChance
	OpUntil
	OpScaleAlong
	OpAlphaAlong
	OpColorAlong
	OpSpeedAlong
)

// FirstWord is the first of the commands that have no letter.
const FirstWord = OpScale

// Ops yields every command.
func Ops(yield func(Op) bool) {
	for op := range commands {
		if !yield(Op(op)) {
			return
		}
	}
}

// Facts are what the checker, the analyses and the compiler need to know of a command.
type Facts uint16

// The facts.
const (
	// Waits marks a command that is the sprite's last for this tick.
	Waits Facts = 1 << iota
	// Moves marks a command that changes the position, and so could put the sprite under a floor.
	Moves
	// NeedsAnchor marks a command that measures from the effect's origin or the sprite's birthplace.
	NeedsAnchor
	Turns
	Colors
	SetsFloor
	// LandsAtZero marks a command that leaves the innermost loop on a hit, if its first operand is 0.
	LandsAtZero
	// Signals marks a command that has a result outside the sprite: a child, a light or an event.
	Signals
	// Spreads marks a command that can follow a ~.
	Spreads
	// Collides marks a command that makes the sprite collide with the game's collider.
	Collides
	// Seeks marks a command that reads the effect's target.
	Seeks
	// FollowsCurve marks an along command. Each of its operands is 0..1 picked by a curve, and stands for that curve.
	FollowsCurve
)

// Storage is how classic bytecode holds each operand of a command.
type Storage uint8

// The kinds of storage.
const (
	Uint8 Storage = iota
	Int8
	Int16
)

// Classic is a command's classic bytecode form. Opcode is 0 if it has none.
type Classic struct {
	Opcode   byte
	Operands int
	Storage  Storage
}

// Spec describes a command.
type Spec struct {
	// Name is the command's shortest spelling: its letter, if it has one. Word is its word.
	Name, Word string
	Facts      Facts
	Classic    Classic
	// TakesBounds marks the commands whose r form may have operands.
	TakesBounds bool

	// usage shows how to write the command with its Name. usageInWords is set only if it is more than that with its Word.
	usage, usageInWords string
	required            int
	operands            []rule
	// unlike says that the operands measure different things, so that in words a space follows each comma.
	unlike bool
	block  blockUse
	forms  []Form
}

// A blockUse says whether braces follow a command's word.
type blockUse uint8

const (
	noBlock blockUse = iota
	takesBlock
	needsBlock
)

type formTexts [Rate + 1]string

// Spec returns the command's row of the table.
func (op Op) Spec() *Spec { return &commands[op] }

// TakesOperands reports whether the command needs a number after its word.
func (op Op) TakesOperands() bool { return op.Spec().required > 0 }

// OpOfClassic returns the command that has a classic opcode.
func OpOfClassic(opcode byte) (Op, bool) {
	for op := range commands {
		if opcode != 0 && commands[op].Classic.Opcode == opcode {
			return Op(op), true
		}
	}
	return 0, false
}

var (
	anyNumber   = rule{min: -MaxOperand, max: MaxOperand}
	wholeNumber = rule{min: -MaxOperand, max: MaxOperand, whole: true}
	notNegative = rule{max: MaxOperand}
	count       = rule{max: MaxOperand, whole: true}
	childCount  = rule{max: MaxOperand, whole: true, fractionIfPicked: true, quantity: increment}
	byteValue   = rule{max: math.MaxUint8, whole: true}
	polarAngle  = rule{max: 180}
	length      = rule{max: MaxOperand, aboveMin: true}
	share       = rule{max: 1}

	ticks   = count.of(duration)
	speed   = anyNumber.of(velocity)
	step    = anyNumber.of(increment)
	kick    = anyNumber.of(impulse)
	ratio   = anyNumber.of(factor)
	channel = rule{min: -MaxOperand, max: MaxOperand, color: true}
	fade    = channel.of(increment)

	scalar = []rule{anyNumber}
	pair   = []rule{anyNumber, anyNumber}
	vector = []rule{anyNumber, anyNumber, anyNumber}
	bounds = []rule{wholeNumber, wholeNumber, wholeNumber}

	random = []Form{Random}
)

// commands is the table that describes every command. The parser, the printer, the analyses and the editors all work from
// it. Their help texts are in meanings.go.
var commands = [...]Spec{
	OpFrame: {Name: "A", Word: "frame", Facts: Spreads, usage: "A3, An or Ar", required: 1, operands: []rule{count}, forms: []Form{Random, Next}, Classic: Classic{1, 1, Uint8},
		usageInWords: "frame 3, frame next or frame random"},
	OpWait:    {Name: "W", Word: "wait", Facts: Waits, usage: "Wticks", required: 1, operands: []rule{ticks}, forms: random, TakesBounds: true, Classic: Classic{2, 1, Int16}},
	OpPlace:   {Name: "P", Word: "place", Facts: Moves | NeedsAnchor | Spreads, usage: "Px,y,z", required: 3, operands: vector, forms: random, TakesBounds: true, Classic: Classic{3, 3, Int16}},
	OpMove:    {Name: "M", Word: "move", Facts: Moves | Spreads, usage: "Mx,y,z", required: 3, operands: []rule{step, step, step}, forms: random, TakesBounds: true, Classic: Classic{4, 3, Int16}},
	OpSpeed:   {Name: "S", Word: "speed", Facts: Spreads, usage: "Sx,y,z", required: 3, operands: []rule{speed, speed, speed}, forms: random, TakesBounds: true, Classic: Classic{5, 3, Int16}},
	OpGravity: {Name: "G", Word: "push", Facts: Spreads, usage: "Gx,y,z", required: 3, operands: []rule{kick, kick, kick}, forms: random, TakesBounds: true, Classic: Classic{6, 3, Int16}},
	OpBlend: {Name: "T", Word: "blend", usage: "Tmode", required: 1, operands: []rule{byteValue}, Classic: Classic{7, 1, Uint8},
		usageInWords: "blend half|add|sub|quarter|alpha|screen|multiply"},
	OpAddColor: {Name: "V", Word: "brighten", Facts: Colors | Spreads, usage: "Vgrey[,a] or Vr,g,b[,a]", required: 1, operands: []rule{fade, fade, fade, fade}, Classic: Classic{8, 3, Int8},
		usageInWords: "brighten grey[,a] or brighten r,g,b[,a]"},
	OpLight: {Name: "F", Word: "light", Facts: Signals, usage: "Fradius", required: 1, operands: []rule{notNegative}, Classic: Classic{9, 1, Int16}},
	OpSize:  {Name: "Z", Word: "grow", Facts: Spreads, usage: "Zw[,h]", required: 1, operands: []rule{step, step}, Classic: Classic{10, 2, Int16}},
	OpEvent: {Name: "N", Word: "event", Facts: Signals, usage: "Nnumber", required: 1, operands: []rule{byteValue}, Classic: Classic{11, 1, Uint8}},
	OpLoop: {Name: "(", Word: "repeat", usage: "(count or (L", required: 1, operands: []rule{ticks}, forms: []Form{Forever}, Classic: Classic{12, 1, Int16}, block: needsBlock,
		usageInWords: "repeat [count] { … }"},
	OpEndLoop: {Name: ")", Word: "", usage: ")", Classic: Classic{Opcode: 13}},
	OpRestart: {Name: "EL", Word: "restart", Facts: Waits, usage: "EL", Classic: Classic{Opcode: 14}},
	OpEnd:     {Name: "EE", Word: "end", usage: "EE", Classic: Classic{Opcode: 15}},
	OpSetColor: {Name: "C", Word: "color", Facts: Colors | Spreads, usage: "Cgrey[,a] or Cr,g,b[,a]", required: 1, operands: []rule{channel, channel, channel, channel},
		usageInWords: `color "#rrggbb", color grey[,a] or color r,g,b[,a]`},
	OpRotate: {Name: "R", Word: "rotate", Facts: Turns | Spreads, usage: "Rangle[,spin]", required: 1, operands: []rule{step, speed}, unlike: true},
	OpHue:    {Name: "H", Word: "hue", Facts: Colors | Spreads, usage: "Hdegrees", required: 1, operands: []rule{step}},
	OpDrag:   {Name: "D", Word: "drag", usage: "Dfactor", required: 1, operands: []rule{ratio}},
	OpOrbit:  {Name: "Y", Word: "orbit", Facts: Moves | NeedsAnchor | Spreads, usage: "Ydegrees[,x,y,z]", required: 1, operands: []rule{step, anyNumber, anyNumber, anyNumber}},
	OpFloor:  {Name: "K", Word: "floor", Facts: SetsFloor | LandsAtZero, usage: "Kbounce[,y]", required: 1, operands: pair, unlike: true},
	OpOffset: {Name: "O", Word: "scatter", Facts: Moves, usage: "Oradius[,angle]", required: 1, operands: []rule{anyNumber, polarAngle}, unlike: true},
	OpBurst:  {Name: "B", Word: "throw", usage: "Bspeed[,angle]", required: 1, operands: []rule{speed, polarAngle}, unlike: true},
	OpChild: {Name: "@", Word: "emit", Facts: Signals, usage: "@name[:script][,count][/distance]", operands: []rule{count, count},
		usageInWords: "emit name[:script][, count or rate][/distance]"},

	OpScale:  {Name: "!scale", Word: "scale", Facts: Spreads, usage: "!scale k[,kh]", required: 1, operands: []rule{ratio, ratio}},
	OpBall:   {Name: "!ball", Word: "ball", Facts: Moves, usage: "!ball radius", required: 1, operands: scalar},
	OpDisc:   {Name: "!disc", Word: "disc", Facts: Moves, usage: "!disc radius", required: 1, operands: scalar},
	OpTurn:   {Name: "!turn", Word: "turn", usage: "!turn degrees", required: 1, operands: []rule{step}},
	OpAim:    {Name: "!aim", Word: "aim", Facts: Turns, usage: "!aim"},
	OpNoise:  {Name: "!noise", Word: "noise", usage: "!noise strength,size[,pace]", required: 2, operands: []rule{kick, length, notNegative.of(velocity)}, unlike: true},
	OpPull:   {Name: "!pull", Word: "pull", Facts: Seeks, usage: "!pull strength[,reach [{ … }]]", required: 1, operands: []rule{kick, notNegative}, unlike: true, block: takesBlock},
	OpToward: {Name: "!toward", Word: "toward", Facts: Moves | Seeks | Spreads, usage: "!toward share", required: 1, operands: []rule{anyNumber.of(approach)}},
	OpBounce: {Name: "!bounce", Word: "bounce", Facts: Collides, usage: "!bounce b[,grip] [{ … }]", required: 1, operands: []rule{notNegative, share}, unlike: true, block: takesBlock},
	OpLand:   {Name: "!land", Word: "land", Facts: Collides, usage: "!land [{ … }]", block: takesBlock},

	OpSetSize:    {Name: "size", Word: "size", Facts: Spreads, usage: "size w[,h]", required: 1, operands: pair},
	OpAlpha:      {Name: "alpha", Word: "alpha", Facts: Colors | Spreads, usage: "alpha a", required: 1, operands: []rule{share}},
	OpBox:        {Name: "box", Word: "box", Facts: Moves, usage: "box x,y,z", required: 3, operands: vector},
	OpOutline:    {Name: "outline", Word: "outline", Facts: Moves, usage: "outline x,y", required: 2, operands: pair},
	OpBrake:      {Name: "brake", Word: "brake", usage: "brake amount", required: 1, operands: []rule{kick}},
	OpLimit:      {Name: "limit", Word: "limit", usage: "limit speed", required: 1, operands: []rule{notNegative.of(velocity)}},
	OpSwirl:      {Name: "swirl", Word: "swirl", Facts: NeedsAnchor, usage: "swirl amount", required: 1, operands: []rule{kick}},
	OpTilt:       {Name: "tilt", Word: "tilt", Facts: Spreads, usage: "tilt x,y,z", required: 3, operands: []rule{step, step, step}},
	OpChance:     {Name: "chance", Word: "chance", usage: "chance share { … }", required: 1, operands: []rule{share.of(increment)}, block: needsBlock},
	OpUntil:      {Name: "until", Word: "until", usage: "until NAME [{ … }]", block: takesBlock},
	OpScaleAlong: {Name: "scale along", Word: "scale along", Facts: FollowsCurve, usage: "scale along CURVE[,CURVE]"},
	OpAlphaAlong: {Name: "alpha along", Word: "alpha along", Facts: FollowsCurve | Colors, usage: "alpha along CURVE"},
	OpColorAlong: {Name: "color along", Word: "color along", Facts: FollowsCurve | Colors, usage: "color along GRADIENT"},
	OpSpeedAlong: {Name: "speed along", Word: "speed along", Facts: FollowsCurve, usage: "speed along CURVE"},
}

var formLetters = [...]string{Plain: "", Random: "r", Next: "n", Forever: "L", Rate: ""}

var formWords = formTexts{Random: "random", Next: "next"}
