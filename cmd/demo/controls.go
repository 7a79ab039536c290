package main

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/studio/stage"
)

// dragStart is how far, in window heights, the pointer goes before a click becomes a drag.
const dragStart = 0.008

// controls turn the keyboard and the mouse into changes to a studio.
type controls struct {
	studio *studio
	window *glfw.Window
	// hud is the layout on screen, which decides what the pointer is over.
	hud hud
	// pointer and pressedAt run from (0,0) at the window's top left to (1,1).
	pointer, pressedAt mgl32.Vec2
	pressed, dragging  bool
	// held is set while a slider or the target is being dragged. It moves that to the pointer.
	held func()
	// wheel is the fraction of a line that a trackpad has scrolled, which has yet to move the script.
	wheel float64
}

func newControls(s *studio, window *glfw.Window) *controls {
	c := &controls{studio: s, window: window}
	window.SetKeyCallback(c.onKey)
	window.SetCharCallback(c.onCharacter)
	window.SetMouseButtonCallback(c.onButton)
	window.SetCursorPosCallback(c.onMove)
	window.SetScrollCallback(c.onWheel)
	return c
}

func (c *controls) onKey(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
	// A key that is pressed with one of these modifiers was meant for the editor or the desktop.
	if mods&(glfw.ModControl|glfw.ModAlt|glfw.ModSuper) != 0 {
		return
	}
	s := c.studio
	if action != glfw.Release {
		s.scrollBy(map[glfw.Key]int{glfw.KeyUp: -1, glfw.KeyDown: 1, glfw.KeyPageUp: -20, glfw.KeyPageDown: 20}[key])
	}
	if action != glfw.Press {
		return
	}
	switch asLabelled(key, scancode) {
	case glfw.KeyRight:
		c.held = nil
		s.browse(1)
	case glfw.KeyLeft:
		c.held = nil
		s.browse(-1)
	case glfw.KeyR:
		s.restart()
	case glfw.KeySpace:
		s.paused = !s.paused
	case glfw.KeyS:
		s.changeSpeed()
	case glfw.KeyF:
		s.camera.FirstPerson = !s.camera.FirstPerson
	case glfw.KeyB:
		s.ldr = !s.ldr
	case glfw.KeyG:
		s.changeBackdrop()
	case glfw.KeyC:
		s.reframe()
	case glfw.KeyH:
		s.showText = !s.showText
	case glfw.KeyEscape:
		c.window.SetShouldClose(true)
	default:
	}
}

// asLabelled turns a key, which GLFW names by its place on a US keyboard, into the letter that it has in the user's layout. If
// the layout has another alphabet, such as Russian, the key keeps its US name.
func asLabelled(key glfw.Key, scancode int) glfw.Key {
	if key == glfw.KeyUnknown {
		return key
	}
	switch label, size := utf8.DecodeRuneInString(strings.ToUpper(glfw.GetKeyName(key, scancode))); {
	case 'A' <= label && label <= 'Z':
		return glfw.Key(label)
	case size == 0 || unicode.In(label, unicode.Letter, unicode.Mark) && !unicode.Is(unicode.Latin, label):
		return key
	}
	return glfw.KeyUnknown
}

// onCharacter handles the controls that are digits or punctuation marks, since their keys differ from one layout to the next.
func (c *controls) onCharacter(_ *glfw.Window, character rune) {
	switch character {
	case '.':
		c.studio.step(1)
	case ',':
		c.studio.step(-1)
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		if signals := c.studio.inputs.Signals; int(character-'1') < len(signals) {
			c.studio.player.Signal(signals[character-'1'])
		}
	}
}

func (c *controls) onButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	if button != glfw.MouseButtonLeft {
		return
	}
	if action == glfw.Release && c.pressed && !c.dragging && !c.overScript() {
		c.studio.player.Spawn(stage.Pick(c.studio.subject, c.hud.view(c.studio), c.pointer))
	}
	if c.held = nil; action == glfw.Press {
		c.held = c.grab()
	}
	c.pressed, c.dragging, c.pressedAt = action == glfw.Press && c.held == nil, false, c.pointer
}

// grab picks up what is under the pointer. A slider jumps to it at once.
func (c *controls) grab() (move func()) {
	s := c.studio
	for _, slider := range c.hud.sliders(s) {
		if c.pixel().In(slider.box) {
			move = func() { slider.set(slider.valueAt(c.pixel().X)) }
			move()
			return move
		}
	}
	if c.overScript() || !c.pixel().In(c.hud.marker(s)) {
		return nil
	}
	place := s.player.TargetNow()
	s.player.Set(s.player.Settings().WithTarget(place))
	return func() {
		// The target is kept inside the picture, where it can be picked up again.
		free, size := c.hud.free(s).Inset(c.hud.px(4)), mgl32.Vec2{float32(c.hud.size.X), float32(c.hud.size.Y)}
		point := mgl32.Vec2{
			mgl32.Clamp(c.pointer.X(), float32(free.Min.X)/size.X(), float32(free.Max.X)/size.X()),
			mgl32.Clamp(c.pointer.Y(), float32(free.Min.Y)/size.Y(), float32(free.Max.Y)/size.Y()),
		}
		s.player.Set(s.player.Settings().WithTarget(stage.Slide(s.subject, c.hud.view(s), place, point)))
	}
}

func (c *controls) pixel() image.Point {
	return image.Pt(int(c.pointer.X()*float32(c.hud.size.X)), int(c.pointer.Y()*float32(c.hud.size.Y)))
}

func (c *controls) onMove(_ *glfw.Window, x, y float64) {
	width, height := c.window.GetSize()
	if width == 0 || height == 0 {
		return
	}
	c.pointer = mgl32.Vec2{float32(x) / float32(width), float32(y) / float32(height)}
	if c.held != nil {
		c.held()
	}
	drag := c.pointer.Sub(c.pressedAt)
	drag[0] *= float32(width) / float32(height)
	if c.pressed && (c.dragging || drag.Len() > dragStart) {
		c.studio.camera.Orbit(drag)
		c.dragging, c.pressedAt = true, c.pointer
	}
}

func (c *controls) onWheel(_ *glfw.Window, _, notches float64) {
	if !c.overScript() {
		c.studio.camera.ZoomIn(notches)
		return
	}
	c.wheel -= 3 * notches
	lines := int(c.wheel)
	c.wheel -= float64(lines)
	c.studio.scrollBy(lines)
}

func (c *controls) overScript() bool {
	return c.pixel().X < c.hud.sidebarWidth(c.studio)
}
