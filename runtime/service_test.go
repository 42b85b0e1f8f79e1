package runtime_test

import (
	"testing"

	"github.com/stgen/stgen/examples/courier"
	"github.com/stgen/stgen/internal/allocs"
	"github.com/stgen/stgen/runtime"
)

func TestCanAllocatesNothing(t *testing.T) {
	tree := courier.NewCourier(&courier.Drone{Range: 100}, courier.DefaultCourierParams())
	tree.Start()
	allocs.None(t, 100, func() {
		if !runtime.Can(tree, courier.Order{To: 20}) || !runtime.CanTag(tree, "base.here") || runtime.CanTag(tree, "recall") {
			t.Fatal("an idle courier takes an order and news of its base, and cannot be recalled")
		}
	})
}
