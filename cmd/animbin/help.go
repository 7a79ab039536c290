package main

import (
	"fmt"
	"strings"
)

func overview() string {
	var text strings.Builder
	text.WriteString("Animbin compiles, checks, inspects and imports effect files.\n\nUsage:\n\n\tanimbin COMMAND [flags] FILE...\n\nCommands:\n\n")
	for _, cmd := range commands {
		fmt.Fprintf(&text, "\t%-7s %s\n", cmd.name, cmd.summary)
	}
	text.WriteString(`
Examples:

	animbin vet effects/*.anime
	animbin build -o effects.animb effects/*.anime

Flags go before or after the files. The exit status is 0 for success, 1 for a
fault in the files and 2 for a fault in the command line.
Run 'animbin help COMMAND' for more about a command.
`)
	return text.String()
}

func (cmd *command) usage() string { return "usage: animbin " + cmd.name + " " + cmd.arguments }

func help(c console, topics []string) error {
	if len(topics) > 1 {
		return usageError("help takes one command at most")
	}
	if len(topics) == 0 || topics[0] == "help" {
		c.printf("%s", overview())
		return nil
	}
	cmd, err := findCommand(topics[0])
	if err != nil {
		return err
	}
	c.printf("%s\n\n%s\n", cmd.usage(), strings.TrimSpace(cmd.help))
	flags, _ := cmd.flags()
	var list strings.Builder
	flags.SetOutput(&list)
	if flags.PrintDefaults(); list.Len() > 0 {
		c.printf("\nFlags:\n\n%s", list.String())
	}
	return nil
}
