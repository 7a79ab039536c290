package main

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"text/template"

	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/asset/texture"
)

//go:embed gallery.tmpl
var galleryTemplate string

const indexColumns = 4

// writeGallery writes the text of docs/gallery.md.
func writeGallery(w io.Writer) error {
	page, err := template.New("gallery").Funcs(template.FuncMap{"script": script, "texture": textureCells}).Parse(galleryTemplate)
	if err != nil {
		return err
	}
	names := effects.Names()
	return page.Execute(w, struct {
		Effects []string
		Index   [][]string
	}{names, slices.Collect(slices.Chunk(names, indexColumns))})
}

func script(name string) (string, error) {
	text, err := effects.FS.ReadFile(name + ".anime")
	return string(text), err
}

// textureCells starts a texture's row in the table.
func textureCells(name string) (string, error) {
	sheet, ok := texture.Layout(name)
	if !ok {
		return "", fmt.Errorf("no built-in texture %q", name)
	}
	fields := ""
	if sheet.Frames > 1 {
		fields = fmt.Sprintf("`texdev %d,%d` ", sheet.Columns, sheet.Rows)
	}
	if sheet.Frames < sheet.Columns*sheet.Rows {
		fields += fmt.Sprintf("`n_anime %d` ", sheet.Frames)
	}
	return fmt.Sprintf("| ![](pictures/texture-%s.png) | `%s` | %s|", name, name, fields), nil
}
