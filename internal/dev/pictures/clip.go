package main

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"io/fs"
	"regexp"
	"testing/fstest"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/studio/movie"
)

// A clip is one GIF: a script's first animation, and how to film it.
type clip struct {
	name   string
	script []byte
	scene  scene
	side   int
}

// These are the sides of the pictures, in pixels. A gallery picture has exactly three pixels for each unit that pixel_hit spans.
const heroSide, gallerySide, tutorialSide = 400, 198, 198

var fencedScript = regexp.MustCompile("(?s)```anime\r?\n(.*?)```")

// listClips gathers the scripts of the README's picture, the gallery and the tutorial.
func listClips(docs fs.FS) ([]clip, error) {
	hero, err := fs.ReadFile(docs, "pictures/hero.anime")
	if err != nil {
		return nil, err
	}
	clips := []clip{{"hero", hero, heroScene, heroSide}}

	for _, name := range effects.Names() {
		text, err := script(name)
		if err != nil {
			return nil, err
		}
		scene, ok := galleryScenes[name]
		if !ok {
			return nil, fmt.Errorf("scenes.go has no scene for %s", name)
		}
		clips = append(clips, clip{name, []byte(text), scene, gallerySide})
	}

	tutorial, err := fs.ReadFile(docs, "tutorial.md")
	if err != nil {
		return nil, err
	}
	steps := fencedScript.FindAllSubmatch(tutorial, -1)
	if len(steps) != len(tutorialScenes) {
		return nil, fmt.Errorf("the tutorial has %d scripts, but scenes.go has %d scenes for it", len(steps), len(tutorialScenes))
	}
	for i, step := range steps {
		clips = append(clips, clip{fmt.Sprint("tutorial-", i+1), step[1], tutorialScenes[i], tutorialSide})
	}
	return clips, nil
}

func (r clip) film(c *camera) ([]*image.RGBA, error) {
	file := r.name + ".anime"
	lib, err := anime.Load(fstest.MapFS{file: {Data: r.script}}, file)
	if err != nil {
		return nil, err
	}
	effect, err := lib.Effect(cmp.Or(r.scene.child, lib.Names()[0]))
	if err != nil {
		return nil, err
	}
	return r.scene.film(c, effect, image.Pt(r.side, r.side))
}

func (r clip) writeGIF(w io.Writer, c *camera) error {
	pictures, err := r.film(c)
	if err != nil {
		return err
	}
	return movie.WriteGIF(w, pictures, time.Duration(r.scene.stride)*time.Second/60)
}
