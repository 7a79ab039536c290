//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"testing"
)

// A pipe is empty on a second reading, so this fails if a command loads its files twice.
func TestEachCommandReadsAFileOnce(t *testing.T) {
	inFolderWith(t, nil)
	for _, args := range [][]string{{"render", "-size", "8", "-o", "a.png"}, {"build", "-o", "a.animb"}, {"trace"}, {"info"}, {"vet"}} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_, err = writer.WriteString(`anime a { tex "builtin:square" size 1 script { W3 } }`)
		if err := errors.Join(err, writer.Close()); err != nil {
			t.Fatal(err)
		}
		succeed(t, append(args, fmt.Sprint("/dev/fd/", reader.Fd()))...)
		if err := reader.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
