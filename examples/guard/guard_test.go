package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
)

// alone starts one guard at 10, on a wall where nothing else moves.
func alone(t *testing.T) (*Sentry, *sttest.Run[GuardState]) {
	sentry := newWall().post("Ash", 10)
	return sentry, sttest.Start(t, &sentry.Mind)
}

func raiderAt(wall *Wall, x float64) *Raider {
	raider := &Raider{Body: Body{X: x, Health: fullHealth}}
	wall.Raiders = append(wall.Raiders, raider)
	return raider
}

func TestPatrolsBothSidesOfThePost(t *testing.T) {
	sentry, run := alone(t)
	run.Until(GuardStatePatrolWestVisitWatch, time.Minute)
	if sentry.X != 5 {
		t.Errorf("the guard watches from %v, want 5", sentry.X)
	}
	run.Until(GuardStatePatrolEast, time.Minute)
	run.ExpectSequence(
		GuardStatePatrolEastVisitWalk, GuardStatePatrolEastVisitWatch,
		GuardStatePatrolWestVisitWalk, GuardStatePatrolWestVisitWatch,
		GuardStatePatrolEastVisitWalk,
	)
}

func TestStrikesOnceASecond(t *testing.T) {
	sentry, run := alone(t)
	raider := raiderAt(sentry.Wall, 4)
	run.Until(GuardStateFightAttack, time.Minute)
	run.Advance(2500 * time.Millisecond)
	if raider.Health != 25 {
		t.Errorf("the raider has %v health, want 25 after three blows", raider.Health)
	}
}

func TestGoesToWhereTheRaiderWasLastSeen(t *testing.T) {
	sentry, run := alone(t)
	raiderAt(sentry.Wall, 4)
	run.Until(GuardStateFightChase, time.Second)
	sentry.Wall.Raiders = nil
	run.Until(GuardStatePatrol, time.Minute)
	if sentry.X != 4 {
		t.Errorf("the guard gave up at %v, want 4", sentry.X)
	}
}

func TestOnlyAHeavyBlowStaggers(t *testing.T) {
	_, run := alone(t)
	run.Send(Hit{Damage: 29})
	run.Expect(GuardStatePatrol)
	run.Send(Hit{Damage: 50})
	run.Expect(GuardStateStagger)
	if took := run.Until(GuardStatePatrol, time.Minute); took != time.Second {
		t.Errorf("the guard staggered for %v, want 1s", took)
	}
}

func TestAWoundedGuardLeavesTheFightToHeal(t *testing.T) {
	sentry, run := alone(t)
	raiderAt(sentry.Wall, 9)
	run.Until(GuardStateFightAttack, time.Second)
	sentry.Health = 39
	run.Until(GuardStateRecoverRest, time.Minute)
	run.Until(GuardStatePatrol, time.Minute)
	if want := (Body{X: sentry.Wall.Tower, Health: fullHealth}); sentry.Body != want {
		t.Errorf("the guard left the tower as %+v, want %+v", sentry.Body, want)
	}
}

func TestWalkArrivesOnTime(t *testing.T) {
	run := sttest.Task(t, &Walk{Self: new(Sentry), To: 6, Speed: 2}, sttest.Frame(time.Second))
	if took := run.UntilEnd(runtime.Succeeded, time.Minute); took != 3*time.Second {
		t.Errorf("the walk took %v, want 3s", took)
	}
}

func TestTheRaidShowsTheWholeTreeAndIsBeatenOff(t *testing.T) {
	var coverage sttest.Coverage
	for seed := range uint64(10) {
		wall := newRaid(seed)
		for _, s := range wall.Sentries {
			coverage.Watch(&s.Mind)
		}
		var out strings.Builder
		if err := play(&out, wall, func() {}); err != nil {
			t.Fatal(err)
		}
		if wall.Now >= dawn || !strings.HasSuffix(out.String(), "Raiders left: 0\n") {
			t.Errorf("seed %d:\n%s", seed, &out)
		}
	}
	coverage.ExpectFull(t)
}

func TestTicksAllocateNothing(t *testing.T) {
	sentry := newWall().post("Ash", 10)
	sentry.Mind.Start()
	patrol := func() {
		for range 1000 {
			sentry.Mind.Tick(frame)
		}
	}
	if allocations := testing.AllocsPerRun(5, patrol); allocations != 0 {
		t.Errorf("a patrol makes %v allocations", allocations)
	}
}
