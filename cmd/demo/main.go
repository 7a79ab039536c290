// Demo plays effects in a window: the built-in gallery, or files that it reloads as they are edited.
//
//	demo [flags] [FILE...]
//
// docs/demo.md lists the flags and the keys.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/cmd/internal/fault"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("demo: ")
	o, err := parseOptions(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		printUsage(os.Stdout)
		return
	}
	if err != nil {
		log.Printf("%v\nRun 'demo -h' for help.", err)
		os.Exit(2)
	}
	if err := run(o); err != nil {
		report(err)
		os.Exit(1)
	}
}

func report(err error) { fault.Print(os.Stderr, "demo", err) }

func run(o options) error {
	catalog, broken := openCatalog(o.files)
	// The window can show a fault inside a file while the user mends it. A missing file was probably mistyped, so it ends the run.
	if broken != nil && (o.list || o.unattended() || !catalog.exists()) {
		return broken
	} else if broken != nil {
		report(broken)
	}
	defer catalog.library.Close()
	if o.list {
		_, err := fmt.Println(strings.Join(catalog.names, "\n"))
		return err
	}
	if err := cmdline.CheckOutputs([]string{o.record, o.screenshot}, catalog.files); err != nil {
		return err
	}
	s, err := newStudio(catalog, broken, o)
	if err != nil {
		return err
	}

	window, err := openWindow(o.size, !o.unattended())
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	p, err := newPainter()
	if err != nil {
		return err
	}
	if o.unattended() {
		return capture(s, p, o)
	}
	return interact(s, p, window)
}
