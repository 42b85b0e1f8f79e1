package explore

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// scene is one step of a story.
type scene struct {
	name  string   // with its choices
	notes []string // how each tree stands after it, and what it changed
}

// story is a run in words. Its first scene is the start.
type story []scene

// longestLine is where a value's text is cut.
const longestLine = 100

// narrate takes a run's steps once more, and stops at one that fails or can no longer be taken.
func (e *explorer) narrate(run []step, watch func(*World, *situation.Tree)) (told story) {
	w := e.newWorld(watch)
	var before []situation.Value
	for i, s := range run {
		if moves, _ := movesOf(w); !slices.Contains(moves, s.move) {
			break
		}
		next := scene{name: w.nameOf(s.move)}
		f := w.take(s.move, following(s.picks))
		for _, c := range w.made {
			next.name += c.label(c.picked)
		}
		next.notes = w.remarks
		for _, t := range w.memory.Trees {
			next.notes = append(next.notes, t.Name+" "+standing(t.Machine))
		}
		if f != nil {
			return append(told, next)
		}
		after := slices.DeleteFunc(w.values(), func(v situation.Value) bool { return v.Own })
		if i > 0 {
			next.notes = append(next.notes, describeChanges(changes(before, after))...)
		}
		told, before = append(told, next), after
	}
	return told
}

func standing(m runtime.Machine) string {
	switch {
	case m.Status() == runtime.Unset:
		return "has not started"
	case m.Err() != nil:
		return "has ended Failed: " + m.Err().Error()
	case !m.IsRunning():
		return "has ended " + m.Status().String()
	case m.IsPaused():
		return "is paused in " + strings.Join(runtime.Paths(m), ", ")
	}
	return "is in " + strings.Join(runtime.Paths(m), ", ")
}

func describeChanges(all []change) (lines []string) {
	for i, c := range all {
		if i == mostNamed {
			return append(lines, fmt.Sprintf("and %d more values have changed", len(all)-i))
		}
		lines = append(lines, fmt.Sprintf("%s = %.*s", c.Name, longestLine, c.Text))
	}
	return lines
}

func (s story) steps() (names []string) {
	for _, scene := range s[min(len(s), 1):] {
		names = append(names, scene.name)
	}
	return names
}

func (s story) String() string {
	var text strings.Builder
	for i, scene := range s {
		number := ""
		if i > 0 {
			number = strconv.Itoa(i) + "."
		}
		fmt.Fprintf(&text, "%4s %s\n", number, scene.name)
		for _, note := range scene.notes {
			fmt.Fprintf(&text, "       %s\n", note)
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// replayLine is Go that takes the story's steps again.
func (s story) replayLine(with *settings) string {
	var quoted []string
	for _, scene := range s {
		if len(quoted) > 0 || scene.name != "start" {
			quoted = append(quoted, strconv.Quote(scene.name))
		}
	}
	line := "explore.Replay(t, setup, []string{" + strings.Join(quoted, ", ") + "}"
	if with.frame != usualFrame {
		line += ", explore.Frame(" + goDuration(with.frame) + ")"
	}
	if with.crashes {
		line += ", explore.Crashes()"
	}
	if with.lateCalls {
		line += ", explore.LateCalls()"
	}
	return line + ")"
}

func goDuration(d time.Duration) string {
	switch {
	case d%time.Second == 0:
		return fmt.Sprintf("%d*time.Second", d/time.Second)
	case d%time.Millisecond == 0:
		return fmt.Sprintf("%d*time.Millisecond", d/time.Millisecond)
	}
	return strconv.FormatInt(int64(d), 10)
}

// narrateAndTrace also writes the trace file, if one was asked for, and says what became of that.
func (e *explorer) narrateAndTrace(run []step) (told story, traced string) {
	if e.traceFile == "" {
		return e.narrate(run, nil), ""
	}
	file, err := trace.Create(e.traceFile, func(error) {}) // Close returns it
	if err != nil {
		return e.narrate(run, nil), "There is no trace: " + err.Error()
	}
	told = e.narrate(run, func(_ *World, t *situation.Tree) { trace.Attach(t.Machine, file, trace.Name(t.Name)) })
	if err := file.Close(); err != nil {
		return told, "The trace is not whole: " + err.Error()
	}
	return told, "Its trace, which the studio opens, is in " + e.traceFile
}
