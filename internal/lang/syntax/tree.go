// Package syntax reads, checks and prints the anime language.
//
// Its tree is the one description of an effect that everything else works from:
// the compiler, the analyses, the binary formats and the plain interpreter.
// Text becomes a tree in three stages: Parse reads each file alone, Resolve gives names, units and copies their meaning,
// and Check bounds what the scripts do together.
// A script is a flat list of commands in which a loop's brackets are commands too.
package syntax

import (
	"image"
	"math"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
)

// The language's fixed limits.
const (
	MaxScripts    = 4
	MaxLoopDepth  = 4
	MaxBlockDepth = 8
	// MaxSignals is how many names a library's untils may have between them.
	MaxSignals = 256
	// MaxCurves is how many curves and gradients one animation's scripts may read.
	MaxCurves  = 256
	MaxOperand = 65536
	// MaxTickWork bounds the commands and births in one tick of one sprite.
	MaxTickWork = 1 << 20
	// LongestBareWait is the upper end of Wr.
	LongestBareWait = 16
)

// Pos is a place in a source file. Both numbers count from 1, columns in characters.
type Pos struct{ Line, Column int32 }

// Form is the letter that may follow a command's name.
type Form uint8

// The forms.
const (
	Plain   Form = iota
	Random       // r: on A, and on W P M S G with bounds or bare
	Next         // n: on A
	Forever      // L: on a loop, which is also how (0 is held
	Rate         // on @: its count is in children a tick, and may have a fraction
)

// Ease is how a ~ spreads a command over its loop.
type Ease uint8

// The eases. AtOnce is a command with no ~.
const (
	AtOnce    Ease = iota
	Linear         // ~
	EaseIn         // ~<
	EaseOut        // ~>
	EaseInOut      // ~<>
)

// DefaultMost is the most children that an @ with a distance starts in one tick, if it gives no count.
const DefaultMost = 64

// Operand is a number, or a range if its ends differ. Lo is never above Hi.
type Operand struct {
	Lo, Hi float32
	Pick   Pick
	// Reversed says that a picked range was written from Hi to Lo.
	Reversed bool
	// Itself says that the operand is the value of the parameter that picks it, or minus that if Reversed. Lo and Hi then
	// only bound it.
	Itself bool
}

func exactly(x float32) Operand { return Operand{Lo: x, Hi: x} }

// Ends returns what a pick of 0 gives, and what 1 gives.
func (o Operand) Ends() (first, second float32) {
	if o.Reversed {
		return o.Hi, o.Lo
	}
	return o.Lo, o.Hi
}

// Picked reports whether something other than chance picks between two different ends.
func (o Operand) Picked() bool { return o.Pick != Chance && !o.Fixed() }

// Fixed reports whether the operand is one number, and so needs no random number.
func (o Operand) Fixed() bool { return o.Lo == o.Hi }

// Command is one command of a script.
type Command struct {
	*Action
	Pos Pos
}

// An Action is what a command does, wherever it stands. Equal commands may share one, so it never changes.
type Action struct {
	Op   Op
	Form Form
	Ease Ease
	// N is how many of Args were written.
	N uint8
	// Link is, for OpLoop, how many commands later its OpEndLoop stands; for OpEndLoop,
	// how many earlier its OpLoop stands; for OpChild, an index into Animation.Children; and for OpUntil, one into Animation.Signals.
	Link int32
	// Args are the operands as written. OpChild always has the count in Args[0],
	// the script in Args[1] only if one was named, and any distance in Args[2].
	Args [4]Operand
	// Block is nil, or the commands in the braces of a chance, a land, a pull, a bounce or an until.
	Block *Script
}

// RunsOnCause reports whether the command has a block that runs on a hit, an arrival or a signal, and not where it stands.
func (c *Action) RunsOnCause() bool { return c.Block != nil && c.Op != OpChance }

// CountsPasses reports whether the command needs to know how far its counted loop has gone.
func (c *Action) CountsPasses() bool {
	return c.Ease != AtOnce || c.readsCurve()
}

// Does reports whether the command has any of the given facts.
func (c *Action) Does(some Facts) bool { return c.Op.Spec().Facts&some != 0 }

// Lands reports whether the command leaves the innermost loop on a hit, as K0 does.
func (c *Action) Lands() bool { return c.Does(LandsAtZero) && c.Args[0] == Operand{} }

// Picked reports whether a $ picks the value of any of the command's operands.
func (c *Action) Picked() bool { return slices.ContainsFunc(c.Args[:], Operand.Picked) }

// Reaches reports whether the command is a !pull with a reach.
func (c *Action) Reaches() bool { return c.Op == OpPull && c.N == 2 }

// Arrives reports whether the command is a !land, or a !pull with a reach. After one of those, the sprite's motion may end
// its loop during any wait.
func (c *Action) Arrives() bool { return c.Op == OpLand || c.Reaches() }

// ByDistance reports whether the command is an @ with a distance.
func (c *Action) ByDistance() bool { return c.Op == OpChild && c.Args[2].Hi > 0 }

// KeepsFraction reports whether the command is an @ whose count may be fractional. The fraction is carried over to its
// next run.
func (c *Action) KeepsFraction() bool {
	return c.Op == OpChild && (c.Form == Rate || c.Args[0].Pick != Chance && !c.ByDistance())
}

// Births returns the fewest and the most children that one run of an @ starts.
func (c *Action) Births() (fewest, most float64) {
	if !c.ByDistance() {
		fewest = math.Floor(float64(c.Args[0].Lo))
	}
	return fewest, math.Ceil(float64(c.Args[0].Hi))
}

// Script is a list of commands. Its end is an EE, whether or not one is written.
type Script []Command

// Body returns the commands between the OpLoop at i and its OpEndLoop.
func (s Script) Body(i int) Script { return s[i+1 : i+int(s[i].Link)] }

// After returns the index of the command that follows the one at i. If a loop opens at i, it skips the whole loop.
func (s Script) After(i int) int {
	if s[i].Op == OpLoop {
		i += int(s[i].Link)
	}
	return i + 1
}

// Landings counts the K0 commands in s, at any depth. If bounded is true, each can hit its floor at most once a tick. That
// is so when nothing in s can put the sprite below a floor again, or end a loop in another way.
func (s Script) Landings() (n int, bounded bool) {
	bounded = true
	for c := range s.All {
		if c.Does(Moves) || c.Arrives() || c.Does(SetsFloor) && !c.Args[1].Fixed() {
			bounded = false
		}
		if c.Lands() {
			n++
		}
	}
	return n, bounded
}

// Does reports whether any command in s, at any depth, has any of the given facts. It isn't inlined, because each call
// would add a copy of its closure to a game.
//
//go:noinline
func (s Script) Does(some Facts) bool {
	return s.Has(func(c *Command) bool { return c.Does(some) })
}

// Waits reports whether s holds a W or an EL at any depth.
func (s Script) Waits() bool { return s.Does(Waits) }

// Opening returns the length of the script's opening: the commands before its first loop or wait, or before a chance that
// holds a loop.
func (s Script) Opening() int {
	for i := range s {
		if c := &s[i]; c.Op == OpLoop || c.Does(Waits) || c.Op == OpChance && c.Block.Opening() < len(*c.Block) {
			return i
		}
	}
	return len(s)
}

// AfterOpening returns the commands that can run once the opening is over. If the script has an EL, that is all of them.
func (s Script) AfterOpening() Script {
	if slices.ContainsFunc(s, func(c Command) bool { return c.Op == OpRestart }) {
		return s
	}
	return s[s.Opening():]
}

// Holds reports whether a command at the top level of s, or of a chance that is there, passes a test. Unlike Has, it doesn't
// search inside loops or other blocks.
func (s Script) Holds(test func(*Command) bool) bool {
	for i := 0; i < len(s); i = s.After(i) {
		if test(&s[i]) || s[i].Op == OpChance && s[i].Block.Holds(test) {
			return true
		}
	}
	return false
}

// Lands reports whether s has a K0 at its top level.
func (s Script) Lands() bool { return s.Holds((*Command).Lands) }

// Arrives reports whether s has a !land, or a !pull with a reach, at its top level.
func (s Script) Arrives() bool { return s.Holds((*Command).Arrives) }

// Has reports whether any command in s, in any loop or block, passes a test.
func (s Script) Has(test func(*Command) bool) bool {
	for i := range s {
		if test(&s[i]) || s[i].Block != nil && s[i].Block.Has(test) {
			return true
		}
	}
	return false
}

// All yields every command in s, in any loop or block, in the order of the text.
func (s Script) All(yield func(*Command) bool) { s.every(yield) }

func (s Script) every(test func(*Command) bool) bool {
	for i := range s {
		if !test(&s[i]) || s[i].Block != nil && !s[i].Block.every(test) {
			return false
		}
	}
	return true
}

// CountsPasses reports whether some command needs to know how far the loop has gone whose body is s.
func (s Script) CountsPasses() bool {
	for i := 0; i < len(s); i = s.After(i) {
		if s[i].CountsPasses() || s[i].Block != nil && s[i].Block.CountsPasses() {
			return true
		}
	}
	return false
}

// HoldsFloor reports whether s has a K at its top level. If s is a loop's body, that floor stays in force until the loop
// is left.
func (s Script) HoldsFloor() bool { return s.Holds(setsFloor) }

func setsFloor(c *Command) bool { return c.Does(SetsFloor) }

// AssetKind says where an animation's image or mesh comes from.
type AssetKind uint8

// The kinds of asset.
const (
	NoAsset AssetKind = iota
	FileAsset
	BuiltinAsset
	NumberedAsset
)

// An Asset is the value of a tex or a mesh field.
type Asset struct {
	Kind AssetKind
	// Name is a file's path as written, or a built-in one's name without "builtin:".
	Name   string
	Number int
	// File and Pos are where Name is written. That may be in a constant, in another file than the animation.
	File string
	Pos  Pos
}

// Texture is an animation's tex field.
type Texture struct {
	Asset
	// Image is set by the loader for files and built-in textures. It is premultiplied,
	// starts at (0,0), never changes, and is shared by the animations that name it.
	Image *image.RGBA
}

// Mesh is an animation's mesh field. The loader sets Mesh as it does Texture.Image.
type Mesh struct {
	Asset
	Mesh *mesh.Mesh
}

// PreScript is a sprite's state before its first command.
type PreScript struct {
	Pos, Speed    [3]float32
	Script, Frame int
}

// Child is an animation that a script starts.
type Child struct {
	Name string
	// Index is the child's index among the animations that were loaded together. Check sets it.
	Index int
}

// ParamUse is a parameter that an animation's scripts read.
type ParamUse struct {
	Name string
	// Pos is where it is first named.
	Pos Pos
	// Index is the parameter's index in Animation.Declared.
	Index int
	// Lane says which of a vector's or a colour's numbers is read. Each lane has a ParamUse of its own.
	Lane int
}

// Animation is one anime block, with defaults filled in for the fields left out.
type Animation struct {
	Name string
	File string
	Pos  Pos
	// likePos is where its like stands, if it has one.
	likePos Pos
	// source is the text from some place before its scripts. It is empty if they are written in another file.
	source cursor

	Texture       Texture
	Columns, Rows int
	Frames        int
	Raise         float32
	Width, Height float32
	V             float32
	Amb           uint16
	Mode          uint8
	Pre           PreScript
	Scripts       []Script
	Children      []Child
	Params        []ParamUse
	// Declared is all the parameters of the animations that were checked together.
	Declared []Param
	// Curves are the curves and gradients that its scripts read, and Signals the names that they listen for.
	Curves  []*Curve
	Signals []string
	// Unlisted says that the animation is a descendant that a like has copied. Only its parents can start it.
	Unlisted bool

	Facing                          material.Facing
	Stretch, Inherit                float32
	Nearest                         bool
	Wrap, Flat, Tint, Attach, Trail bool

	Mesh                      Mesh
	Pivot                     [2]float32
	Tile, Glow, Soft, Distort float32
	Align, Crossfade, Solid   bool
	// Rect is x, y, width and height, or all 0.
	Rect    [4]int
	RectPos Pos
	Layer   int
	Range   float32

	Follow       bool
	Radius, Wind float32

	Shading Shading
	// SheetFile names the JSON of a packed sheet, and Tag's Name is the tag in it, if any. Unless there is a tex, the loader
	// sets Texture to the sheet's image.
	SheetFile, Tag Asset
	// Packing, unless nil, lists the frames in place of Rect, Columns and Rows. Frames is then its length.
	Packing *material.Packing
}

// Area returns Rect as a rectangle.
func (a *Animation) Area() image.Rectangle {
	return image.Rect(a.Rect[0], a.Rect[1], a.Rect[0]+a.Rect[2], a.Rect[1]+a.Rect[3])
}

// Sheet returns the animation's image and how it is cut into frames. Its Image is nil unless the texture is built in or a
// file.
func (a *Animation) Sheet() material.Sheet {
	if a.Packing != nil && a.Texture.Image != nil {
		return material.Sheet{Nearest: a.Nearest}.CutPacked(a.Texture.Image, a.Packing)
	}
	return material.Sheet{Image: a.Texture.Image, Rect: a.Area(), Columns: a.Columns, Rows: a.Rows, Nearest: a.Nearest}
}

// HasMesh reports whether the animation is drawn as a mesh.
func (a *Animation) HasMesh() bool { return a.Mesh.Kind != NoAsset }

// Drawn reports whether the animation has a texture or a mesh to draw.
func (a *Animation) Drawn() bool { return a.Texture.Kind != NoAsset || a.HasMesh() }

// IsRibbon reports whether the animation's sprites are joined into strips.
func (a *Animation) IsRibbon() bool {
	return a.Facing == material.FacingRibbon && a.Drawn() && !a.HasMesh()
}

// Assets returns the animation's tex, mesh and sheet fields, and its mask's tex.
func (a *Animation) Assets() [4]*Asset {
	return [...]*Asset{&a.Texture.Asset, &a.Mesh.Asset, &a.Shading.Mask.Texture.Asset, &a.SheetFile}
}
