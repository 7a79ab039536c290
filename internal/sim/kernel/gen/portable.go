package main

import (
	"fmt"
	"math"
	"strings"
)

func portableFile(kernels []*kernel) string {
	var out strings.Builder
	fmt.Fprintf(&out, `package kernel

import "math"

// Group is how many rows the widest vector holds.
const Group = %d
`, group)
	for _, k := range kernels {
		fmt.Fprintf(&out, "\nfunc portable%s(%s) {\n", k.name, k.signature())
		for _, p := range k.params {
			if p.kind == rowSetKind {
				fmt.Fprintf(&out, "*%s = RowSet{}\n", p.name)
			}
		}
		if p := k.operandParam(); p == nil {
			out.WriteString(portableLoop(k, ""))
		} else {
			fmt.Fprintf(&out, "entries, slotColumn, slotMask, laneBytes := %s.layout()\n", p.name)
			out.WriteString(portableLoop(k, p.name+" := rowOf(entries, slotColumn, slotMask, laneBytes, row)\n"))
		}
		out.WriteString("}\n")
	}
	return out.String()
}

func portableLoop(k *kernel, opening string) string {
	text, names := "for row := range n {\n"+opening, map[*node]string{}
	for i, n := range k.nodes {
		names[n] = fmt.Sprint("v", i)
		if n.form == constant {
			names[n] = literal(n)
		} else {
			text += statement(n, names) + "\n"
		}
	}
	return text + "}\n"
}

func literal(n *node) string {
	if n.class == intClass {
		return fmt.Sprintf("int32(%d)", int32(n.number))
	}
	return fmt.Sprintf("float32(%v)", math.Float32frombits(n.number))
}

var accessors = [...]string{floatClass: "float", intClass: "int"}

func statement(n *node, names map[*node]string) string {
	var args []string
	for _, arg := range n.args {
		args = append(args, names[arg])
	}
	cell := func(of class) string {
		return fmt.Sprintf("*%s.%s(row, %d)", n.param.name, accessors[of], n.number)
	}
	var expression string
	switch n.form {
	case store:
		return cell(n.args[0].class) + " = " + args[0]
	case flag:
		return fmt.Sprintf("if %s {\n%s.Add(row)\n}", args[0], n.param.name)
	case emit:
		lines := []string{fmt.Sprintf("%s := numbers(%s, row*%d)", names[n], n.param.name, n.param.width)}
		for i, arg := range args {
			lines = append(lines, fmt.Sprintf("*%s.at(%d) = %s", names[n], i, arg))
		}
		return strings.Join(lines, "\n")
	case load:
		expression = cell(n.class)
		if n.param.kind == operandKind {
			expression = fmt.Sprintf("%s.%s(%d)", n.param.name, accessors[n.class], n.number)
		}
	case uniform:
		expression = fmt.Sprintf("*numbers(%s, 0).at(%d)", n.param.name, n.number)
		if n.param.kind == wholeKind {
			expression = "int32(" + n.param.name + ")"
		}
	case fetch:
		expression = fmt.Sprintf("numbers(%s, row*%d+%d)", n.param.name, n.param.width, n.number)
		if n.index != nil {
			index := fmt.Sprintf("int(uint32(*%s.int(row, 0))&%s)", n.index.name, n.mask.name)
			if n.param.width > 1 {
				index += fmt.Sprintf("*%d+%d", n.param.width, n.number)
			}
			expression = fmt.Sprintf("numbers(%s, %s)", n.param.name, index)
		}
	case part:
		expression = fmt.Sprintf("*%s.at(%d)", args[0], n.number)
	case arithmetic, constant:
		if n.op == leftOp || n.op == rightOp {
			args = append(args, fmt.Sprint(n.number))
		}
		expression = spell(n.op.portable, args)
	}
	return names[n] + " := " + expression
}

func spell(format string, args []string) string {
	for i, arg := range args {
		format = strings.ReplaceAll(format, fmt.Sprint("#", i), arg)
	}
	return format
}
