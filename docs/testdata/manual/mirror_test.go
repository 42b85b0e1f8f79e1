package manual

import (
	"fmt"
	"slices"
	"time"

	"github.com/stgen/stgen/runtime"
)

func ExampleMonster() {
	server, client := NewMonster(), NewMonster()
	runtime.SetFollower(client, true)
	client.Start()
	server.Start()
	runtime.OnChange(server, func(_, _ runtime.StateID) {
		message := slices.Collect(runtime.Leaves(server)) // send this over the network
		if err := runtime.Force(client, message...); err != nil {
			fmt.Println(err)
		}
	})

	_ = runtime.FireTag(server, "seen")
	_ = runtime.FireTag(server, "near")
	client.Tick(time.Minute) // its own timeout does nothing
	fmt.Println(runtime.Paths(client))
	server.Tick(time.Second)
	fmt.Println(runtime.Paths(client))
	// Output:
	// [Legs.Run Jaws.Open]
	// [Legs.Stand Jaws.Open]
}
