package snapshot

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

var (
	errInert         = errors.New("it was restored with Inert, and can only be read")
	errInertDowntime = errors.New("an Inert tree cannot pass a Downtime: set only one of the two options")
)

// Sleep stands in for the NextTick of a node in an inert tree. Of the nodes that have one, only a Delay is known to
// keep its moment in the snapshot.
func (r *restorer) Sleep(step int) time.Duration {
	k := r.kept[step]
	forever := slices.IndexFunc(k.fields, func(f engine.Field) bool { return f.Name == "RunForever" })
	if !strings.HasPrefix(k.Key, "Delay") || forever < 0 || target(k.fields[forever]).Equal(reflect.ValueOf(true)) {
		return runtime.Never
	}
	due, err := r.decode(reflect.TypeFor[time.Duration](), k.saved.Data["due"], k.owner(), "Persist field due")
	if err != nil || time.Duration(due.Int()) == runtime.Never {
		return runtime.Never
	}
	return time.Duration(due.Int()) - r.Core.Elapsed()
}
