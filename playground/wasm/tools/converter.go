//go:build js

package main

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/anime/anime/internal/importer"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/playground/internal/answer"
)

// A converter imports other engines' effects. Its files are those of the open work, and those that were dropped with the effect.
type converter struct{ files []bundle.File }

func (c *converter) receive(call *answer.Call) {
	if files, changed := call.Assets(); changed {
		c.files = files
	}
}

func (c *converter) find(name string) ([]byte, error) {
	if i := slices.IndexFunc(c.files, func(f bundle.File) bool { return strings.EqualFold(f.Name, name) }); i >= 0 {
		return c.files[i].Data, nil
	}
	return nil, fs.ErrNotExist
}

type imported struct {
	Source   string   `json:"source"`
	Assets   []string `json:"assets"`
	Warnings []string `json:"warnings"`
}

func (c *converter) convert(call *answer.Call, r struct {
	Name string
	// Dropped names the files that came with the effect. Only those stand in for an image that its format doesn't name.
	Dropped []string
}) (imported, error) {
	options := importer.Options{Find: c.find, Taken: func(image importer.File) bool {
		data, err := c.find(image.Name)
		return err == nil && !slices.Equal(data, image.Data)
	}}
	for _, file := range c.files {
		if extension := strings.ToLower(path.Ext(file.Name)); slices.Contains(r.Dropped, file.Name) && extension != ".obj" && extension != ".json" {
			options.Images = append(options.Images, importer.File(file))
		}
	}
	result, err := importer.Convert(importer.File{Name: r.Name, Data: call.File()}, options)
	effect := imported{string(result.Source), []string{}, result.Warnings}
	for _, image := range result.Images {
		effect.Assets, call.Files = append(effect.Assets, image.Name), append(call.Files, image.Data)
	}
	return effect, err
}
