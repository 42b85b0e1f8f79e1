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

func TestBossChoosesByRangeAndWaitsForCooldowns(t *testing.T) {
	for player, attack := range map[Vec]BossMindState{nearBoss: BossMindStateAliveMindWarySlam, farAway: BossMindStateAliveMindWarySpit} {
		mind := sttest.Start(t, &alone(player).Boss.Mind)
		mind.Expect(attack)
		mind.Until(BossMindStateAliveMindWaryProwl, 2*time.Second)
		if took := mind.Until(attack, 10*time.Second); took < 3*time.Second {
			t.Errorf("%v came again after %v", attack, took)
		}
	}
}

func TestStaggerGoesBackToWhatItInterrupted(t *testing.T) {
	w := alone(farAway)
	boss := sttest.Start(t, &w.Boss.Mind)
	w.Boss.Health = BossHealth / 2
	boss.Advance(time.Second)
	boss.Expect(BossMindStateAliveMindRoar)
	boss.Send(Blow{Daze: time.Second})
	boss.Expect(BossMindStateAliveLegsGaitBuckled)
	if w.Boss.Threat != (Circle{}) {
		t.Errorf("a staggered boss still threatens %v", w.Boss.Threat)
	}
	boss.Advance(time.Second)
	boss.Send(Blow{Daze: time.Second}) // too soon after the last
	boss.Expect(BossMindStateAliveMindRoar)
	boss.Expect(BossMindStateAliveLegsGaitPlanted)
}

func TestStaggerCancelsASlam(t *testing.T) {
	w := alone(nearBoss)
	boss := sttest.Start(t, &w.Boss.Mind)
	boss.Advance(time.Second)
	boss.Expect(BossMindStateAliveMindWarySlam)
	boss.Send(Blow{Daze: time.Second})
	boss.Advance(2 * time.Second)
	boss.Expect(BossMindStateAliveMindWaryProwl)
	boss.Expect(BossMindStateAliveLegsGaitWalkCircle)
	if w.Player.Health != PlayerHealth {
		t.Error("the slam landed")
	}
}

func startPounce(t *testing.T, w *World) *sttest.Run[BossMindState] {
	boss := sttest.Start(t, &w.Boss.Mind)
	w.Boss.Health = BossHealth / 2
	boss.Until(BossMindStateAliveMindFuriousPounce, 3*time.Second)
	boss.Expect(BossMindStateAliveLegsGaitLeaping)
	return boss
}

func TestAPounceLandsWhereThePlayerWas(t *testing.T) {
	w := alone(farAway)
	boss := startPounce(t, w)
	w.Player.Pos = nearBoss
	boss.Advance(leapTime + frame)
	boss.ExpectNot(BossMindStateAliveLegsGaitLeaping)
	if w.Boss.Pos.Dist(farAway) > 2 || w.Boss.Altitude != 0 {
		t.Errorf("it is at %v, %v in the air", w.Boss.Pos, w.Boss.Altitude)
	}
}

func TestAStaggerBringsALeapDown(t *testing.T) {
	w := alone(farAway)
	boss := startPounce(t, w)
	boss.Advance(leapTime / 2)
	inTheAir := w.Boss.Altitude
	boss.Send(Blow{Daze: time.Second})
	if inTheAir < 0.9 || w.Boss.Altitude != 0 {
		t.Errorf("it went from a height of %v to %v", inTheAir, w.Boss.Altitude)
	}
}

func TestShootSleepsBetweenVolleys(t *testing.T) {
	w := alone(farAway)
	run := sttest.Task(t, &Shoot{Body: &w.Boss.Body, Volleys: 3, Shots: 2, Every: time.Hour})
	if took := run.UntilEnd(runtime.Succeeded, 4*time.Hour); took != 3*time.Hour || len(w.Shots) != 6 {
		t.Errorf("%d shots in %v", len(w.Shots), took)
	}
}
