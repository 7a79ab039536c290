package mesh

import "strings"

const exportAdvice = "; export the model as Wavefront OBJ"

// signatures are how the files begin that get mistaken for an OBJ.
var signatures = []struct{ prefix, cause string }{
	{"glTF", "this is a binary glTF file" + exportAdvice},
	{"{", "this is JSON, such as a glTF file" + exportAdvice},
	{"Kaydara FBX", "this is an FBX file" + exportAdvice},
	{"; FBX", "this is an FBX file" + exportAdvice},
	{"solid", "this is an STL file" + exportAdvice},
	{"ply", "this is a PLY file" + exportAdvice},
	{"BLENDER", "this is a .blend file" + exportAdvice},
	{"VOX ", "this is a MagicaVoxel file" + exportAdvice},
	{"#usda", "this is a USD file" + exportAdvice},
	{"PXR-USDC", "this is a USD file" + exportAdvice},
	{"//Maya", "this is a Maya scene" + exportAdvice},
	{"<", "this is XML or HTML, such as a COLLADA file or a web page" + exportAdvice},
	{"PK\x03\x04", "this is a zip archive; unpack the .obj file from it"},
	{"version https://git-lfs", "this is a Git LFS pointer; run git lfs pull to get the model"},
}

// foreign says what text is instead, if its start shows that it isn't an OBJ.
func foreign(text string) (cause string, found bool) {
	start := strings.TrimLeft(text[:min(len(text), 1024)], " \t\r\n")
	for _, s := range signatures {
		if strings.HasPrefix(start, s.prefix) {
			return s.cause, true
		}
	}
	if strings.IndexByte(start, 0) >= 0 {
		return "this is a binary file, such as an STL or a compressed .blend" + exportAdvice, true
	}
	return "", false
}
