package game

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
)

func TestAFightReachesEveryStateOfTheBoss(t *testing.T) {
	var coverage sttest.Coverage
	for seed := range uint64(3) { // several, since rounding differs between processors
		w := NewWorld(3000, seed)
		defer coverage.Watch(&w.Boss.Mind)()
		for spent := frame; !w.Boss.Mind.In(BossMindStateDead); spent += frame {
			if play(t, w); spent > 5*time.Minute {
				t.Fatalf("the boss still has %d health", w.Boss.Health)
			}
		}
	}
	coverage.ExpectFull(t)
}

func TestMostOfTheCrowdSleeps(t *testing.T) {
	w := NewWorld(3000, 1)
	step := func() { _ = w.Step(frame, Vec{}) }
	for range 600 {
		step()
	}
	if awake, all := w.Census(); all != 3007 || awake == 0 || awake > all/4 {
		t.Errorf("%d of %d trees are awake", awake, all)
	}
	if allocations := testing.AllocsPerRun(100, step); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func save(t *testing.T, w *World) []byte {
	t.Helper()
	data, err := w.Save()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestALoadedMatchGoesOnAsTheSavedOneDoes(t *testing.T) {
	w := NewWorld(150, 2)
	for round := range 40 {
		w.Boss.Health -= BossHealth / 40
		w.Boss.Pain += painLimit * float64(round%9/8) // a stagger now and then
		loaded, err := Load(save(t, w))
		if err != nil {
			t.Fatal(err)
		}
		for _, world := range []*World{w, loaded} {
			for i := range 47 {
				play(t, world)
				if i == 36 && world.Player.Flock > 5 {
					world.Throw()
				}
			}
		}
		if want, got := save(t, w), save(t, loaded); !bytes.Equal(want, got) {
			t.Fatal(cmp.Diff(strings.Split(string(want), "},"), strings.Split(string(got), "},")))
		}
	}
}

func TestLoadRefusesWhatIsNoSave(t *testing.T) {
	good := string(save(t, NewWorld(1, 1)))
	for _, c := range [][2]string{
		{"", "damaged"},
		{good[:len(good)/2], "damaged"},
		{"null", "no world"},
		{strings.Replace(good, `"Version":2`, `"Version":3`, 1), "version 3"},
		{`{"Version":2,"World":{}}`, "0 trees"},
		{strings.Replace(good, `"Archer":true`, `"Archer":false`, 1), "Archer"},
	} {
		if _, err := Load([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("the error is %v, and should say %q", err, c[1])
		}
	}
}

func TestAClickFindsTheAgentAndItsPath(t *testing.T) {
	w := NewWorld(1, 1)
	for place, want := range map[Vec]string{
		w.Boss.Pos:         "Spider Alive.Mind.Wary.Spit Alive.Legs.Gait.Planted",
		w.Guards[2].Pos:    "Guard 3 Duty.Patrol.Walk",
		w.Fireflies[0].Pos: "Firefly 1 Idle.Doze",
		{Width, Height}:    "",
	} {
		agent, ok := w.AgentAt(place)
		got := agent.Name
		if ok {
			got += " " + strings.Join(runtime.Paths(agent.Tree), " ")
		}
		if got != want || ok != (want != "") {
			t.Errorf("at %v is %q, not %q", place, got, want)
		}
	}
}
