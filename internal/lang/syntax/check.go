package syntax

import (
	"fmt"
	"iter"
	"strings"
)

// MaxNesting is how many scripts a chain of parents and children may hold.
const MaxNesting = 8

// ScriptID names one script among the animations that were checked together.
type ScriptID struct{ Animation, Script int }

// Starts returns the first and the last of the scripts that c, an @ command of the animation a, may start. Both belong to
// the same animation.
func Starts(animations []*Animation, a *Animation, c *Command) (first, last ScriptID) {
	index := a.Children[c.Link].Index
	if c.N < 2 {
		id := ScriptID{index, animations[index].Pre.Script}
		return id, id
	}
	return ScriptID{index, int(c.Args[1].Lo)}, ScriptID{index, int(c.Args[1].Hi)}
}

// Check resolves the names of children and parameters among animations that share a name space. It adds to report whatever
// would stop their ticks from running in bounded time. It returns the parameters without duplicates.
func Check(animations []*Animation, params []Param, report *Report) []Param {
	c := checker{animations: animations, report: report, states: make([][MaxScripts]scriptState, len(animations))}
	params = mergeParams(params, report)
	c.resolveParams(params)
	c.resolve()
	for i, a := range animations {
		for j := range a.Scripts {
			c.walk(ScriptID{i, j})
		}
	}
	return params
}

type checker struct {
	animations []*Animation
	report     *Report
	states     [][MaxScripts]scriptState
}

type scriptState struct {
	entered, done bool
	// depth is the length of the longest chain of children below the script.
	depth int32
	// firstTick is the most commands and births that the script's first tick can cause.
	firstTick float64
}

func (c *checker) state(id ScriptID) *scriptState { return &c.states[id.Animation][id.Script] }

const unresolved = -1

func (c *checker) resolve() {
	indexes := make(map[string]int, len(c.animations))
	names := make([]string, len(c.animations))
	for i, a := range c.animations {
		names[i] = a.Name
		if first, taken := indexes[a.Name]; taken {
			c.report.Add(a.File, a.Pos, "the name %s is given twice: first in %s", Quote(a.Name), place(c.animations[first].File, c.animations[first].Pos))
		} else {
			indexes[a.Name] = i
		}
	}
	for _, a := range c.animations {
		for i := range a.Children {
			index, known := indexes[a.Children[i].Name]
			if !known {
				index = unresolved
			}
			a.Children[i].Index = index
		}
		for _, s := range a.Scripts {
			for i := range s {
				if s[i].Op == OpChild && !c.report.Full() {
					c.checkChild(a, &s[i], names)
				}
			}
		}
	}
}

func place(file string, pos Pos) string {
	if pos.Line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, pos.Line)
}

func (c *checker) checkChild(a *Animation, command *Command, names []string) {
	child := a.Children[command.Link]
	if child.Index == unresolved {
		c.report.Add(a.File, command.Pos, "unknown child %s%s", Quote(child.Name), Hint(child.Name, names))
	} else if have, want := len(c.animations[child.Index].Scripts), int(command.Args[1].Hi); want >= have {
		c.report.Add(a.File, command.Pos, "%s has no script %d: %s", Quote(child.Name), want, numbered(have, "script"))
	}
}

// started yields the scripts that a command may start. It skips those that don't exist.
func (c *checker) started(a *Animation, command *Command) iter.Seq[ScriptID] {
	return func(yield func(ScriptID) bool) {
		if command.Op != OpChild || a.Children[command.Link].Index == unresolved {
			return
		}
		id, last := Starts(c.animations, a, command)
		for id.Script <= last.Script && id.Script < len(c.animations[id.Animation].Scripts) && yield(id) {
			id.Script++
		}
	}
}

// A visit is a script on the walk's path, and the command that the walk has reached in it.
type visit struct {
	id   ScriptID
	next int
}

// walk checks a script after all that it starts. It keeps its own stack, as a file may chain a million scripts.
func (c *checker) walk(root ScriptID) {
	if c.state(root).entered {
		return
	}
	c.state(root).entered = true
	path := []visit{{id: root}}
path:
	for len(path) > 0 && !c.report.Full() {
		v := &path[len(path)-1]
		a, state := c.animations[v.id.Animation], c.state(v.id)
		script := a.Scripts[v.id.Script]
		for ; v.next < len(script); v.next++ {
			command := &script[v.next]
			for id := range c.started(a, command) {
				if !c.state(id).entered {
					c.state(id).entered = true
					path = append(path, visit{id: id})
					continue path
				}
			}
			for id := range c.started(a, command) {
				child := c.state(id)
				if !child.done {
					c.report.Add(a.File, command.Pos, "scripts start each other in a cycle: %s", c.cycle(path, id))
					break
				}
				if child.depth+1 == MaxNesting && state.depth < MaxNesting {
					c.report.Add(a.File, command.Pos, "children nest too deep: a chain of scripts is %d long at most", MaxNesting)
				}
				state.depth = max(state.depth, child.depth+1)
			}
		}
		state.firstTick = c.checkWork(a, script)
		state.done = true
		path = path[:len(path)-1]
	}
}

// cycle describes a cycle for a message: the scripts on the path from again to the end, and then again once more.
func (c *checker) cycle(path []visit, again ScriptID) string {
	name := func(id ScriptID) string {
		a := c.animations[id.Animation]
		text := strings.Trim(Quote(a.Name), `"`)
		if len(a.Scripts) > 1 {
			text += fmt.Sprintf(":%d", id.Script)
		}
		return text
	}
	text := name(again)
	for i := len(path) - 1; path[i].id != again; i-- {
		if len(path)-i > MaxNesting {
			text = "… -> " + text
			break
		}
		text = name(path[i].id) + " -> " + text
	}
	return name(again) + " -> " + text
}
