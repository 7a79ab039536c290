package gpu

import (
	"errors"

	"github.com/anime/anime/internal/render/gl"
)

var errNoContext = errors.New("gpu: in a browser this package draws only for the playground; a game can use contrib/ebitenanime")

// A context identifies the WebGL context that a renderer belongs to. clipControl is always false, since WebGL lacks it.
type context struct {
	handle      *gl.Context
	clipControl bool
}

func currentContext() (context, error) {
	if gl.Current() == nil {
		return context{}, errNoContext
	}
	return context{handle: gl.Current()}, nil
}

func (c context) isCurrent() bool { return gl.Current() == c.handle }
