// Package shops holds a tree that has regions, history, Defer and a way out, and edits of it. Their code is generated on
// demand.
package shops

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// New is set by the real trees.go. It makes "Shop", and each edit by its name.
var New = map[string]func(*kit.World) runtime.Machine{}

//go:embed testdata/shop.txt
var shop string

// region returns the source of one.
func region(name string) string {
	const end = "\n\t})\n"
	start := `st.Region("` + name
	_, rest, _ := strings.Cut(shop, start)
	body, _, _ := strings.Cut(rest, end)
	return start + body + end
}

func body(name string) string {
	_, lines, _ := strings.Cut(strings.TrimSuffix(region(name), "})\n"), "\n")
	return lines
}

// edits are pairs of old and new text.
var edits = map[string][]string{
	"Shop":       nil,
	"Reordered":  {region("Radio"), region("Clerk"), region("Clerk"), region("Radio")},
	"NewRegion":  {region("Till"), `st.Region("Lamp", func() { st.Task(kit.Loud{Name: "lamp", Result: runtime.Running}) })` + "\n" + region("Till")},
	"NoTill":     {region("Till"), ""},
	"Renamed":    {`"Till"`, `"Desk"`, `"Clerk"`, `"Owner"`, `"Music"`, `"Jazz"`},
	"Plain":      {region("Radio"), "", region("Till"), body("Till"), region("Clerk"), ""},
	"Exclusive":  {`st.Region(`, `st.State(`},
	"NoCount":    {`"Count"`, `"Tally"`},
	"NoDefer":    {"st.OnEvent[kit.Hit]().Defer()", `st.OnEvent[kit.Hit]().Do(func(*runtime.Context, kit.Hit) { w.Say("early") }).Stay()`},
	"NoWayOut":   {`st.LeaveVia("Rise")`, ""},
	"NoCall":     {`st.OnTag("call")`, `st.OnTag("ring")`},
	"NoMusic":    {`"Music"`, `"Jazz"`},
	"NewKeep":    {`st.State("Music", nil)`, `st.State("Music", func() { loud := st.Keep(7); st.OnTag("play").Do(func(*runtime.Context) { w.Say("loud", loud) }).Stay() })`},
	"NoKeep":     {"st.Keep(10)", "10"},
	"StringKeep": {"st.Keep(10)", `st.Keep("")`, "plays++", `plays += "+"`},
}

// Source returns the real trees.go.
func Source() ([]byte, error) {
	var out strings.Builder
	out.WriteString(`package shops

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)
`)
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		fmt.Fprintf(&out, "\nfunc init() { New[%q] = func(w *kit.World) runtime.Machine { return New%[1]s(w) } }\n\n", name)
		named := []string{"tree Shop", "tree " + name, "func shop", "func define" + name}
		out.WriteString(strings.NewReplacer(slices.Concat(named, edits[name])...).Replace(shop))
	}
	return []byte(out.String()), nil
}
