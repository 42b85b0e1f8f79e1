package snapshot_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"net/netip"
	"reflect"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

type (
	// price is rounded by its marshaller, and line has a field left out by its own.
	price struct{ euros float64 }
	line  struct {
		Note *string
		Cost int `json:"-"`
	}
	plainLine line
	// cached differs from its copy only in what its Equal ignores.
	cached struct {
		word string
		uses int
	}
)

func (p price) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.2f", p.euros), nil }
func (p *price) UnmarshalText(text []byte) error {
	_, err := fmt.Sscan(string(text), &p.euros)
	return err
}
func (l line) MarshalJSON() ([]byte, error)     { return json.Marshal(plainLine(l)) }
func (l *line) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*plainLine)(l)) }
func (c cached) MarshalText() ([]byte, error)   { return []byte(c.word), nil }
func (c *cached) UnmarshalText(text []byte) error {
	c.word = string(text)
	return nil
}
func (c cached) Equal(other cached) bool { return c.word == other.word }

func TestTheReportListsAValueJustIfItDiffers(t *testing.T) {
	type bill struct {
		Prices []price
		Lines  map[bool]line
	}
	bills := rapid.Custom(func(t *rapid.T) bill {
		var b bill
		for _, tenths := range rapid.SliceOfN(rapid.SampledFrom([]float64{0, 10, 250, 1235}), 0, 2).Draw(t, "prices") {
			b.Prices = append(b.Prices, price{tenths / 1000})
		}
		b.Lines = map[bool]line{true: {new("gift"), rapid.IntRange(0, 1).Draw(t, "cost")}}
		return b
	})
	for seed := range 100 {
		value, back := bills.Example(seed), bill{}
		got, err := convert(&value, &back, options{})
		if err != nil || got.IsEmpty() != reflect.DeepEqual(value, back) {
			t.Fatalf("%+v came back as %+v: %+v, %v", value, back, got, err)
		}
	}
}

func TestWhatMayDifferIsListedAndNothingElse(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	same(t, nil, err)
	stock, route := map[string]int{"tea": 1}, []int{1, 2, 3}
	gone := options{Refs: refs{byName.id, func(string) (any, error) { return nil, nil }}}
	for _, c := range []struct {
		value any
		o     options
		want  string
	}{
		{value: time.Now()},
		{value: time.Now().UTC()},
		{value: time.Now().In(time.FixedZone("", 3600))},
		{value: *big.NewInt(0).Sub(big.NewInt(5), big.NewInt(5))},
		{value: *big.NewRat(1, 3)},
		{value: netip.MustParsePrefix("192.0.2.0/24")},
		{value: cached{"word", 3}},
		{value: [][]int{{1}, {1}, {}, {}}},
		{value: price{1.234}, want: "price that its marshaller did not give back exactly"},
		{value: *big.NewFloat(0.5), want: "Float that its marshaller"},
		{value: time.Date(2030, 1, 1, 0, 0, 0, 0, paris), want: "not its zone, Europe/Paris"},
		{value: []map[string]int{stock, stock}, want: "shared its memory"},
		{value: [][]int{route, route[1:]}, want: "shared its memory"},
		{value: kit.Camp{Chief: &kit.Actor{Name: "ann"}}, o: gone, want: `"ann", which Refs no longer has`},
	} {
		from := reflect.New(reflect.TypeOf(c.value))
		from.Elem().Set(reflect.ValueOf(c.value))
		got, err := convert(from.Interface(), reflect.New(from.Type().Elem()).Interface(), c.o)
		if listed := strings.Join(got.Inexact, "\n"); err != nil || (c.want == "") != got.IsEmpty() || !strings.Contains(listed, c.want) {
			t.Errorf("%#v: got %+v and %v, want %q", c.value, got, err, c.want)
		}
	}
	got, _ := convert(new(0.1), new(float32), options{})
	same(t, []string{"Root: task Keep: Persist field kept is rounded to fit a float32"}, got.Inexact)
}

func TestAnOutputThatIsAlsoPersistedSharesNothing(t *testing.T) {
	route := []int{1}
	twice := func(_ *runtime.Context, a *runtime.Archive) { a.Field("a", &route); a.Field("b", &route) }
	got, err := convert(twice, twice, options{})
	same(t, nil, err)
	same(t, report{}, got)
}

// Random chains of errors either answer errors.Is and errors.As as they did, or are listed.
func TestTheReportListsAnErrorJustIfItDiffers(t *testing.T) {
	twin, stranger := errors.New(kit.ErrJammed.Error()), errors.New("stranger")
	leaves := []error{kit.ErrJammed, twin, io.EOF, context.Canceled, runtime.ErrNoValue, stranger}
	o := options{Errors: map[string]error{"jammed": kit.ErrJammed, "twin": twin, "EOF": io.EOF}}
	var chains *rapid.Generator[error]
	inner := rapid.Deferred(func() *rapid.Generator[error] { return chains })
	chains = rapid.OneOf(
		rapid.SampledFrom(leaves), rapid.SampledFrom(leaves),
		rapid.Map(inner, func(err error) error { return fmt.Errorf("step: %w", err) }),
		rapid.Map(inner, func(err error) error { return &fs.PathError{Op: "open", Err: err} }),
		rapid.Map(rapid.SliceOfN(inner, 2, 2), func(errs []error) error { return errors.Join(errs...) }))
	answers := func(err error) (all []any) {
		for _, leaf := range leaves {
			all = append(all, errors.Is(err, leaf), err == leaf) //nolint:errorlint // identity is what is tested
		}
		_, isPath := errors.AsType[*fs.PathError](err)
		return append(all, isPath, err.Error())
	}
	for seed := range 300 {
		original := chains.Example(seed)
		for range 2 { // a restored error is saved again
			var back error
			got, err := convert(&original, &back, o)
			alike := slices.Equal(answers(original), answers(back))
			if err != nil || got.IsEmpty() && !alike {
				t.Fatalf("%#v came back as %#v: %+v, %v", original, back, got, err)
			}
			if first := chains.Example(seed); got.IsEmpty() != slices.Equal(answers(first), answers(back)) {
				t.Fatalf("%q: %+v", first, got)
			}
			original = back
		}
	}
}

func TestAnErrorThatRestoreIsNotGivenIsListed(t *testing.T) {
	data, err := savedHolder(t, &kit.ErrJammed, jams)
	same(t, nil, err)
	var back error
	same(t, 1, len(restore(t, testtrees.NewHolder(&kit.World{Pointer: &back}), data, options{}).Inexact))
	same(t, "jammed", back.Error())
}

func TestASnapshotHasTheLowestVersionThatHoldsIt(t *testing.T) {
	for _, c := range []struct {
		pointer any
		want    string
	}{
		{new(1), `"version":1`},
		{new(fmt.Errorf("late: %w", context.Canceled)), `"version":1`},
		{new(errors.New("text")), `"version":1`},
		{&kit.ErrJammed, `"version":2`},
		{&price{1.234}, `"version":2`},
	} {
		data, err := savedHolder(t, c.pointer, jams)
		if err != nil || !bytes.Contains(data, []byte(c.want)) {
			t.Errorf("want %s: %v\n%s", c.want, err, data)
		}
	}
}

func TestSaveGivesUpOnceItIsPastItsLimit(t *testing.T) {
	row := slices.Repeat([]string{strings.Repeat("x", 4096)}, 256)
	allocated := func(pointer any) uint64 {
		var before, after goruntime.MemStats
		goruntime.ReadMemStats(&before)
		_, err := savedHolder(t, pointer, options{})
		goruntime.ReadMemStats(&after)
		mentions(t, err, "32 MiB")
		return after.TotalAlloc - before.TotalAlloc
	}
	rows := map[int][]byte{}
	for i, raw := 0, make([]byte, 1<<20); i < 1000; i++ {
		rows[i] = raw
	}
	for _, gigabyte := range []any{new(slices.Repeat([][]string{row}, 1000)), &rows} {
		if bytes := allocated(gigabyte); bytes > 128<<20 {
			t.Errorf("refusing a %T took %d MiB", gigabyte, bytes>>20)
		}
	}
}

func TestDataInAnotherEncodingIsRefused(t *testing.T) {
	data, err := savedHolder(t, new("Zoë"), options{})
	same(t, nil, err)
	for _, data := range [][]byte{data, byHand(t, data, func(map[string]any) {})} {
		windows1252 := bytes.ReplaceAll(data, []byte("ë"), []byte{0xeb})
		_, err := snapshot.Restore(testtrees.NewHolder(&kit.World{Pointer: new("")}), windows1252, options{})
		mentions(t, err, "not UTF-8")
	}
}
