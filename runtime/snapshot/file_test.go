package snapshot_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/large"
)

// samples returns snapshots of a Busy from all through some runs.
func samples(t testing.TB, runs uint64) (all [][]byte) {
	t.Helper()
	for seed := range runs {
		play(seed, 100, func(m large.Run) large.Run {
			all = append(all, save(t, m, options{}))
			return m
		})
	}
	return all
}

func richest(t testing.TB) []byte {
	t.Helper()
	return slices.MaxFunc(samples(t, 2), func(a, b []byte) int { return len(a) - len(b) })
}

func TestAFileThatAnEditorSavedAgainReadsTheSame(t *testing.T) {
	data := richest(t)
	var content any
	same(t, nil, json.Unmarshal(data, &content))
	sorted, _ := json.MarshalIndent(content, "", "\t")
	crlf := "\ufeff" + strings.ReplaceAll(string(sorted), "\n", "\r\n") + "\r\n\r\n"
	little, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(crlf)))
	big, _ := binary.Append(nil, binary.BigEndian, utf16.Encode([]rune(crlf)))
	respelt := strings.NewReplacer(`"version":2`, `"version":2.0`, `"priority":-10`, `"priority":-10.0`, "Root", `\u0052oot`).Replace(string(data))
	for _, variant := range [][]byte{sorted, []byte(crlf), little, big, []byte(respelt), bytes.TrimSpace(data)} {
		m := large.Trees.Busy(&kit.World{})
		restore(t, m, variant, options{})
		same(t, string(data), string(save(t, m, options{})))
	}
}

func TestForeignAndDamagedDataIsNamed(t *testing.T) {
	m := testtrees.NewMixed(&kit.World{Queue: []string{"plain"}})
	m.Start()
	good := save(t, m, options{})
	replace := func(old, with string) []byte { return bytes.Replace(good, []byte(old), []byte(with), 1) }
	set := func(member string, value any) []byte {
		return byHand(t, good, func(doc map[string]any) { doc[member] = value })
	}
	for want, data := range map[string][]byte{
		"empty":                   []byte(" \n"),
		"line 2, column 1":        []byte("{\nx"),
		"not a snapshot":          []byte(`{"version":1,"tree":"Mixed"}`),
		"version 3, which is new": replace(`"version":2`, `"version":3,"novelty":true`),
		"no valid format version": replace(`"version":2`, `"version":"2"`),
		`another tree, "Porter"`:  startedSnapshot(t, testtrees.NewPorter(&kit.World{})),
		"checksum":                replace("made by done", "made by none"),
		`unknown field "nodez"`:   replace(`"nodes"`, `"nodez"`),
		"no path":                 set("path", []any{}),
		"no random stream":        set("random", ""),
		`"-1s" is not a time`:     set("elapsed", "-1s"),
		"paused cannot be":        set("paused", 1),
		"64 events":               set("events", slices.Repeat([]any{map[string]any{}}, 66)),
		"when only 0s had passed": set("history", []any{map[string]any{"state": "Pay", "exited": "1s"}}),
		"300 is not a priority":   set("requests", []any{map[string]any{"to": "Pay", "priority": 300}}),
		"has ended":               set("ended", map[string]any{"status": "failed"}),
		"1000 deep":               set("events", json.RawMessage(strings.Repeat("[", 1000)+strings.Repeat("]", 1000))),
		"max depth":               bytes.Repeat([]byte("["), 1<<20),
		"32 MiB":                  append(bytes.Repeat([]byte(" "), 32<<20), good...),
	} {
		m := testtrees.NewMixed(&kit.World{})
		_, err := snapshot.Restore(m, data, options{})
		mentions(t, err, want)
		same(t, runtime.Unset, m.Status())
		logged(t, m.Context)
	}
}

func TestNoFlippedBitChangesATree(t *testing.T) {
	good := richest(t)
	for i := 0; i < len(good); i += 3 {
		data := slices.Clone(good)
		data[i] ^= 1 << (i % 7)
		m := large.Trees.Busy(&kit.World{})
		if _, err := snapshot.Restore(m, data, options{Lenient: true}); err != nil {
			same(t, runtime.Unset, m.Status())
		} else {
			same(t, string(good), string(save(t, m, options{})))
		}
	}
}

// survive restores any data. If that fails, no node has run; if it does not, the tree works.
func survive(t *testing.T, data []byte, lenient bool) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Fatalf("%s", data)
		}
	}()
	w := &kit.World{}
	m := large.Trees.Busy(w)
	if _, err := snapshot.Restore(m, data, options{Lenient: lenient}); err != nil {
		if !strings.Contains(err.Error(), "Persist field") {
			same(t, runtime.Unset, m.Status())
			logged(t, w)
		}
		same(t, runtime.Running, m.Start())
	}
	dice := rand.New(rand.NewPCG(uint64(len(data)), 0))
	for i := 0; i < 12 && m.IsRunning(); i++ {
		if i%6 == 0 {
			restore(t, large.Trees.Busy(&kit.World{}), save(t, m, options{}), options{})
		}
		m.NextTick()
		m.Tick(time.Second)
		disturb(m, dice)
	}
	m.Stop()
}

// slot is a place in a JSON document.
type slot struct {
	key   string
	value any
	set   func(any)
}

func slotsOf(content any) (slots []slot) {
	switch v := content.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			slots = append(append(slots, slot{key, v[key], func(with any) { v[key] = with }}), slotsOf(v[key])...)
		}
	case []any:
		for i := range v {
			slots = append(append(slots, slot{"", v[i], func(with any) { v[i] = with }}), slotsOf(v[i])...)
		}
	}
	return slots
}

// graft puts parts of one snapshot into another, which gives data that is well formed and makes no sense.
func graft(t *testing.T, into, from []byte, dice *rand.Rand) []byte {
	t.Helper()
	return byHand(t, into, func(doc map[string]any) {
		var donor any
		same(t, nil, json.Unmarshal(from, &donor))
		slots, parts := slotsOf(doc), slotsOf(donor)
		for range 1 + dice.IntN(3) {
			at, part := slots[dice.IntN(len(slots))], parts[dice.IntN(len(parts))]
			alike := slices.DeleteFunc(slices.Clone(parts), func(s slot) bool { return s.key != at.key })
			members, isObject := at.value.(map[string]any)
			switch how := dice.IntN(8); {
			case how == 0:
				at.set(nil)
			case how == 1 || len(alike) == 0:
				at.set(part.value)
			case how < 5 && isObject:
				members[part.key] = part.value
			default:
				at.set(alike[dice.IntN(len(alike))].value)
			}
		}
	})
}

func TestGraftedSnapshotsAreRefusedOrWork(t *testing.T) {
	all, dice := samples(t, 6), rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		survive(t, graft(t, all[dice.IntN(len(all))], all[dice.IntN(len(all))], dice), i%2 == 0)
	}
}

func FuzzRestore(f *testing.F) {
	for i, data := range samples(f, 4) {
		if i%10 == 0 {
			f.Add(byHand(f, data, func(map[string]any) {}), i%20 == 0)
		}
	}
	f.Fuzz(survive)
}

func FuzzGraft(f *testing.F) {
	all := samples(f, 10)
	f.Add(uint64(0))
	f.Fuzz(func(t *testing.T, seed uint64) {
		dice := rand.New(rand.NewPCG(seed, 0))
		survive(t, graft(t, all[dice.IntN(len(all))], all[dice.IntN(len(all))], dice), seed%2 == 0)
	})
}
