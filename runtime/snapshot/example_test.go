package snapshot_test

import (
	"fmt"
	"log"
	"time"

	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/snapshot/internal/exampletrees"
)

// Staff is a Refs that knows couriers by name.
type Staff map[string]*exampletrees.Courier

func (s Staff) ID(value any) (string, error) {
	if c, ok := value.(*exampletrees.Courier); ok {
		return c.Name, nil
	}
	return "", fmt.Errorf("a %T has no id", value)
}

func (s Staff) Value(id string) (any, error) {
	if c, ok := s[id]; ok {
		return c, nil
	}
	return nil, fmt.Errorf("no courier is called %q", id)
}

func Example() {
	staff := Staff{"van-7": {Name: "van-7"}}
	order := exampletrees.NewOrder(&exampletrees.Depot{OnDuty: staff["van-7"]})
	order.Start()
	order.Tick(20 * time.Minute)

	data, err := snapshot.Save(order, snapshot.Options{Refs: staff})
	if err != nil {
		log.Fatal(err)
	}

	// Later, in another process:
	order = exampletrees.NewOrder(&exampletrees.Depot{})
	report, err := snapshot.Restore(order, data, snapshot.Options{Refs: staff})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(order.State(), order.NextTick(), report.Restarted, report.Lost)
	order.Tick(order.NextTick())
	// Output:
	// card charged
	// still holds shelf 12
	// Pack 40m0s [] []
	// released shelf 12
	// van-7 takes R-1
}

func ExampleRestore_editedTree() {
	// An earlier release called the state Sent, and gave it a variable.
	data := []byte(`{"format": "stgen snapshot", "version": 1, "tree": "Order", "random": "1",
		"path": [{"state": "Root"}, {"state": "Sent", "variables": {"stamps": 2}}]}`)

	order := exampletrees.NewOrder(&exampletrees.Depot{})
	report, err := snapshot.Restore(order, data, snapshot.Options{
		Rename: map[string]string{"Sent": "Shipped"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(order.State(), report.Lost)
	// Output: Shipped [Sent (now Shipped): variable stamps]
}

func ExampleRestore_downtime() {
	staff := Staff{"van-7": {Name: "van-7"}}
	order := exampletrees.NewOrder(&exampletrees.Depot{OnDuty: staff["van-7"]})
	order.Start()
	data, err := snapshot.Save(order, snapshot.Options{Refs: staff})
	if err != nil {
		log.Fatal(err)
	}
	savedAt := time.Now().Add(-9 * time.Hour)

	order = exampletrees.NewOrder(&exampletrees.Depot{})
	_, err = snapshot.Restore(order, data, snapshot.Options{Refs: staff, Inert: true})
	fmt.Println(order.State(), order.NextTick(), err)

	order = exampletrees.NewOrder(&exampletrees.Depot{})
	_, err = snapshot.Restore(order, data, snapshot.Options{Refs: staff, Downtime: time.Since(savedAt)})
	fmt.Println(order.State(), err)
	// Output:
	// card charged
	// Pack 1h0m0s <nil>
	// still holds shelf 12
	// released shelf 12
	// van-7 takes R-1
	// Shipped <nil>
}
