package main

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/anime/anime"
	"github.com/anime/anime/cmd/internal/fault"
)

var (
	bright    = color.RGBA{236, 239, 246, 255}
	dim       = color.RGBA{150, 160, 182, 255}
	accent    = color.RGBA{255, 196, 112, 255}
	glass     = color.RGBA{7, 9, 14, 190}
	alarm     = color.RGBA{92, 14, 22, 240}
	alarmText = color.RGBA{255, 190, 186, 255}
)

var keyHelp = [][2]string{
	{"← →", "effect"}, {"R", "restart"}, {"Space", "pause"}, {", .", "tick"}, {"S", "slow"}, {"F", "first person"}, {"B", "HDR"}, {"G", "backdrop"},
	{"↑ ↓", "script"}, {"H", "hide text"}, {"Esc", "quit"},
	{"Click", "spawn"}, {"Drag", "orbit"}, {"Wheel", "zoom"}, {"C", "reset camera"},
}

// A hud (head-up display) lays out the text that is drawn over a picture of one size and display scale.
type hud struct {
	size  image.Point
	scale float32
	faces faces
}

// fit adapts the hud to a picture.
func (h *hud) fit(size image.Point, scale float32) (err error) {
	if scale != h.scale {
		h.faces, err = newFaces(scale)
	}
	h.size, h.scale = size, scale
	return err
}

// px converts a length on a display of ordinary density to this display's pixels.
func (h hud) px(length int) int { return int(float32(length)*h.scale + 0.5) }

// sidebarWidth is 0 if the text is off or the picture has no room for the script.
func (h hud) sidebarWidth(s *studio) int {
	if !s.showText || h.size.X < h.px(760) || h.size.Y < h.px(300) {
		return 0
	}
	return min(h.size.X*38/100, h.px(740))
}

// free is the part of the picture that is left for the effect.
func (h hud) free(s *studio) image.Rectangle {
	return image.Rect(h.sidebarWidth(s), 0, h.size.X, h.size.Y)
}

func (h hud) view(s *studio) anime.View { return s.camera.View(s.subject, h.size, h.free(s)) }

func (h hud) panels(s *studio, drawCalls int) []panel {
	var panels []panel
	free := h.free(s)
	if s.showText {
		sliders, beside := h.sliders(s), free
		if len(sliders) > 0 {
			beside.Max.X = sliders[len(sliders)-1].box.Min.X
		}
		heading := h.heading(s, drawCalls, len(s.dials())-len(sliders), beside)
		keys := panel{padding: h.px(14), lines: h.phrases(keyHelp, accent, free.Dx()-2*h.px(14))}.fitted()
		keys.box = keys.box.Add(image.Pt(free.Min.X, free.Max.Y-keys.box.Dy())).Intersect(free)
		if keys.box.Dy()+heading.box.Dy() > free.Dy()*2/3 {
			// A small picture leaves out the list of keys, to keep room for the effect.
			keys = panel{}
		} else {
			free.Max.Y = keys.box.Min.Y
		}
		panels = append(panels, h.markerPanel(h.marker(s)), h.sidebar(s), heading, keys)
		for _, slider := range sliders {
			panels = append(panels, h.sliderPanel(slider))
		}
	}
	if s.fault != nil {
		panels = append(panels, h.faults(s, free))
	}
	return panels
}

func (h hud) heading(s *studio, drawCalls, hiddenSliders int, free image.Rectangle) panel {
	p := panel{padding: h.px(14)}
	width := free.Dx() - 2*p.padding
	p.lines = line{h.faces.title, []span{{shorten(s.heading()), bright}}}.wrap(width, "")[:1]

	stats := s.player.World.Stats()
	counts := [][2]string{
		{fmt.Sprint(stats.Live), plural(stats.Live, "sprite")},
		{fmt.Sprint(stats.Effects), plural(stats.Effects, "effect")},
		{fmt.Sprint(drawCalls), plural(drawCalls, "draw call")},
	}
	if stats.Dropped > 0 {
		counts = append(counts, [2]string{fmt.Sprint(stats.Dropped), "dropped"})
	}
	times := [][2]string{
		{milliseconds(s.meters.step.mean), "step"},
		{milliseconds(s.meters.collect.mean), "collect"},
		{milliseconds(s.meters.draw.mean), "draw"},
	}
	if frame := s.meters.frame.mean; frame > 0 {
		times = append(times, [2]string{fmt.Sprintf("%.0f", 1/frame.Seconds()), "fps"})
	}
	var progress [][2]string
	if place := s.place(); place >= 0 {
		progress = append(progress, [2]string{"", fmt.Sprintf("%d of %d", place+1, len(s.catalog.names))})
	}
	progress = append(progress, [2]string{"", fmt.Sprint("seed ", s.player.Seed)}, [2]string{"", fmt.Sprint("tick ", s.player.Tick)})
	if !s.ldr {
		progress = append(progress, [2]string{"", "HDR"})
	}
	for _, mode := range s.modes() {
		progress = append(progress, [2]string{mode, ""})
	}
	if hiddenSliders > 0 {
		progress = append(progress, [2]string{"", fmt.Sprint("no room for ", hiddenSliders, " ", plural(hiddenSliders, "slider"))})
	}
	p.lines = append(p.lines, h.phrases(progress, accent, width)...)
	p.lines = append(p.lines, h.phrases(counts, bright, width)...)
	p.lines = append(p.lines, h.phrases(times, bright, width)...)
	if names := s.inputs.Placeholders.Names(); len(names) > 0 {
		p.lines = append(p.lines, line{h.faces.body, []span{{plural(len(names), "placeholder"), accent}, {shorten(" for " + strings.Join(names, ", ")), dim}}}.wrap(width, "")[0])
	}
	if signals := s.inputs.Signals; len(signals) > 0 {
		keys := [][2]string{{"", "signals:"}}
		for i, name := range signals[:min(len(signals), 9)] {
			keys = append(keys, [2]string{fmt.Sprint(i + 1), shorten(name)})
		}
		p.lines = append(p.lines, h.phrases(keys, accent, width)...)
	}
	if s.inputs.Target {
		target := s.player.TargetNow()
		at := s.options.plane.Shown(&target)
		p.lines = append(p.lines, h.phrases([][2]string{{"target", fmt.Sprintf("%.2f, %.2f, %.2f", at.X(), at.Y(), at.Z())}}, markerInk, width)...)
	}
	p = p.fitted()
	p.box = p.box.Add(free.Min)
	return p
}

// phrases lays out pairs of a highlighted text and a plain one in rows, and never breaks a row inside a pair.
func (h hud) phrases(pairs [][2]string, stress color.RGBA, width int) []line {
	const noBreak = "\u00a0"
	l := line{face: h.faces.body}
	for _, pair := range pairs {
		if pair[0] != "" && pair[1] != "" {
			pair[0] += " "
		}
		l.spans = append(l.spans,
			span{strings.ReplaceAll(pair[0], " ", noBreak), stress},
			span{strings.ReplaceAll(pair[1], " ", noBreak) + "     ", dim})
	}
	return l.wrap(width, "")
}

func (h hud) sidebar(s *studio) panel {
	p := panel{box: image.Rect(0, 0, h.sidebarWidth(s), h.size.Y), padding: h.px(14), background: glass}
	source := s.catalog.scripts[s.name()]
	if p.box.Empty() || source.lines == nil {
		return p
	}
	heading := line{h.faces.body, []span{{filepath.Base(source.file), bright}, {fmt.Sprintf("    from line %d of %d", s.scroll+1, len(source.lines)), dim}}}
	p.lines = []line{heading, {face: h.faces.code}}
	rows := len(p.lines) + (p.box.Dy()-2*p.padding-heading.height())/p.lines[1].height() - 1
	for _, text := range source.lines[s.scroll:] {
		if len(p.lines) >= rows {
			break
		}
		text = strings.ReplaceAll(shorten(text), "\t", "    ")
		indent := strings.Repeat(" ", min(len(text)-len(strings.TrimLeft(text, " ")), 16)+2)
		p.lines = append(p.lines, line{h.faces.code, highlight(text)}.wrap(p.box.Dx()-2*p.padding, indent)...)
	}
	p.lines = p.lines[:min(len(p.lines), rows)]
	return p
}

// faults returns the panel of errors, which lies along the bottom of an area and takes at most half of it.
func (h hud) faults(s *studio, area image.Rectangle) panel {
	p := panel{padding: h.px(14), background: alarm}
	area = area.Inset(h.px(8))
	width := area.Dx() - 2*p.padding
	state := "Not reloaded: the last good version is playing."
	if s.waiting() {
		state = "Not loaded: it will play when a save puts this right."
	}
	p.lines = line{h.faces.body, []span{{state, bright}}}.wrap(width, "")
	columns := width / max(1, line{h.faces.code, []span{{text: "0"}}}.width())
	for _, f := range fault.Split(s.fault) {
		if len(p.lines) > 1 && p.fitted().box.Dy() > area.Dy()/3 {
			p.lines = append(p.lines, line{h.faces.code, []span{{"…", alarmText}}})
			break
		}
		brief := *f
		if brief.File != "" {
			brief.File = filepath.Base(brief.File)
		}
		p.lines = append(p.lines, line{h.faces.code, []span{{shorten(brief.Error()), alarmText}}}.wrap(width, "  ")...)
		if f.Source != "" {
			// The font draws a character that it lacks one cell wide, so every character is one column.
			before, rest := fault.Excerpt(f, max(columns-f.Column, columns/2)-2)
			caret := strings.Repeat(" ", utf8.RuneCountInString(before)) + "^"
			p.lines = append(p.lines,
				line{h.faces.code, []span{{strings.ReplaceAll(before+rest, "\t", " "), bright}}},
				line{h.faces.code, []span{{caret, accent}}})
		}
	}
	p.box = area
	p.box.Min.Y = max(area.Min.Y, area.Max.Y-p.fitted().box.Dy())
	return p
}

func plural(count int, noun string) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// shorten cuts a very long line, such as a generated file may have, which would otherwise take too long to lay out.
func shorten(text string) string {
	const longest = 600
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
