package syntax

import (
	"fmt"
	"iter"
	"slices"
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

// Check finds the children among the animations that Resolve has returned. It adds to report whatever would stop their
// ticks from running in bounded time.
func Check(animations []*Animation, report *Report) {
	c := checker{animations: animations, report: report, states: make([][MaxScripts]scriptState, len(animations))}
	c.findChildren()
	for i, a := range animations {
		for j := range a.Scripts {
			c.walk(ScriptID{i, j})
		}
	}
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

func (c *checker) findChildren() {
	indexes := make(map[string]int, len(c.animations))
	names := make([]string, 0, len(c.animations))
	for i, a := range c.animations {
		if _, taken := indexes[a.Name]; !taken {
			indexes[a.Name] = i
		}
		if !a.Unlisted {
			names = append(names, a.Name)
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
			for command := range s.All {
				if command.Op == OpChild && !c.report.Full() && !c.report.Has(a.File, command.Pos) {
					c.checkChild(a, command, names)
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
		if !c.report.excused[child.Name] {
			c.report.Add(a.File, command.Pos, "unknown child %s%s", Quote(child.Name), Hint(child.Name, names))
		}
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

// A visit is a script on the walk's path, and those of its emits that the walk has yet to pass.
type visit struct {
	id    ScriptID
	emits []*Command
}

func (c *checker) enter(id ScriptID) visit {
	c.state(id).entered = true
	v := visit{id: id}
	for command := range c.animations[id.Animation].Scripts[id.Script].All {
		if command.Op == OpChild {
			v.emits = append(v.emits, command)
		}
	}
	return v
}

// walk checks a script after all that it starts. It keeps its own stack, as a file may chain a million scripts.
func (c *checker) walk(root ScriptID) {
	if c.state(root).entered {
		return
	}
	path := []visit{c.enter(root)}
path:
	for len(path) > 0 && !c.report.Full() {
		v := &path[len(path)-1]
		a, state := c.animations[v.id.Animation], c.state(v.id)
		script := a.Scripts[v.id.Script]
		for ; len(v.emits) > 0; v.emits = v.emits[1:] {
			command := v.emits[0]
			for id := range c.started(a, command) {
				if !c.state(id).entered {
					path = append(path, c.enter(id))
					continue path
				}
			}
			for id := range c.started(a, command) {
				child := c.state(id)
				if !child.done {
					c.reportCycle(path, id, command)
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

// reportCycle reports that a command of the last script on the path starts an earlier one. If the cycle runs through a
// copy, and isn't one that the original has, it is the like's fault.
func (c *checker) reportCycle(path []visit, again ScriptID, command *Command) {
	file, pos := c.animations[path[len(path)-1].id.Animation].File, command.Pos
	if c.report.Has(file, pos) {
		return
	}
	for _, v := range slices.Backward(path[max(len(path)-MaxNesting, 0):]) {
		if a := c.animations[v.id.Animation]; a.likePos.Line > 0 {
			file, pos = a.File, a.likePos
		}
		if v.id == again {
			break
		}
	}
	c.report.Add(file, pos, "scripts start each other in a cycle: %s", c.cycle(path, again))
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
