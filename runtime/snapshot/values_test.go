package snapshot_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// convert saves one value, and restores it into another, by way of a tool that reads all numbers as doubles.
func convert(from, to any, o options) (report, error) {
	old := testtrees.NewHolder(&kit.World{Pointer: from})
	old.Start()
	data, err := snapshot.Save(old, o)
	if err != nil {
		return report{}, err
	}
	var content any
	if err := json.Unmarshal(data, &content); err != nil {
		return report{}, err
	}
	if data, err = json.Marshal(content); err != nil {
		return report{}, err
	}
	return snapshot.Restore(testtrees.NewHolder(&kit.World{Pointer: to}), data, o)
}

func roundTrip[T any](t *testing.T, value T, o options) (back T) {
	t.Helper()
	if _, err := convert(&value, &back, o); err != nil {
		t.Fatal(err)
	}
	return back
}

type (
	hidden   struct{ dial int }
	exposed  struct{ Shown int }
	embedded struct {
		exposed
		kit.Hit
		_      int
		Tagged int `json:"-"`
	}
	// stamped has a marshaller only through time.Time, which would leave dial out.
	stamped struct {
		time.Time
		dial int
	}
	dated struct {
		time.Time
		Note string
	}
	// secret has a marshaller that is not meant for storage.
	secret struct{ Word string }
	// sealed has one that is.
	sealed struct{ word string }
	// mood's text is the same for all but 1.
	mood int
	loop []loop
)

func (secret) MarshalText() ([]byte, error)       { return []byte("***"), nil }
func (*secret) UnmarshalText([]byte) error        { return nil }
func (s sealed) MarshalJSON() ([]byte, error)     { return json.Marshal(s.word) }
func (s *sealed) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.word) }
func (m mood) MarshalText() ([]byte, error)       { return []byte(map[mood]string{1: "glad"}[m]), nil }
func (m *mood) UnmarshalText(text []byte) error {
	*m = map[string]mood{"glad": 1}[string(text)]
	return nil
}

func TestValuesComeBackExact(t *testing.T) {
	noon := time.Date(2030, 1, 2, 12, 0, 0, 5, time.UTC)
	for _, value := range []any{
		math.Inf(1), math.Inf(-1), math.NaN(), math.Copysign(0, -1), math.SmallestNonzeroFloat64, 1e21,
		float32(0.1), float32(math.Inf(1)), float32(math.NaN()), float32(math.MaxFloat32), complex(math.Inf(1), math.NaN()),
		int64(math.MinInt64), int64(1<<53 + 1), uint64(math.MaxUint64), uintptr(1), time.Duration(math.MaxInt64),
		"", "a\xff\x00<é\u2028\ufffd", "NaN", []byte(nil), []byte{}, []byte{0, 255}, [2]byte{1, 2}, json.RawMessage("{ "),
		[]int(nil), []int{}, [][]string{nil, {}, {"\xff"}}, map[string]int(nil), map[string]int{},
		map[string]int{"\xff": 1, "\xfe": 2, "$ref": 3}, map[kit.Hit][]float64{{Damage: 1}: {math.NaN()}}, map[float64]bool{math.NaN(): true},
		struct{}{}, embedded{exposed: exposed{1}, Hit: kit.Hit{Damage: 2}, Tagged: 3}, secret{"swordfish"}, sealed{"wax"},
		noon, noon.AddDate(9000, 0, 0), dated{noon, "lunch"}, struct{ time.Time }{noon}, map[time.Time]int{noon: 1},
		*new(big.Int).Lsh(big.NewInt(1), 99), netip.MustParseAddr("192.0.2.1"), net.IP{192, 0, 2, 1}, url.URL{Path: "/a b"},
		slog.LevelWarn + 1, mood(1), mood(2), runtime.StateID(0), runtime.StateID(1), runtime.StateID(99), testtrees.HolderStateRoot,
		testtrees.MinerStateNap, runtime.Delegate{}, struct {
			F func()
			C chan int
			P *int
			I any
			E error
		}{},
	} {
		from, to := reflect.New(reflect.TypeOf(value)), reflect.New(reflect.TypeOf(value))
		from.Elem().Set(reflect.ValueOf(value))
		if _, err := convert(from.Interface(), to.Interface(), options{}); err != nil {
			t.Errorf("%#v: %v", value, err)
		}
		same(t, fmt.Sprintf("%#v", value), fmt.Sprintf("%#v", to.Elem().Interface()))
	}
}

func TestATimeInAZoneWithSecondsIsTheSameInstant(t *testing.T) {
	noon := time.Date(1900, 1, 2, 12, 0, 0, 0, time.FixedZone("AMT", 19*60+32))
	same(t, noon, roundTrip(t, noon, options{}))
}

func TestAnyBitsComeBackExact(t *testing.T) {
	type mix struct {
		Int   int64
		Uint  uint64
		Small float32
		Map   map[int8][]string
		Bytes []byte
	}
	for seed := range 200 {
		value := rapid.Make[mix]().Example(seed)
		value.Map = map[int8][]string{int8(seed): {string(value.Bytes)}}
		same(t, value, roundTrip(t, value, options{}))
		for _, bits := range []uint64{value.Uint, uint64(value.Int), value.Uint | 0x7ff<<52} {
			same(t, bits, math.Float64bits(roundTrip(t, math.Float64frombits(bits), options{})))
		}
	}
}

func TestWhatCannotBeKeptFailsSaveByName(t *testing.T) {
	circle := loop{nil, nil}
	circle[0], circle[1] = circle, circle
	for _, c := range []struct {
		pointer any
		words   []string
	}{
		{&kit.Camp{Chief: &kit.Actor{}}, []string{"kept.Chief", "Refs"}},
		{&[]any{nil, 5}, []string{"kept[1]", "Refs"}},
		{&map[string]hidden{"safe": {dial: 1}}, []string{`kept["safe"]`, "hidden", "dial"}},
		{&stamped{dial: 1}, []string{"stamped", "dial"}},
		{new(big.Float).SetPrec(200).Sqrt(big.NewFloat(2)), []string{"big.Float", "does not read back"}},
		{big.NewFloat(0.1), []string{"big.Float", "does not read back"}},
		{&runtime.Handle{}, []string{"Handle"}},
		{new(func() {}), []string{"func()"}},
		{new(make(chan int)), []string{"chan int"}},
		{&circle, []string{"100 deep"}},
		{new(strings.Repeat("x", 32<<20)), []string{"32 MiB"}},
	} {
		_, err := savedHolder(t, c.pointer, options{})
		mentions(t, err, c.words...)
	}
}

// brittle has marshallers that fail.
type brittle struct{ whole bool }

func (b brittle) MarshalText() ([]byte, error) {
	if b.whole {
		return nil, nil
	}
	return nil, kit.ErrJammed
}

func (*brittle) UnmarshalText([]byte) error { panic("cracked") }

func TestAMarshallerThatFailsIsNamed(t *testing.T) {
	_, err := convert(&brittle{}, new(brittle), options{})
	same(t, true, errors.Is(err, kit.ErrJammed))
	_, err = convert(&brittle{whole: true}, new(brittle), options{})
	mentions(t, err, "brittle", "cracked")
}

func TestSmallDataCannotAskForHugeMemory(t *testing.T) {
	type slab struct{ Cells [1 << 20]int64 }
	_, err := convert(new(make([]struct{}, 200)), new([]slab), options{})
	mentions(t, err, "1 GiB")
}

func TestAValueAtTheLimitOfNestingComesBack(t *testing.T) {
	var value loop
	for range 99 {
		value = loop{value}
	}
	same(t, true, reflect.DeepEqual(value, roundTrip(t, value, options{})))
	_, err := savedHolder(t, &loop{value}, options{})
	mentions(t, err, "100 deep")
}

func TestPointersGoThroughRefs(t *testing.T) {
	type party struct {
		Camp  kit.Camp
		Any   any
		Ranks map[string]*kit.Actor
	}
	value := party{kit.Camp{Chief: &kit.Actor{Name: "\xff"}}, &kit.Actor{Name: "ann"}, map[string]*kit.Actor{"a": {}, "b": nil}}
	same(t, value, roundTrip(t, value, options{Refs: byName}))

	_, err := convert(new(new(1)), new(*int), options{Refs: byName})
	same(t, true, errors.Is(err, kit.ErrJammed))

	answer := func(value any, err error) options {
		return options{Refs: refs{byName.id, func(string) (any, error) { return value, err }}}
	}
	_, err = convert(&value, new(party), answer(nil, kit.ErrJammed))
	same(t, true, errors.Is(err, kit.ErrJammed))
	_, err = convert(&value.Camp, new(kit.Camp), answer(5, nil))
	mentions(t, err, "kept.Chief", "int", "*kit.Actor")
	same(t, kit.Camp{}, roundTrip(t, value.Camp, answer(nil, nil)))

	data, _ := savedHolder(t, &value, options{Refs: byName})
	_, err = snapshot.Restore(testtrees.NewHolder(&kit.World{Pointer: new(party)}), data, options{})
	mentions(t, err, "ann", "Options.Refs")
}

func TestTheContextNeedsNoRefsWhereverItIsHeld(t *testing.T) {
	old, w := &kit.World{}, &kit.World{}
	var back []any
	old.Pointer, w.Pointer = &[]any{old}, &back
	m := testtrees.NewHolder(old)
	m.Start()
	restore(t, testtrees.NewHolder(w), save(t, m, options{}), options{})
	same(t, true, back[0] == w)
}

func TestErrorsAreKeptAsText(t *testing.T) {
	back := roundTrip(t, []any{kit.ErrJammed, runtime.ErrNoValue, fmt.Errorf("\xff: %w", context.Canceled), (*url.Error)(nil)}, options{})
	same(t, "[jammed a required input has no value \xff: context canceled <nil>]", fmt.Sprint(back))
	same(t, true, back[1] == any(runtime.ErrNoValue))
	same(t, true, errors.Is(back[2].(error), context.Canceled))
}

func TestAValueFitsAnotherTypeOnlyIfItIsKeptWhole(t *testing.T) {
	var wide float64
	_, err := convert(new(int8(5)), &wide, options{})
	same(t, nil, err)
	same(t, 5, wide)
	for _, c := range [][2]any{
		{new(300), new(int8)}, {new(-1), new(uint)}, {new(1.5), new(int)}, {new(1e300), new(float32)},
		{new(true), new(int)}, {new(int64(math.MaxInt64)), new(float64)}, {new([]int{1}), new([2]int)}, {new([]int(nil)), new(int)},
		{new(map[int]int{}), new(kit.Hit)}, {new(kit.Hit{}), new(time.Time)}, {new(time.Time{}), new(kit.Hit)}, {new(kit.Hit{}), new(*kit.Hit)},
	} {
		_, err := convert(c[0], c[1], options{})
		mentions(t, err, "does not fit")
	}
}
