package main

import (
	"bytes"
	"image"
	"image/png"
	"os"

	"golang.org/x/image/draw"

	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/lang/syntax"
)

// These are worked out here, and fetched when they are needed, so that the engine needn't hold or compute them.
// src/editor/reference.ts reads them.
type reference struct {
	Topics   []topic   `json:"topics"`
	Textures []builtin `json:"textures"`
}

// A topic is a section of the help's list of commands.
type topic struct {
	Title   string  `json:"title"`
	Entries []entry `json:"entries"`
}

type entry struct {
	Usage   string `json:"usage"`
	Meaning string `json:"meaning"`
}

// A builtin is a built-in texture. Its thumbnail is textures/NAME.png.
type builtin struct {
	Name    string `json:"name"`
	Columns int    `json:"columns"`
	Rows    int    `json:"rows"`
	Frames  int    `json:"frames"`
}

func topicOf(title string, table []syntax.Help) topic {
	t := topic{Title: title}
	for _, help := range table {
		t.Entries = append(t.Entries, entry{help.Usage, help.Meaning})
	}
	return t
}

func writeReference() error {
	var commands []syntax.Help
	for op := range syntax.Ops {
		commands = append(commands, op.Help())
	}
	r := reference{Topics: []topic{topicOf("Commands", commands), topicOf("Fields", syntax.FieldHelp())}}
	for _, name := range texture.Names() {
		sheet, _ := texture.Layout(name)
		r.Textures = append(r.Textures, builtin{name, sheet.Columns, sheet.Rows, sheet.Frames})
		if err := writeThumbnail(name, sheet); err != nil {
			return err
		}
	}
	return writeJSON("reference.json", r)
}

const thumbnailSide = 64

// writeThumbnail shows a frame from early in a sheet, where a flipbook is at its fullest.
func writeThumbnail(name string, sheet texture.Sheet) error {
	img, _ := texture.Builtin(name)
	cell, frame := image.Pt(img.Rect.Dx()/sheet.Columns, img.Rect.Dy()/sheet.Rows), sheet.Frames/4
	from := image.Rectangle{Max: cell}.Add(image.Pt(frame%sheet.Columns*cell.X, frame/sheet.Columns*cell.Y))
	small := image.NewRGBA(image.Rectangle{Max: cell.Mul(thumbnailSide).Div(max(cell.X, cell.Y))})
	draw.BiLinear.Scale(small, small.Rect, img, from, draw.Src, nil)
	var file bytes.Buffer
	if err := png.Encode(&file, small); err != nil {
		return err
	}
	return os.WriteFile(out+"/textures/"+name+".png", file.Bytes(), 0o666)
}
