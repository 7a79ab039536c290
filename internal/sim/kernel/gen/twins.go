package main

import (
	"fmt"
	"slices"
	"strings"
)

// twinsFile lists the kernels for the test that compares their forms, so that none can be left out.
func twinsFile(kernels []*kernel) string {
	var out strings.Builder
	out.WriteString("package kernel\n\nvar twins = map[string]func(n int, in *inputs) (native, portable func()){\n")
	for _, k := range kernels {
		fmt.Fprintf(&out, "%q: func(n int, in *inputs) (native, portable func()) {\n", k.name)
		for _, p := range k.params {
			fmt.Fprintf(&out, "%s := in.%s(%[1]q%[3]s)\n", p.name, p.kind.sample, p.extent())
		}
		fmt.Fprintf(&out, "return func() { %s(%s) },\nfunc() { portable%[1]s(%[2]s) }\n},\n", k.name, k.arguments())
	}
	return out.String() + "}\n"
}

// extent returns the arguments that tell the test how much of a parameter the kernel may touch.
func (p *param) extent() string {
	lanes := 1 + slices.Max(append(p.lanes(), 0))
	switch p.kind {
	case columnsKind, operandKind:
		return fmt.Sprint(", ", lanes)
	case recordsKind:
		return fmt.Sprintf(", %d, %t", 4*p.width, p.streamed)
	case tableKind:
		if slices.ContainsFunc(p.k.nodes, func(n *node) bool { return n.param == p && n.form == fetch }) {
			if p.width > 1 {
				return fmt.Sprintf(", %d*(mostIndex+1)", p.width)
			}
			return ", mostIndex+1"
		}
		return fmt.Sprint(", ", (lanes+3)/4)
	}
	return ""
}
