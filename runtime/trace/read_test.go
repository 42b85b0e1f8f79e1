package trace_test

import (
	"encoding/json"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/stgen/stgen/runtime/trace"
)

// version1 was written by the first release. It must never be written again: every later release has to read it.
func version1(t testing.TB) string {
	data, err := os.ReadFile("testdata/version1.jsonl")
	must(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func read(r io.Reader) (records []trace.Record, err error) {
	for record, err := range trace.Read(r) {
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

func readAll(t *testing.T, text string) []trace.Record {
	t.Helper()
	records, err := read(strings.NewReader(text))
	must(t, err)
	return records
}

func expectSameRecords(t *testing.T, got, want []trace.Record) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d records, want %d", len(got), len(want))
	}
	for i, g := range got {
		w := want[i]
		same := g.Instance.ID == w.Instance.ID && g.Instance.Name == w.Instance.Name &&
			g.Instance.Shape.Name == w.Instance.Shape.Name && reflect.DeepEqual(g.Instance.Shape.States, w.Instance.Shape.States)
		if g.Instance = w.Instance; !same || !reflect.DeepEqual(g, w) {
			t.Fatalf("record %d is\n%#v, want\n%#v", i, got[i], w)
		}
	}
}

func TestVersion1StillReads(t *testing.T) {
	var got strings.Builder
	printer := trace.NewPrinter(&got)
	for _, r := range readAll(t, version1(t)) {
		printer.Trace(r)
	}
	want, err := os.ReadFile("testdata/version1.txt")
	must(t, err)
	expectText(t, got.String(), string(want))
}

func TestAFileThatWasSavedAgainReadsTheSame(t *testing.T) {
	text := version1(t)
	var sorted strings.Builder
	for line := range strings.Lines(text) {
		var keys map[string]json.RawMessage
		must(t, json.Unmarshal([]byte(line), &keys))
		must(t, json.NewEncoder(&sorted).Encode(keys))
	}
	header, rest, _ := strings.Cut(text, "\n")
	for name, variant := range map[string]string{
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":              "\uFEFF" + text,
		"other key order":  sorted.String(),
		"no last newline":  strings.TrimSpace(text),
		"blank lines":      "\n" + strings.ReplaceAll(text, "\n", " \n\n\t"),
		"unknown keys":     strings.ReplaceAll(text, `{"kind"`, `{"new":[{"state":1}],"kind"`),
		"unknown kinds":    header + "\n" + `{"at":5,"state":{},"instance":"x","kind":"new"}` + "\n" + `{"kind":"newer"}` + "\n" + rest,
		"torn, and ended":  text + `{"kind":"ent` + "\r\n\r\n",
		"torn, with zeros": text + "\x00\x00\x00",
	} {
		t.Run(name, func(t *testing.T) { expectSameRecords(t, readAll(t, variant), readAll(t, text)) })
	}
}

func TestAFileCutAnywhereGivesItsWholeLines(t *testing.T) {
	text := version1(t)
	all := readAll(t, text)
	for end := strings.Index(text, "\n"); end < len(text); end += 251 {
		whole := text[:strings.LastIndex(text[:end+1], "\n")+1]
		want := max(strings.Count(whole, `"instance":`)-strings.Count(whole, `"kind":"instance"`), 0)
		expectSameRecords(t, readAll(t, text[:end]), all[:want])
	}
}

func TestZerosAfterACutChangeNothing(t *testing.T) {
	const lines = `{"kind":"tree","tree":1,"states":[{"path":"Root"}]}
{"kind":"instance","instance":1,"tree":1}
{"kind":"entered","instance":1,"tick":12,"state":"é\u00e9","sustained":true}
`
	const header = `{"kind":"header","format":"stgen-trace","version":1}`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		text := header + strings.ReplaceAll("\n"+lines, "\n", lineEnd)
		for end := len(header); end <= len(text); end++ {
			for _, zeros := range []string{"\x00", strings.Repeat("\x00", 5000), "\x00\x00" + lineEnd} {
				expectSameRecords(t, readAll(t, text[:end]+zeros), readAll(t, text[:end]))
			}
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	const (
		header   = `{"kind":"header","format":"stgen-trace","version":1}` + "\n"
		instance = `{"kind":"tree","tree":1,"states":[{"path":"Root"}]}` + "\n" + `{"kind":"instance","instance":1,"tree":1}` + "\n"
	)
	tree := func(states string) string { return header + `{"kind":"tree","tree":1,"states":[` + states + "]}\n" }
	for _, test := range [][2]string{
		{"", "it is empty"},
		{"hello", "line 1: this is not an stgen trace"},
		{`{"kind":"entered"}`, "line 1: this is not an stgen trace"},
		{"\xff\xfe{\x00", "UTF-16"},
		{strings.Replace(header, "1", "3", 1), "version 3, and this release reads up to 2"},
		{header + "{\"kind\n" + instance, "line 2: it is damaged"},
		{header + `{"kind":"new",}`, "line 2: it is damaged"},
		{strings.ReplaceAll(header+instance, "\n", "\r"), "CR alone"},
		{header + `{"kind":"new"}` + "\x00\x00\n" + instance, "line 2: it is damaged"},
		{header + "[1]\n", "line 2: it is damaged"},
		{header + "{}\n", "line 2: it has no kind"},
		{header + `{"kind":"instance","instance":1,"tree":9}`, "no earlier line describes tree 9"},
		{header + instance + `{"kind":"entered","instance":2}`, "line 4: no earlier line describes instance 2"},
		{header + instance + `{"kind":"entered"}`, "line 4: it names no instance"},
		{header + instance + `{"kind":"entered","instance":1,"tick":"x"}`, "line 4: it is damaged"},
		{header + strings.Repeat("[", 33), "nests deeper than the limit of 32"},
		{tree(""), "no states"},
		{tree(`{"path":"A","parent":"A"}`), `the parent of "A" is no earlier state`},
		{tree(`{"path":"A"},{"path":"A","parent":"A"}`), "state 2 of its tree has no path of its own"},
	} {
		if _, err := read(strings.NewReader(test[0])); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%.200q: got %v, want %q", test[0], err, test[1])
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestAnEndlessLineAndAFailedRead(t *testing.T) {
	if _, err := read(endless{}); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
	records, err := read(io.MultiReader(strings.NewReader(version1(t)), iotest.ErrReader(io.ErrClosedPipe)))
	if len(records) == 0 || err == nil || !strings.Contains(err.Error(), "closed pipe") {
		t.Errorf("got %d records and %v", len(records), err)
	}
}

func FuzzRead(f *testing.F) {
	text := version1(f)
	f.Add(text)
	f.Add(text[:min(len(text), 2500)])
	f.Add(strings.ReplaceAll(text, "Shut", `\u001b[2J`))
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := read(strings.NewReader(text))
		var out strings.Builder
		printer := trace.NewPrinter(&out)
		for _, r := range records {
			printer.Trace(r)
		}
		if len(records) > 0 {
			states := records[len(records)-1].Instance.Shape.States
			for _, s := range states[:min(len(states), 8)] {
				why, _ := trace.Explain(records, s.Path)
				out.WriteString(why)
			}
		}
		if i := strings.IndexFunc(out.String(), func(c rune) bool { return c != '\n' && unicode.IsControl(c) }); i >= 0 {
			t.Errorf("a control character reaches the terminal: %q", out.String()[i:])
		}
	})
}
