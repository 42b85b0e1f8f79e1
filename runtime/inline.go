package runtime

import "github.com/stgen/stgen/internal/engine"

// Go inlines into a generic function only what its package has inlined somewhere itself. So Send and Fire reach the
// engine through these.

func vacancy(ref Ref) (engine.Vacancy, engine.Inbox) { return engine.Ref(ref).Vacancy() }

func signal(v engine.Vacancy, kind engine.EventKind) bool { return v.Signal(kind) }

func wake(v engine.Vacancy) { v.Wake() }

func reserve(v engine.Vacancy) bool { return v.Reserve() }

func freeHand(ref Ref) (*engine.Core, engine.Inbox) { return engine.Ref(ref).FreeHand() }

func takeInHand(core *engine.Core, kind engine.EventKind) { core.TakeInHand(kind) }

func answer(core *engine.Core) error { return core.Answer() }
