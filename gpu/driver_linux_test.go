package gpu

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/glrecord"
	"github.com/anime/anime/internal/render/shaders"
)

// These tests hold the renderer to what Mesa's software rasteriser forgives, and other drivers don't.

// recordSteady returns the calls that work makes, when it has been done once before.
func recordSteady(t *testing.T, work func()) []glrecord.Call {
	work()
	return glrecord.During(t, calledFunctions(t), work)
}

// commandsAmongQueries returns the names of the commands that come before the last query, and how many queries there are.
func commandsAmongQueries(calls []glrecord.Call) (commands []string, queries int) {
	var pending []string
	for _, call := range calls {
		if call.IsQuery() {
			commands, pending, queries = append(commands, pending...), nil, queries+1
		} else {
			pending = append(pending, call.Name)
		}
	}
	return commands, queries
}

func TestAllStateIsReadBeforeAnyIsChanged(t *testing.T) {
	s := newRig(t, 64, 64)
	depth, scene := s.Copy(gl.DEPTH_COMPONENT24), s.Copy(gl.RGBA8)
	hostProgram, err := newProgram(shaders.Sprite(shaders.OpenGL41, 0))
	check(t, err)
	gl.UseProgram(hostProgram.id)
	selecting := func(units int) []string { return slices.Repeat([]string{"ActiveTexture"}, units-1) }
	// A texture can be asked about only while it is bound.
	checking := slices.Repeat([]string{"ActiveTexture", "BindSampler", "BindTexture"}, 2)
	for name, c := range map[string]struct {
		frame   *anime.Frame
		options Options
		want    []string
	}{
		"plain sprites":        {crowd(t, 100), Options{}, selecting(plainUnits)},
		"ribbons and meshes":   {everything().done(), Options{Linear: true}, selecting(styledUnits)},
		"a depth and a scene":  {everything().done(), Options{Depth: depth, Scene: scene}, append(selecting(backdropUnits), checking...)},
		"ResetState":           {everything().done(), Options{ResetState: true}, nil},
		"ResetState and depth": {everything().done(), Options{ResetState: true, Depth: depth, Scene: scene}, checking},
	} {
		whole := recordSteady(t, func() { check(t, s.renderer.DrawWith(c.frame, c.options)) })
		upload := recordSteady(t, func() { check(t, s.renderer.Upload(c.frame, c.options)) })
		part := glrecord.During(t, calledFunctions(t), func() { check(t, s.renderer.DrawUpTo(5)) })
		for way, calls := range map[string][]glrecord.Call{"DrawWith": whole, "Upload": upload, "DrawUpTo": part} {
			commands, queries := commandsAmongQueries(calls)
			if !slices.Equal(commands, c.want) {
				t.Errorf("%s with %s: the commands before the last query are %v, want %v", way, name, commands, c.want)
			}
			// They check the context twice, and ask for the viewport, the depth range and whether the target is multisampled. Three more find its format.
			if name == "ResetState" && queries != 8 {
				t.Errorf("%s with %s makes %d queries, want 8", way, name, queries)
			}
		}
	}
}

// written returns the textures and the buffers that calls write to. It fails if they allocate a texture.
func written(t *testing.T, calls []glrecord.Call) (textures, buffers []uint32) {
	var texture, buffer uint32
	for _, call := range calls {
		switch {
		case call.Name == "BindTexture":
			texture = call.Second
		case call.Name == "BindBuffer":
			buffer = call.Second
		case call.Name == "TexSubImage2D" && !slices.Contains(textures, texture):
			textures = append(textures, texture)
		case call.Name == "BufferData":
			buffers = append(buffers, buffer)
		case strings.HasPrefix(call.Name, "TexImage"):
			t.Errorf("a steady frame calls %s", call.Name)
		}
	}
	return textures, buffers
}

func TestAnUploadNeverWritesToWhatTheLastTwoDrawsRead(t *testing.T) {
	s, functions := newRig(t, 64, 64), calledFunctions(t)
	defer skipShading()()
	for _, c := range []struct {
		name         string
		frame        *anime.Frame
		tables, ring int
	}{
		{"instances, planes and knots", everything().done(), 3, 12},
		{"100,000 sprites", crowd(t, 100_000), 2, 3},
	} {
		name := c.name
		s.draw(c.frame)
		lastTexture, lastBuffer := map[uint32]int{}, map[uint32]int{}
		for draw := range 2 * longestRing {
			textures, buffers := written(t, glrecord.During(t, functions, func() { s.draw(c.frame) }))
			if len(textures) != c.tables || len(buffers) != 1 {
				t.Fatalf("%s: a draw writes to the textures %v and the buffers %v", name, textures, buffers)
			}
			for _, texture := range textures {
				if last, ok := lastTexture[texture]; ok && draw-last < c.ring {
					t.Errorf("%s: draws %d and %d both write to texture %d", name, last, draw, texture)
				}
				lastTexture[texture] = draw
			}
			if last, ok := lastBuffer[buffers[0]]; ok && draw-last < 3 {
				t.Errorf("%s: draws %d and %d both write to buffer %d", name, last, draw, buffers[0])
			}
			lastBuffer[buffers[0]] = draw
		}
	}
}

func TestEveryDrawCallHasAttributeZero(t *testing.T) {
	s := newRig(t, 64, 64)
	attribute := func(name uint32) (value int32) {
		gl.GetVertexAttribiv(0, name, &value)
		return value
	}
	for _, frame := range []*anime.Frame{crowdOf(t, 10, "add"), crowd(t, 10), crowdOf(t, 3000, "add"), everything().done()} {
		var array uint32
		arrays := map[uint32]bool{}
		for _, call := range glrecord.During(t, calledFunctions(t), func() { s.draw(frame) }) {
			switch call.Name {
			case "BindVertexArray":
				array = call.First
			case "DrawArraysInstanced", "DrawElementsInstanced":
				arrays[array] = true
			}
		}
		if len(arrays) == 0 {
			t.Error("no draw call was recorded")
		}
		entries := 0
		for _, run := range s.renderer.plan.runs {
			entries += run.count
		}
		for array := range arrays {
			var bytes int32
			gl.BindVertexArray(array)
			gl.BindBuffer(gl.ARRAY_BUFFER, uint32(attribute(gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)))
			gl.GetBufferParameteriv(gl.ARRAY_BUFFER, gl.BUFFER_SIZE, &bytes)
			if enabled := attribute(gl.VERTEX_ATTRIB_ARRAY_ENABLED); enabled == 0 || int(bytes) < indexBytes*entries {
				t.Errorf("for %d entries, attribute 0 is enabled: %d, and has %d bytes", entries, enabled, bytes)
			}
		}
	}
}
