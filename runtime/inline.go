package runtime

import "github.com/stgen/stgen/internal/engine"

// Go inlines into a generic function only what its package has inlined somewhere itself. So Send and Fire reach the
// engine through these.

func vacancy(ref Ref) (engine.Vacancy, engine.Inbox) { return engine.Ref(ref).Vacancy() }

func signal(v engine.Vacancy, kind engine.EventKind) bool { return v.Signal(kind) }

func wake(v engine.Vacancy) { v.Wake() }

func reserve(v engine.Vacancy) bool { return v.Reserve() }

func freeHand(ref Ref) engine.Inbox { return engine.Ref(ref).FreeHand() }

func takeInHand(ref Ref, kind engine.EventKind) { engine.Ref(ref).Core().TakeInHand(kind) }

func answer(ref Ref) error { return engine.Ref(ref).Core().Answer() }
