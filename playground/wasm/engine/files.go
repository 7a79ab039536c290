//go:build js

package main

import (
	"github.com/anime/anime/playground/internal/answer"
	"github.com/anime/anime/playground/internal/project"
	"github.com/anime/anime/playground/internal/show"
)

// These methods read the files that are dropped on the web page, and make those that it exports.

func (e *engine) startFilm(_ *answer.Call, f show.Film) (total int, err error) {
	loaded, err := show.LoadScene(e.project, f.Scene)
	if err != nil {
		return 0, err
	}
	if e.shoot, err = f.Start(loaded); err != nil {
		return 0, err
	}
	return e.shoot.Total, nil
}

func (e *engine) nextPicture(c *answer.Call, _ none) (over bool, err error) {
	picture, over, err := e.shoot.Next()
	if picture == nil {
		return over, err
	}
	drawn, err := e.screen.read(c.Canvas(), picture)
	if err == nil {
		c.Files = [][]byte{drawn.Pix}
	}
	return false, err
}

func (e *engine) bundle(c *answer.Call, _ none) (*none, error) {
	file, err := e.project.Bundle()
	c.Files = [][]byte{file}
	return nil, err
}

func (e *engine) goLines(_ *answer.Call, r struct {
	show.Scene
	File string
}) (string, error) {
	loaded, err := show.LoadScene(e.project, r.Scene)
	if err != nil {
		return "", err
	}
	return loaded.GoLines(r.File), nil
}

type unpacked struct {
	HasSource bool     `json:"hasSource"`
	Assets    []string `json:"assets"`
}

// unpack sends a source as bytes, after the assets, since its comments may be in any encoding.
func (*engine) unpack(c *answer.Call, r struct{ Name string }) (unpacked, error) {
	source, assets, err := project.Unpack(r.Name, c.File())
	result := unpacked{source != nil, []string{}}
	for _, asset := range assets {
		result.Assets, c.Files = append(result.Assets, asset.Name), append(c.Files, asset.Data)
	}
	if source != nil {
		c.Files = append(c.Files, []byte(*source))
	}
	return result, err
}
