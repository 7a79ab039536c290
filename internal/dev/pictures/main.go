// Pictures redraws docs/pictures and rewrites docs/gallery.md. Run it from the
// repository's root, with "make pictures". Given the names of some films, it redraws only those.
package main

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/atomicfile"
)

func main() {
	log.SetFlags(0)
	if err := redraw("docs", os.Args[1:]); err != nil {
		log.Fatal("pictures: ", err)
	}
}

func redraw(docs string, only []string) error {
	clips, err := listClips(os.DirFS(docs))
	if err != nil {
		return err
	}
	for _, name := range only {
		if !slices.ContainsFunc(clips, func(r clip) bool { return r.name == name }) {
			return fmt.Errorf("there is no film named %q", name)
		}
	}
	if err := openContext(); err != nil {
		return err
	}
	c, err := newCamera()
	if err != nil {
		return err
	}
	folder := filepath.Join(docs, "pictures")
	for _, r := range clips {
		if len(only) > 0 && !slices.Contains(only, r.name) {
			continue
		}
		if err := atomicfile.Write(filepath.Join(folder, r.name+".gif"), func(w io.Writer) error { return r.writeGIF(w, c) }); err != nil {
			return err
		}
	}
	if len(only) == 0 {
		if err := writeThumbnails(folder, c); err != nil {
			return err
		}
	}
	return atomicfile.Write(filepath.Join(docs, "gallery.md"), writeGallery)
}

func writeThumbnails(folder string, c *camera) error {
	thumbnails := map[string]*image.RGBA{}
	for _, name := range texture.Names() {
		thumbnails["texture-"+name] = textureThumbnail(name)
	}
	for _, name := range mesh.BuiltinNames() {
		r := meshClip(name)
		pictures, err := r.film(c)
		if err != nil {
			return err
		}
		thumbnails[r.name] = pictures[0]
	}
	for name, picture := range thumbnails {
		if err := atomicfile.Write(filepath.Join(folder, name+".png"), func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
			return err
		}
	}
	return nil
}
