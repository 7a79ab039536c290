package classic

import (
	"errors"
	"fmt"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// Decode converts bytecode to a checked animation. The animation has the wrap flag, and enough frames for its A commands.
// Each error starts with the offset of the fault.
func Decode(name string, data []byte) (*syntax.Animation, error) {
	bounds, err := scriptBounds(data)
	if err != nil {
		return nil, err
	}
	// The commands go through the parser one to a line, so that they meet every
	// rule of the language and an error's line leads back to an offset.
	var scripts []string
	var offsets []int
	frames := 1
	for i, end := range bounds[1:] {
		var text strings.Builder
		for offset := bounds[i]; offset < end; {
			action, size, err := decodeCommand(data[offset:end])
			if err != nil {
				return nil, fmt.Errorf("offset %d: %w", offset, err)
			}
			if action.Op == syntax.OpFrame {
				frames = max(frames, int(action.Args[0].Lo)+1)
			}
			text.WriteString(syntax.Spell(&action, nil))
			text.WriteByte('\n')
			offsets = append(offsets, offset)
			offset += size
		}
		scripts, offsets = append(scripts, text.String()), append(offsets, end)
	}

	var report syntax.Report
	draft := syntax.NewDraft(name, name)
	draft.Set("texdev", float64(frames), 1)
	draft.SetScripts(scripts)
	draft.Set("wrap")
	animations := syntax.Resolve([]*syntax.File{draft.Parse(&report)}, &report)
	syntax.Check(animations, &report)
	var faults syntax.Errors
	if errors.As(report.Err(), &faults) {
		first := faults[0]
		if first.Pos.Line == 0 {
			return nil, errors.New(first.Cause)
		}
		return nil, fmt.Errorf("offset %d: %s has no text form: %s", offsets[first.Pos.Line-1], syntax.Quote(first.Source), first.Cause)
	}
	return animations[0], nil
}

// scriptBounds returns where each script starts, and then where the last one ends.
func scriptBounds(data []byte) ([]int, error) {
	if len(data) < tableOffset {
		return nil, fmt.Errorf("offset %d: cut short in the header", len(data))
	}
	count := int(data[countOffset])
	if count < 1 || count > syntax.MaxScripts {
		return nil, fmt.Errorf("offset %d: the script count is %d, and must be from 1 to %d", countOffset, count, syntax.MaxScripts)
	}
	start := tableOffset + 2*count
	end := start + int(byteOrder.Uint16(data))
	if len(data) < end {
		return nil, fmt.Errorf("offset %d: cut short: the header promises %d bytes", len(data), end)
	}
	var bounds []int
	for i := range count {
		at := tableOffset + 2*i
		offset := int(byteOrder.Uint16(data[at:]))
		if offset < start || offset > end || i == 0 && offset != start {
			return nil, fmt.Errorf("offset %d: script %d is said to start at %d, but the scripts must follow the header and each other in order", at, i, offset)
		}
		bounds, start = append(bounds, offset), offset
	}
	return append(bounds, end), nil
}

func decodeCommand(code []byte) (c syntax.Action, size int, err error) {
	op, known := syntax.OpOfClassic(code[0] &^ randomBit)
	spec := op.Spec()
	if !known || code[0]&randomBit != 0 && !spec.TakesBounds {
		return c, 0, fmt.Errorf("unknown opcode 0x%02X", code[0])
	}
	store := storages[spec.Classic.Storage]
	size = 1 + spec.Classic.Operands*store.size
	if size > len(code) {
		return c, 0, fmt.Errorf("cut short: the script ends inside this %s command", spec.Name)
	}
	c = syntax.Action{Op: op, N: uint8(spec.Classic.Operands)}
	for i := range spec.Classic.Operands {
		v := float32(store.read(code[1+i*store.size:]))
		c.Args[i] = syntax.Operand{Lo: v, Hi: v}
	}
	switch {
	case code[0]&randomBit != 0:
		c.Form = syntax.Random
	case op == syntax.OpFrame && code[1] == frameNext:
		c = syntax.Action{Op: op, Form: syntax.Next}
	case op == syntax.OpFrame && code[1] == frameRandom:
		c = syntax.Action{Op: op, Form: syntax.Random}
	}
	return c, size, nil
}
