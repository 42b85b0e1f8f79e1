package host_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

const second = time.Second

var errTest = errors.New("flat tyre")

func explode() { panic(errTest) }

func newPuppet(every time.Duration) *testtrees.Puppet {
	return testtrees.NewPuppet(&testtrees.Script{Every: every})
}

func startPuppet(every time.Duration) *testtrees.Puppet {
	p := newPuppet(every)
	p.Start()
	return p
}

func addPuppets(s *host.Scheduler, n int, every time.Duration) []*testtrees.Puppet {
	all := make([]*testtrees.Puppet, n)
	for i := range all {
		all[i] = newPuppet(every)
		s.Add(all[i])
	}
	return all
}

func wantDeltas(t *testing.T, p *testtrees.Puppet, want ...time.Duration) {
	t.Helper()
	if got := p.Context.Deltas; !slices.Equal(got, want) {
		t.Errorf("the tree was ticked with %v, want %v", got, want)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("the error is %v, want %v", got, want)
	}
}

func wantExploded(t *testing.T, m runtime.Machine) {
	t.Helper()
	p, ok := errors.AsType[*host.PanicError](m.Err())
	if !ok || !errors.Is(p, errTest) || !strings.Contains(string(p.Stack), "explode") {
		t.Errorf("the tree is %v with cause %v, want the panic and its stack", m.Status(), m.Err())
	}
}
