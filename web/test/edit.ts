import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually, type Rig, run } from "./harness";
import { largeTree } from "./large";

const built = `package game

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

//stgen:tree Errand
func errandTree(self *Actor) {
	st.State("Walk", func() {
		st.Task(MoveTo{Goal: self.Enemy.X})
		st.OnSucceeded().Goto("Rest")
	})
	st.State("Rest", func() {
		st.EnterIf(st.Test(Wounded{}))
		st.Task(nodes.Delay{Duration: 2 * time.Second})
		st.OnCompleted().SucceedTree()
	})
}
`;

const host = `package main

import (
	"fmt"
	"time"

	"example.com/game"
)

func main() {
	errand := game.NewErrand(&game.Actor{Enemy: &game.Actor{X: 2}})
	for errand.Start(); errand.IsRunning(); errand.Tick(time.Second) {
		fmt.Println(errand.State())
	}
	fmt.Println(errand.Status())
}
`;

export function editTests(rig: Rig): void {
  test("a tree that is built by clicking compiles and runs", async () => {
    const studio = await rig.studio(rig.module("guard.go", "run"));
    const { page } = studio;
    await studio.click("Create a tree");
    await studio.answer({ Name: "Errand", "Context type": "*Actor" });
    await studio.click("Add child state");
    await studio.answer({ Name: "Walk" });
    await studio.click("Add sibling state");
    await studio.answer({ Name: "Wait" });

    await studio.click("Add task");
    await studio.choose("nodes.Delay");
    await page.getByLabel("Duration", { exact: true }).fill("2*time.Second");
    await studio.press("Enter");
    await studio.click("Add condition");
    await studio.choose("Wounded");
    await studio.click("Add transition");
    await studio.choose("On completed");
    await studio.choose("SucceedTree");

    await studio.pick("Walk");
    await studio.click("Add task");
    await studio.choose("MoveTo");
    await page.getByRole("article", { name: "Task 1" }).getByText("MoveTo needs a value for Goal").waitFor();
    const offered = page.getByRole("listbox", { name: "Sources for Goal" }).locator(".label");
    await eventually(
      () => offered.allTextContents(),
      [
        "self.X",
        "self.Health",
        "self.Enemy.X",
        "self.Enemy.Health",
        "st.Score(Tired{})",
        ...["Linear", "Logistic", "Piecewise", "Power"].map((name) => `st.Score(nodes.${name}{})`),
      ],
    );
    await studio.choose("self.Enemy.X");
    await studio.click("Add transition");
    await studio.choose("On succeeded");
    await studio.choose("Wait");

    await studio.pick("Wait");
    await studio.click("Rename state");
    await studio.answer({ Name: "Rest" });
    assert.equal(studio.read("trees.go"), built);

    fs.mkdirSync(path.join(studio.dir, "run"));
    studio.write("run/main.go", host);
    assert.equal(await run(studio.dir, "go", "run", "./run"), "Walk\nWalk\nRest\nRest\nSucceeded\n");
    assert.deepEqual(studio.faults, []);
  });

  test("the keyboard alone finds, adds, moves, binds, deletes and undoes", async () => {
    const studio = await rig.studio(rig.module());
    const { keyboard } = studio.page;
    const original = studio.read("guard.go");
    const picked = () => studio.rows("[aria-selected=true]");

    await studio.press("/");
    await keyboard.type("strike");
    await eventually(() => studio.rows(), ["Root", "Combat", "Combat.Attack"]);
    await studio.press("Enter", "/", "Escape", "ArrowDown");
    assert.deepEqual(await picked(), ["Combat.Chase"]);

    await studio.press("Enter");
    while (!(await studio.page.getByLabel("Speed", { exact: true }).evaluate((field) => field === document.activeElement)))
      await keyboard.press("Tab");
    await keyboard.type("p.Si");
    await studio.page.getByRole("option", { name: "p.Sight" }).waitFor();
    await studio.press("ArrowDown", "Enter", "Escape");
    assert.match(studio.read("guard.go"), /Speed: p\.Sight\}\) \/\/ keeps the last known place/);

    await studio.press("s");
    await keyboard.type("Taunt");
    await studio.press("Enter", "Alt+ArrowLeft");
    assert.deepEqual(await picked(), ["Taunt"]);
    await studio.press("Delete", "ArrowDown", "ArrowRight", "ArrowRight");
    assert.deepEqual(await picked(), ["Idle.Patrol.WalkAndWait"]);

    await studio.press("Control+z");
    assert.match(studio.read("guard.go"), /\n\tst\.State\("Taunt", nil\)\n/);
    await studio.press("Control+z", "Control+z", "Control+z");
    assert.equal(studio.read("guard.go"), original);
    await studio.press("Control+Shift+z");
    assert.match(studio.read("guard.go"), /Speed: p\.Sight/);
    assert.deepEqual(studio.faults, []);
  });

  test("it shows routes and sources, follows the files, and loses nothing to a conflict", async () => {
    const studio = await rig.studio(rig.module());
    const { page } = studio;
    const original = studio.read("guard.go");

    await studio.pick("Flee");
    assert.match(await studio.section("Reached from").innerText(), /Combat.*Wounded.*Flee/s);
    assert.match(await studio.section("Can go to").innerText(), /Stagger\s+via Root/);
    await page.getByRole("button", { name: "post global variable" }).click();
    await eventually(() => page.locator(".cm-picked").allTextContents(), ["\tpost := self.X"]);
    await studio.row("Idle.Patrol").getByText("WalkAndWait").click();
    await eventually(() => studio.rows(), ["Root", "Walk", "Wait"]);
    await page.getByRole("navigation").getByRole("button", { name: "Guard" }).click();

    studio.write("guard.go", original.replace("post := self.X", "post := )"));
    await studio.click("Show the error");
    await page.locator(".cm-problem").getByText("syntax error").waitFor();
    assert.equal((await studio.rows()).length, 9);

    const markup = "<img src=x onerror=alert(1)>";
    studio.write("guard.go", original.replace('Goto("Flee")', 'Goto("Flea")').replace('"Rest"', `"${markup}"`));
    await studio.row(`Idle.${markup}`).getByRole("img", { name: "Error" }).waitFor();
    await studio.pick("Combat");
    await studio.click("Change to Flee");
    assert.equal(studio.read("guard.go"), original.replace('"Rest"', `"${markup}"`));

    await studio.pick("Flee");
    const speed = page.getByLabel("Speed", { exact: true });
    await speed.fill("42");
    studio.write("guard.go", `${original}// mine\n`);
    await studio.row("Idle.Rest").waitFor();
    await studio.press("Enter");
    assert.equal(studio.read("guard.go"), `${original.replace("Speed: 2 * p.Speed", "Speed: 42")}// mine\n`);

    await studio
      .row("Combat.Chase")
      .locator(".pill")
      .dragTo(studio.row("Combat.Attack"), { targetPosition: { x: 200, y: 2 } });
    await eventually(async () => (await studio.rows()).slice(4, 6), ["Combat.Chase", "Combat.Attack"]);
    assert.deepEqual(studio.faults, []);
  });

  test("of 3,000 states, only those in view are drawn", async () => {
    const dir = rig.module("guard.go", "run");
    fs.writeFileSync(path.join(dir, "large.go"), largeTree(30));
    const studio = await rig.studio(dir);
    await studio.pick("G0");
    await studio.press("End");
    const rows = await studio.rows();
    assert.equal(rows.at(-1), "G29.S29x98");
    assert.ok(rows.length < 40, `${rows.length} rows are drawn`);
    await studio.row("G29.S29x98").getByText("S0x98").click();
    assert.deepEqual(await studio.rows("[aria-selected=true]"), ["G0.S0x98"]);
  });
}
