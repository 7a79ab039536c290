// Animbin compiles, checks, inspects and imports effect files. Run "animbin help" for its commands.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/cmd/internal/fault"
	"github.com/anime/anime/internal/lang/syntax"
)

// commands is in the order of the help text.
var commands = []*command{
	&buildCommand,
	&dumpCommand,
	&fmtCommand,
	&vetCommand,
	&infoCommand,
	&traceCommand,
	&renderCommand,
	&importCommand,
	&genCommand,
	&lspCommand,
}

// A command is one of animbin's subcommands.
type command struct {
	name string
	// arguments follows the name in the usage line.
	arguments string
	summary   string
	// help is the long description, which ends with examples.
	help string
	// define declares the flags, and returns what to run once they are parsed.
	define func(flags *flag.FlagSet) action
}

// An action does a command's work on the files that were named. It returns a usageError for a bad command line.
type action func(c console, files []string) error

// A console is the standard streams. out is buffered, and a failed write to it is reported when the command ends.
type console struct {
	in  io.Reader
	out *bufio.Writer
	err io.Writer
}

func (c console) printf(format string, args ...any)  { _, _ = fmt.Fprintf(c.out, format, args...) }
func (c console) eprintf(format string, args ...any) { _, _ = fmt.Fprintf(c.err, format, args...) }

// A usageError is a fault in the command line, as opposed to one in the files.
type usageError string

func (e usageError) Error() string { return string(e) }

var errNoFiles = usageError("no files were named")

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := console{stdin, bufio.NewWriter(stdout), stderr}
	if len(args) == 0 {
		c.eprintf("%s", overview())
		return exitUsage
	}
	cmd, err := dispatch(c, args[0], args[1:])
	if flushErr := c.out.Flush(); err == nil {
		err = flushErr
	}
	var usage usageError
	switch {
	case err == nil:
		return 0
	case !errors.As(err, &usage):
		fault.Print(c.err, "animbin", err)
		return exitFailure
	case cmd == nil:
		c.eprintf("animbin: %v\nRun 'animbin help' for the commands.\n", err)
	default:
		c.eprintf("animbin %s: %v\n%s\nRun 'animbin help %s' for more.\n", cmd.name, err, cmd.usage(), cmd.name)
	}
	return exitUsage
}

// dispatch runs the command with that name. It returns the command, or nil if there is none of that name.
func dispatch(c console, name string, args []string) (*command, error) {
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, name) {
		return nil, help(c, args)
	}
	cmd, err := findCommand(name)
	if err != nil {
		return nil, err
	}
	flags, act := cmd.flags()
	files, err := cmdline.Parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return cmd, help(c, []string{name})
	case err != nil:
		return cmd, usageError(err.Error())
	}
	return cmd, act(c, files)
}

func findCommand(name string) (*command, error) {
	names := []string{"help"}
	for _, cmd := range commands {
		if cmd.name == name {
			return cmd, nil
		}
		names = append(names, cmd.name)
	}
	return nil, usageError("unknown command " + syntax.Quote(name) + syntax.Hint(name, names))
}

func (cmd *command) flags() (*flag.FlagSet, action) {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags, cmd.define(flags)
}
