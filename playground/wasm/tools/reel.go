//go:build js

package main

import (
	"bytes"
	"image"
	"image/png"
	"time"

	"github.com/anime/anime/internal/studio/movie"
	"github.com/anime/anime/playground/internal/answer"
)

// A reel gathers a film's square pictures, and then encodes them.
type reel struct{ pictures []*image.RGBA }

func (r *reel) add(c *answer.Call, request struct{ Side int }) (count int, _ error) {
	r.pictures = append(r.pictures, &image.RGBA{Pix: c.File(), Stride: 4 * request.Side, Rect: image.Rect(0, 0, request.Side, request.Side)})
	return len(r.pictures), nil
}

// encode sends a "gif" or a "sheet". For a sheet, it returns the fields that play it.
func (r *reel) encode(c *answer.Call, request struct {
	Format       string
	Milliseconds float64
}) (fields string, err error) {
	file := livelyBuffer{call: c}
	if request.Format == "gif" {
		err = movie.WriteGIF(&file, r.pictures, time.Duration(request.Milliseconds*float64(time.Millisecond)))
	} else {
		var sheet *image.NRGBA
		sheet, fields = movie.Sheet(r.pictures)
		err = png.Encode(&file, sheet)
	}
	c.Files = [][]byte{file.data.Bytes()}
	return fields, err
}

// A livelyBuffer gives a sign of life whenever an encoder writes, so that the web page doesn't think that the worker has hung.
type livelyBuffer struct {
	data bytes.Buffer
	call *answer.Call
}

func (b *livelyBuffer) Write(data []byte) (int, error) {
	b.call.KeepAlive()
	return b.data.Write(data)
}
