package load

import (
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/lang/syntax"
)

var fencedScript = regexp.MustCompile("(?ms)^[ \t]*```anime[ \t\r]*\n(.*?)^[ \t]*```")

// Each fenced block that is tagged "anime" must load on its own. The images and sheets that it names are made up.
func TestEveryScriptInTheDocsLoads(t *testing.T) {
	pages, err := filepath.Glob("../../../docs/*.md")
	must(t, err)
	topPages, err := filepath.Glob("../../../*.md")
	must(t, err)
	stub := pngFile(t, image.NewGray(oddSize))
	scripts := 0
	for _, page := range append(pages, topPages...) {
		data, err := os.ReadFile(page)
		must(t, err)
		for _, match := range fencedScript.FindAllSubmatchIndex(data, -1) {
			// Blank lines in front make an error's line number match the Markdown file's.
			file := text(strings.Repeat("\n", strings.Count(string(data[:match[2]]), "\n")) + string(data[match[2]:match[3]]))
			name := "docs/" + filepath.Base(page)
			fsys := fstest.MapFS{name: file}
			var report syntax.Report
			animations := syntax.Resolve([]*syntax.File{syntax.Parse(name, file.Data, &report)}, &report)
			for _, a := range animations {
				for _, texture := range []syntax.Texture{a.Texture, a.Shading.Mask.Texture} {
					if texture.Kind == syntax.FileAsset {
						fsys[AssetPath(name, texture.Name)] = stub
					}
				}
			}
			for _, a := range animations {
				if a.SheetFile.Kind == syntax.FileAsset {
					fsys[AssetPath(name, a.SheetFile.Name)] = text(`{"frames": {"` + a.Tag.Name + `": {"frame": {"w": 1, "h": 1}}}, "meta": {"image": "a.png"}}`)
					fsys["docs/a.png"] = stub
				}
			}
			if _, err := Files(fsys, name); err != nil {
				t.Error(err)
			}
			scripts++
		}
	}
	if scripts == 0 {
		t.Error("no scripts were found")
	}
}
