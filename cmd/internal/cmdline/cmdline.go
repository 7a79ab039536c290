// Package cmdline reads the programs' command lines.
package cmdline

import (
	"flag"
	"slices"
)

// Parse takes flags before, between and after the files. All that follows "--" is files.
func Parse(flags *flag.FlagSet, args []string) (files []string, err error) {
	var last []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, last = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(files, last...), nil
		}
		files, args = append(files, flags.Arg(0)), flags.Args()[1:]
	}
}
