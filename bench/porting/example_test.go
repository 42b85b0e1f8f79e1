package porting

import (
	"context"
	"errors"
	"fmt"

	"github.com/looplab/fsm"
	"github.com/qmuntal/stateless"

	"github.com/stgen/stgen/runtime"
)

func Example_stgen() {
	account := &Account{Credit: 1}
	phone := NewPhone(account)
	phone.Start()

	err := errors.Join(runtime.Fire(phone, Dial{Number: "555"}), runtime.FireTag(phone, "answer"))
	fmt.Println(phone.State(), err)
	err = runtime.FireTag(phone, "hangup")
	fmt.Println(phone.State(), err)
	account.Credit = 0
	fmt.Println("refused:", runtime.Fire(phone, Dial{Number: "555"}) != nil)
	// Output:
	// calling 555
	// Call.Talking <nil>
	// line free
	// Idle <nil>
	// refused: true
}

func Example_fsm() {
	ctx, account := context.Background(), &Account{Credit: 1}
	phone := fsm.NewFSM("Idle", fsm.Events{
		{Name: "dial", Src: []string{"Idle"}, Dst: "Ringing"},
		{Name: "answer", Src: []string{"Ringing"}, Dst: "Talking"},
		{Name: "hangup", Src: []string{"Ringing", "Talking"}, Dst: "Idle"},
	}, fsm.Callbacks{
		"before_dial": func(_ context.Context, e *fsm.Event) {
			if account.Credit <= 0 {
				e.Cancel()
			}
		},
		"enter_Ringing": func(_ context.Context, e *fsm.Event) { fmt.Println("calling", e.Args[0]) },
		"enter_Idle":    func(context.Context, *fsm.Event) { fmt.Println("line free") },
	})

	err := errors.Join(phone.Event(ctx, "dial", "555"), phone.Event(ctx, "answer"))
	fmt.Println(phone.Current(), err)
	err = phone.Event(ctx, "hangup")
	fmt.Println(phone.Current(), err)
	account.Credit = 0
	fmt.Println("refused:", phone.Event(ctx, "dial", "555") != nil)
	// Output:
	// calling 555
	// Talking <nil>
	// line free
	// Idle <nil>
	// refused: true
}

func Example_stateless() {
	account := &Account{Credit: 1}
	phone := stateless.NewStateMachine("Idle")
	phone.Configure("Idle").
		Permit("dial", "Ringing", func(context.Context, ...any) bool { return account.Credit > 0 })
	phone.Configure("Call").
		OnEntry(func(_ context.Context, args ...any) error { fmt.Println("calling", args[0]); return nil }).
		OnExit(func(context.Context, ...any) error { fmt.Println("line free"); return nil }).
		Permit("hangup", "Idle")
	phone.Configure("Ringing").SubstateOf("Call").Permit("answer", "Talking")
	phone.Configure("Talking").SubstateOf("Call")

	err := errors.Join(phone.Fire("dial", "555"), phone.Fire("answer"))
	fmt.Println(phone.MustState(), err)
	err = phone.Fire("hangup")
	fmt.Println(phone.MustState(), err)
	account.Credit = 0
	fmt.Println("refused:", phone.Fire("dial", "555") != nil)
	// Output:
	// calling 555
	// Talking <nil>
	// line free
	// Idle <nil>
	// refused: true
}
