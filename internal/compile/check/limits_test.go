package check_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/stgen/stgen/internal/compile/check"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

const treeHead = "//stgen:tree Tree\nfunc tree() {\n"

func nest(levels int, inside string) string {
	return strings.Repeat("st.State(\"S\", func() {\n", levels) + inside + strings.Repeat("\n})", levels)
}

// doubling declares l0 to ln, each of which links twice to the one before. ln has 4<<n - 3 states.
func doubling(n int) string {
	source := "//stgen:subtree\nfunc l0() {}\n"
	for i := range n {
		source += fmt.Sprintf("//stgen:subtree\nfunc l%d() {\nst.Select(st.AtRandom)\n"+
			"st.State(\"A\", func() { l%d() })\nst.State(\"B\", func() { l%[2]d() })\n}\n", i+1, i)
	}
	return source
}

func TestLimits(t *testing.T) {
	t.Parallel()
	const twoDeep = "//stgen:subtree\nfunc piece() { st.State(\"A\", nil) }\n"
	cases := map[string]struct {
		source  string
		states  int    // of the tree, if it fits
		refusal string // otherwise
	}{
		"deepest":       {source: treeHead + nest(63, "") + "}", states: 64},
		"deeper":        {source: treeHead + nest(70, "") + "}", refusal: "65 deep"},
		"deepestlinked": {source: twoDeep + treeHead + nest(61, "piece()") + "}", states: 64},
		"deeperlinked":  {source: twoDeep + treeHead + nest(62, "piece()") + "}", refusal: "the link to piece nests"},
		"widest":        {source: doubling(14) + treeHead + "l14()\n}", states: 65534},
		"wider":         {source: doubling(14) + treeHead + nest(1, "l14()") + "}", refusal: "65535 states"},
		"vast":          {source: doubling(200) + treeHead + "l200()\n}", refusal: "subtree L15 has 131069 states"},
	}
	archive := ""
	for name, c := range cases {
		archive += fmt.Sprintf("-- %s/tree.go --\n%s\n", name, c.source)
	}
	results := checkArchive(t, archive)
	for name, c := range cases {
		switch got := results[name]; {
		case c.refusal == "":
			if len(got.Diagnostics) > 0 || len(got.Trees) != 1 || len(got.Trees[0].States) != c.states {
				t.Errorf("%s: got %d diagnostics, want one tree of %d states", name, len(got.Diagnostics), c.states)
			}
		case len(got.Diagnostics) != 1 || len(got.Trees) > 0:
			t.Errorf("%s: got %d diagnostics and %d trees, want one error and nothing expanded", name, len(got.Diagnostics), len(got.Trees))
		case got.Diagnostics[0].Code != diag.TooLarge || !strings.Contains(got.Diagnostics[0].Message, c.refusal):
			t.Errorf("%s: got %q, want %q in it", name, got.Diagnostics[0].Message, c.refusal)
		}
	}
}

// sized is a tree of about n states, which gives every check something to do.
func sized(n int) txtar.File {
	var source strings.Builder
	source.WriteString("//stgen:subtree\nfunc piece(on bool) { st.EnterIf(on); st.Task(kit.Work{}) }\n" + treeHead)
	for i := range n / 5 {
		fmt.Fprintf(&source, `
st.OnTag("t%d").Goto("S%[1]d.Idle")
st.State("S%[1]d", func() {
	work := st.Task(kit.Work{})
	st.OnSucceeded().NextSelectable()
	st.OnFailed().Back()
	st.EnterIf(st.Test(kit.Is{V: kit.Yes}))
	st.State("Fork", func() { st.Select(st.FollowTransitions); st.OnTick().If(kit.Yes).Goto("Last") })
	st.State("Link", func() { piece(work.Count > 0) })
	st.State("Idle", nil)
})`, i)
	}
	source.WriteString("\nst.State(\"Last\", nil)\n}\n")
	return txtar.File{Name: "game/tree.go", Data: []byte(source.String())}
}

func checkClean(t testing.TB, loaded *load.Result) {
	for _, result := range check.Packages(loaded.Sources, loaded.Packages) {
		if len(result.Diagnostics) > 0 {
			t.Fatal(result.Diagnostics[0].Message)
		}
	}
}

// It is not parallel, so that the bytes allocated are its own.
func TestMemoryIsLinear(t *testing.T) {
	allocated := func(states int) float64 {
		loaded, _ := loadFiles(t, sized(states))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		checkClean(t, loaded)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	if ratio := allocated(3000) / allocated(300); ratio > 12 {
		t.Errorf("ten times the states took %.1f times the memory", ratio)
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, states := range []int{300, 3000, 30000} {
		loaded, _ := loadFiles(b, sized(states))
		b.Run(fmt.Sprint(states), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				checkClean(b, loaded)
			}
		})
	}
}

func BenchmarkRefuseVastTree(b *testing.B) {
	loaded, _ := loadFiles(b, txtar.File{Name: "game/tree.go", Data: []byte(doubling(200) + treeHead + "l200()\n}\n")})
	for b.Loop() {
		check.Packages(loaded.Sources, loaded.Packages)
	}
}
