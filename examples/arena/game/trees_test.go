package game

import (
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
)

var (
	nearBoss = Vec{500, 200}
	farAway  = Vec{900, 650}
)

func TestFireflySleepsThenStingsThenRests(t *testing.T) {
	w := alone(Vec{500, 380})
	f := &w.Fireflies[0]
	run := sttest.Start(t, &f.Mind)
	if wait := f.Mind.NextTick(); wait < time.Second {
		t.Errorf("a dozing firefly wants a tick in %v", wait)
	}
	run.SendTag("call")
	run.Send(Throw{At: w.Boss.Pos})
	run.Until(FireflyMindStateIdle, time.Minute)
	run.ExpectSequence(FireflyMindStateIdleDoze, FireflyMindStateSwarmFollow, FireflyMindStateSwarmDart,
		FireflyMindStateSpentFlyHome, FireflyMindStateSpentRest, FireflyMindStateIdleDoze)
	if w.Boss.Health != BossHealth-1 || f.Pos != f.Home {
		t.Errorf("the boss has %d health, and the firefly is at %v", w.Boss.Health, f.Pos)
	}
}

func TestLancerPatrolsUntilItSeesThePlayer(t *testing.T) {
	w := alone(farAway)
	run := sttest.Start(t, NewLancer(&w.Guards[0]))
	run.Until(LancerStateDutyPatrolWatch, 5*time.Second)
	w.Player.Pos = Vec{200, 220}
	run.Until(LancerStateFightRecover, 5*time.Second)
	run.ExpectSequence(LancerStateDutyPatrolWalk, LancerStateDutyPatrolWatch,
		LancerStateFightChase, LancerStateFightLunge, LancerStateFightRecover)

	w.Player.Pos = farAway
	run.Until(LancerStateDuty, 2*time.Second)
	run.SendTag("stung")
	if took := run.Until(LancerStateDuty, time.Minute); took != dazeTime {
		t.Errorf("it was dazed for %v", took)
	}
}

func TestArcherSharesThePatrolButSeesFurther(t *testing.T) {
	w := alone(Vec{150, 260})
	lancer, archer := sttest.Start(t, NewLancer(&w.Guards[0])), sttest.Start(t, NewArcher(&w.Guards[1]))
	lancer.Advance(time.Second)
	lancer.ExpectSequence(LancerStateDutyPatrolWalk)

	archer.Until(ArcherStateFire, time.Second)
	archer.Until(ArcherStateDuty, 2*time.Second)
	if len(w.Shots) != 2 {
		t.Errorf("it fired %d shots", len(w.Shots))
	}
	if took := archer.Until(ArcherStateFire, time.Minute); took < 2*time.Second {
		t.Errorf("it fired again after %v", took)
	}
}

func startBoss(t *testing.T, w *World) (mind *sttest.Run[BossMindState], legs *sttest.Run[BossLegsState]) {
	legs = sttest.Start(t, &w.Boss.Legs)
	return sttest.Start(t, &w.Boss.Mind), legs
}

func TestBossChoosesByRangeAndWaitsForCooldowns(t *testing.T) {
	for player, attack := range map[Vec]BossMindState{nearBoss: BossMindStateAliveWarySlam, farAway: BossMindStateAliveWarySpit} {
		mind, _ := startBoss(t, alone(player))
		mind.Expect(attack)
		mind.Until(BossMindStateAliveWaryProwl, 2*time.Second)
		if took := mind.Until(attack, 10*time.Second); took < 3*time.Second {
			t.Errorf("%v came again after %v", attack, took)
		}
	}
}

func TestStaggerGoesBackToWhatItInterrupted(t *testing.T) {
	w := alone(farAway)
	mind, legs := startBoss(t, w)
	w.Boss.Health = BossHealth / 2
	mind.Advance(time.Second)
	mind.Send(Blow{Daze: time.Second})
	legs.Until(BossLegsStateBuckled, frame)
	if w.Boss.Threat != (Circle{}) {
		t.Errorf("a staggered boss still threatens %v", w.Boss.Threat)
	}
	mind.Advance(time.Second)
	mind.Send(Blow{Daze: time.Second}) // too soon after the last
	mind.Until(BossMindStateAliveFurious, 3*time.Second)
	mind.ExpectSequence(BossMindStateAliveWarySpit, BossMindStateAliveRoar, BossMindStateAliveStagger,
		BossMindStateAliveRoar, BossMindStateAliveFuriousPounce)
}

func TestStaggerCancelsASlam(t *testing.T) {
	w := alone(nearBoss)
	mind, _ := startBoss(t, w)
	mind.Advance(time.Second)
	mind.Send(Blow{Daze: time.Second})
	mind.Advance(2 * time.Second)
	mind.ExpectSequence(BossMindStateAliveWarySlam, BossMindStateAliveStagger, BossMindStateAliveWaryProwl)
	if w.Player.Health != PlayerHealth {
		t.Error("the slam landed")
	}
}

func TestLegsLeapAndBuckle(t *testing.T) {
	w := alone(farAway)
	legs := sttest.Start(t, &w.Boss.Legs)
	legs.Send(Leap{To: Vec{300, 300}})
	if took := legs.Until(BossLegsStatePlanted, time.Minute); took != leapTime || w.Boss.Pos != (Vec{300, 300}) {
		t.Errorf("it landed at %v after %v", w.Boss.Pos, took)
	}
	legs.Send(Leap{To: farAway})
	legs.Advance(leapTime / 2)
	legs.SendTag("buckle")
	if w.Boss.Altitude != 0 {
		t.Errorf("buckled legs are %v in the air", w.Boss.Altitude)
	}
	legs.SendTag("walk")
	legs.Until(BossLegsStateWalkCircle, time.Minute)
	legs.SendTag("walk")
	legs.Expect(BossLegsStateWalkCircle)
}

func TestShootSleepsBetweenVolleys(t *testing.T) {
	w := alone(farAway)
	run := sttest.Task(t, &Shoot{Body: &w.Boss.Body, Volleys: 3, Shots: 2, Every: time.Hour})
	if took := run.UntilEnd(runtime.Succeeded, 4*time.Hour); took != 3*time.Hour || len(w.Shots) != 6 {
		t.Errorf("%d shots in %v", len(w.Shots), took)
	}
}
