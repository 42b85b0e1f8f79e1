package snapshot_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/shops"
)

// busyShop remembers Music and a Keep variable, has deferred a Hit, holds a call, and has put off going home.
func busyShop(t *testing.T, w *kit.World) runtime.Machine {
	t.Helper()
	m := shops.New["Shop"](w)
	m.Start()
	send(t, m, kit.Hit{Damage: 3})
	for _, name := range []string{"on", "tune", "play", "off", "call", "home"} {
		tag(t, m, name)
	}
	w.Take()
	return m
}

// restOfDay shows what a shop has kept.
func restOfDay(t *testing.T, m runtime.Machine, w *kit.World) string {
	t.Helper()
	w.Say(runtime.Paths(m), m.NextTick() == 0)
	for _, name := range []string{"on", "play", "counted"} {
		tag(t, m, name)
	}
	m.Tick(4 * time.Second)
	w.Say(runtime.Paths(m))
	return strings.Join(w.Take(), "; ")
}

const usualDay = "[Radio.Off Till.Count Clerk.Sit.Rise] false; plays 12; sell 3; leaves what was made by tea; [Radio.On.Music Till.Sell Clerk.Home]"

func as(t *testing.T, tree string, data []byte) []byte {
	t.Helper()
	return byHand(t, data, func(doc map[string]any) { doc["tree"] = tree })
}

// The file in testdata/version2 is never written again: every release must read it.
func TestAComposedTreeGoesOnAsItWouldHave(t *testing.T) {
	w := &kit.World{}
	m := busyShop(t, w)
	data := save(t, m, options{})
	same(t, usualDay, restOfDay(t, m, w))
	frozen, err := os.ReadFile("testdata/version2/shop.json")
	same(t, nil, err)
	for _, data := range [][]byte{data, frozen} {
		same(t, true, bytes.Contains(data, []byte(`"version":2`)))
		m = shops.New["Shop"](w)
		same(t, report{}, restore(t, m, data, options{}))
		same(t, usualDay, restOfDay(t, m, w))
	}
}

func TestAComposedTreeCanBeReadOrPassADowntime(t *testing.T) {
	w := &kit.World{}
	data := save(t, busyShop(t, w), options{})

	m := shops.New["Shop"](w)
	same(t, report{}, restore(t, m, data, options{Inert: true}))
	m.Tick(time.Hour)
	same(t, []string{"Radio.Off", "Till.Count", "Clerk.Sit.Rise"}, runtime.Paths(m))
	same(t, 4*time.Second, m.NextTick())
	logged(t, w)

	m = shops.New["Shop"](w)
	same(t, report{}, restore(t, m, data, options{Downtime: time.Hour}))
	same(t, []string{"Radio.Off", "Till.Count", "Clerk.Home"}, runtime.Paths(m))
	tag(t, m, "counted")
	logged(t, w, "leaves what was made by tea", "sell 3")
}

func TestAsManyEventsAsATreeCanHoldAreKept(t *testing.T) {
	w := &kit.World{}
	m := busyShop(t, w)
	for range 1022 {
		send(t, m, kit.Hit{})
		m.Tick(0)
	}
	for range 63 {
		send(t, m, kit.Hit{})
	}
	same(t, nil, runtime.SendTag(m, "counted"))
	data := save(t, m, options{})
	m.Tick(0)
	want := w.Take()

	m = shops.New["Shop"](w)
	same(t, report{}, restore(t, m, data, options{}))
	same(t, true, runtime.SendTag(m, "on") != nil)
	m.Tick(0)
	logged(t, w, want...)
	same(t, 1023, len(want))
}

func TestEditsOfAComposedTree(t *testing.T) {
	data := save(t, busyShop(t, &kit.World{}), options{})
	const (
		heldCall  = `Clerk.Sit: held OnEvent("call").Goto Clerk.Talk`
		lostMusic = "Radio.On: memory of Radio.On.Music"
		homeAgain = `Clerk.Sit.Rise: an event "home" is offered again, since what kept it is gone`
		orphaned  = " is offered to the whole tree again, since that region cannot keep it"
		tea       = "leaves what was made by tea; "
	)
	lenient := options{Lenient: true, Events: []any{kit.Hit{}}}
	orphans := []string{"Till: an event Hit" + orphaned, `Clerk: an event "home"` + orphaned}
	for _, c := range []struct {
		edit    string
		options options
		report  report
		day     []string // what to replace in usualDay, in pairs
	}{
		{edit: "Reordered", day: []string{
			"Radio.Off", "Clerk.Sit.Rise", "Clerk.Sit.Rise", "Radio.Off", "Radio.On.Music", "Clerk.Home", "Clerk.Home", "Radio.On.Music",
		}},
		{edit: "NewRegion", day: []string{"[Radio.Off", "enter lamp false; [Radio.Off", "Till", "Lamp Till"}},
		{
			"NoTill", lenient, report{Lost: []string{"Till", "Till.Count"}, Inexact: orphans[:1]},
			[]string{"Till.Count ", "", "Till.Sell ", "", "false", "true", "sell 3; ", ""},
		},
		{
			"Renamed", options{Rename: map[string]string{"Till": "Desk", "Clerk": "Owner", "Radio.On.Music": "Radio.On.Jazz"}}, report{},
			[]string{"Till", "Desk", "Clerk", "Owner", "Music", "Jazz"},
		},
		{
			"Exclusive", lenient, report{
				Lost:    []string{"Till", "Till.Count", "Clerk", "Clerk.Sit", "Clerk.Sit.Rise", heldCall, "Clerk.Sit.Seated: task Loud"},
				Inexact: orphans,
			},
			[]string{usualDay, "[Radio.Off] true; plays 12; [Radio.On.Music]"},
		},
		{
			"NoCount", lenient,
			report{Lost: []string{"Till.Count"}, Inexact: []string{"Till: an event Hit is offered again, since what kept it is gone"}},
			[]string{"Count", "Tally", "false", "true"},
		},
		{
			"NoDefer", options{}, report{Inexact: []string{"Till.Count: an event Hit is offered again, since what kept it is gone"}},
			[]string{"false", "true; early", "sell 3; ", ""},
		},
		{
			"NoWayOut", options{},
			report{Lost: []string{heldCall, "Clerk.Sit.Seated: task Loud", "Clerk.Sit.Rise: memory of Clerk.Sit.Seated"}, Inexact: []string{homeAgain}},
			[]string{"false", "true", tea, ""},
		},
		{
			"NoCall", options{}, report{Lost: []string{heldCall, "Clerk.Sit.Seated: task Loud"}, Inexact: []string{homeAgain}},
			[]string{"false", "true", tea, ""},
		},
		{"NoMusic", options{}, report{Lost: []string{lostMusic}}, []string{"Music", "News"}},
		{
			"NewKeep", options{}, report{Lost: []string{lostMusic + ", since Radio.On.Music has a Keep variable or a payload that was not saved"}},
			[]string{"Music", "News"},
		},
		{"NoKeep", options{}, report{Lost: []string{"Radio.On: variable plays"}}, []string{"12", "11"}},
	} {
		t.Run(c.edit, func(t *testing.T) {
			w := &kit.World{}
			m := shops.New[c.edit](w)
			same(t, c.report, restore(t, m, as(t, c.edit, data), c.options))
			same(t, report{}, restore(t, shops.New[c.edit](&kit.World{}), save(t, m, c.options), options{Events: lenient.Events}))
			same(t, strings.NewReplacer(c.day...).Replace(usualDay), restOfDay(t, m, w))
		})
	}
}

func TestARegionIsMadeTheWholeTree(t *testing.T) {
	w := &kit.World{}
	data := as(t, "Plain", save(t, busyShop(t, w), options{}))
	m := shops.New["Plain"](w)
	got := restore(t, m, data, options{Lenient: true, Rename: map[string]string{"Till": "Root"}})
	same(t, []string{"Radio", "Radio.Off", "Till", "Clerk"}, got.Lost[:4])
	same(t, "[Count] true; sell 3; [Sell]", restOfDay(t, m, w))
}

func TestAPlainTreeIsMadeParallel(t *testing.T) {
	w := &kit.World{}
	m := shops.New["Plain"](w)
	m.Start()
	send(t, m, kit.Hit{Damage: 3})
	m.Tick(0)
	data := as(t, "Shop", save(t, m, options{}))

	m = shops.New["Shop"](w)
	same(t, report{Inexact: []string{"Root: an event Hit is offered again, since what kept it is gone"}},
		restore(t, m, data, options{Rename: map[string]string{"Count": "Till.Count"}}))
	same(t, "enter tea false; [Radio.Off Till.Count Clerk.Sit.Seated] true; plays 11; sell 3; [Radio.On.News Till.Sell Clerk.Sit.Seated]",
		restOfDay(t, m, w))
}

func TestEditsOfAComposedTreeThatAreRefused(t *testing.T) {
	data := save(t, busyShop(t, &kit.World{}), options{})
	for edit, want := range map[string]string{
		"NoTill":     "it was in Till.Count, below the",
		"NoCount":    "Till.Count: give its new path",
		"Exclusive":  "both Radio.Off and Till.Count, which now exclude each other",
		"StringKeep": "Radio.On: variable plays: the saved value 11 does not fit",
	} {
		m := shops.New[edit](&kit.World{})
		_, err := snapshot.Restore(m, as(t, edit, data), options{})
		mentions(t, err, want)
		same(t, runtime.Unset, m.Status())
	}
}

func TestDamageToAComposedTreeIsNamed(t *testing.T) {
	good := byHand(t, save(t, busyShop(t, &kit.World{}), options{}), func(map[string]any) {})
	replace := func(old, with string) []byte { return bytes.Replace(good, []byte(old), []byte(with), 1) }
	for want, data := range map[string][]byte{
		`"Radio.Count" is no child of "Till"`:     replace(`"state":"Till.Count"`, `"state":"Radio.Count"`),
		`"Radio" and "Till" are both active`:      replace(`"region":true,"state":"Till"`, `"state":"Till"`),
		"Radio.Off is done, but is not a region":  replace(`"state":"Radio.Off"`, `"state":"Radio.Off","done":{"status":"failed"}`),
		`"running" is not a status`:               replace(`"state":"Root"`, `"state":"Root","joined":"running"`),
		"Radio.Off holds a transition, but has":   replace(`"state":"Radio.Off"`, `"state":"Radio.Off","held":{"by":"end"}`),
		"what Clerk.Sit holds is no transition":   replace(`"by":"event"`, `"by":"chance"`),
		`"Till.Count", which is no active region`: replace(`"region":"Till"`, `"region":"Till.Count"`),
		"the lane above has not lent it":          replace(`{"lent":true,"owed":true,"recalled":true},`, ""),
		"does not say where it waits":             replace(`"kept":true,`, ""),
		"in two ways at once":                     replace(`"kept":true`, `"kept":true,"inBatch":true`),
		`put off by "Radio", which holds no`:      replace(`"putOffBy":"Clerk.Sit"`, `"putOffBy":"Radio"`),
		"more than 1024 deferred events": byHand(t, good, func(doc map[string]any) {
			doc["events"] = slices.Repeat(doc["events"].([]any), 513)
		}),
	} {
		w := &kit.World{}
		m := shops.New["Shop"](w)
		_, err := snapshot.Restore(m, data, options{})
		mentions(t, err, want)
		same(t, runtime.Unset, m.Status())
		logged(t, w)
	}
}
