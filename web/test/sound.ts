// An edit leaves a program that builds and means what was asked, or the page says that it does not.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually, type Rig, run, type Studio } from "./harness";

const wall = `package game

// Calm says whether a guard is on its round.
func Calm(g *Guard) bool { return g.In(GuardStateIdlePatrol) }
`;

/** The name of what has the keyboard, after that of its card. */
function focused({ page }: Studio): Promise<string> {
  return page.evaluate(() => {
    const element = document.activeElement;
    return [...new Set([element?.closest("article"), element])].map((e) => e?.getAttribute("aria-label") ?? "").join(" ");
  });
}

export function soundTests(rig: Rig): void {
  test("a rename reaches the user's own code, and Go's errors are problems", async () => {
    const dir = rig.module("run");
    fs.writeFileSync(path.join(dir, "wall.go"), wall);
    const studio = await rig.studio(dir);
    const { page } = studio;
    const [original, health] = [studio.read("guard.go"), () => page.locator(".health").innerText()];

    await studio.pick("Idle.Patrol");
    await studio.click("Rename state");
    await studio.answer({ Name: "Round" });
    assert.deepEqual([studio.read("wall.go"), await health()], [wall.replace("Patrol", "Round"), "No problems"]);
    await run(dir, "go", "build");
    await studio.click("Undo rename Patrol");
    assert.deepEqual([studio.read("wall.go"), studio.read("guard.go")], [wall, original]);

    studio.write("guard.go", original.replace("3 * time.Second", "77 * time.Second"));
    await studio.click("Not generated");
    await studio.click("Generate");
    assert.deepEqual([studio.read("stgen_gen.go").includes("77 * time.Second"), await health()], [true, "No problems"]);

    // The page must not depend on its wait for news, which may be answered late.
    await studio.withholding(/trees\?after=[1-9]/, async () => {
      await studio.click("Delete state");
      assert.equal(await health(), "1 error");
    });
    await studio.click("1 error");
    await page.getByRole("button", { name: "undefined: GuardStateIdlePatrol" }).click();
    await eventually(() => page.locator(".cm-picked").allTextContents(), /func Calm/);

    const faulty = original
      .replace("OnEvent[Hit]", "OnEvent[Hitt]")
      .replace('st.State("Stagger"', 'const stagger = "Stagger"\n\tst.State(stagger');
    studio.write("guard.go", faulty);
    await page.getByRole("tab", { name: "Problems" }).click();
    await page.getByRole("button", { name: "Hitt" }).waitFor();
    await studio.pick("Stagger");
    await studio.click("Rename state");
    await studio.answer({ Name: "Reel" });
    assert.equal(studio.read("guard.go"), faulty.replaceAll('"Stagger"', '"Reel"'));
    assert.deepEqual(studio.faults, []);
  });

  test("a link's arguments are asked for, and a payload is offered before it has a name", async () => {
    const studio = await rig.studio(rig.module());
    const { page } = studio;
    await studio.pick("Root");
    await studio.click("Add child state");
    await studio.answer({ Name: "Recoil" });
    await studio.click("Add something else to Entering");
    await studio.choose("Entering event");
    await studio.choose("Hit");

    const before = studio.read("guard.go");
    await studio.click("Add something else to Tasks");
    await studio.choose("Link");
    await studio.choose("walkAndWait");
    await studio.answer({ goal: "post" });
    await page.getByRole("alert").getByText("Speed: this needs a value").waitFor();
    assert.equal(studio.read("guard.go"), before);
    await studio.answer({ speed: "1" });

    await studio.field("Link 1", "Speed").click();
    await studio.choose("hit2.Damage");
    assert.match(
      studio.read("guard.go"),
      /"Recoil", func\(\) \{\s+hit2 := st.EnterOn\[Hit\]\(\)\s+walkAndWait\(post, hit2.Damage\)\s+\}/,
    );
    assert.deepEqual(studio.faults, []);
  });

  test("the search finds what is written, and the keyboard keeps its place", async () => {
    const dir = rig.module();
    const guard = path.join(dir, "guard.go");
    const source = fs.readFileSync(guard, "utf8");
    fs.writeFileSync(guard, source.replace("st.OnSucceeded().Back()", 'st.OnTimeout(time.Minute).Goto("Flea")'));
    const studio = await rig.studio(dir);
    const { page } = studio;

    for (const [query, found] of Object.entries({
      "nodes.Delay": ["Stagger", "Combat.Attack", "Idle.Patrol.WalkAndWait.Wait", "Idle.Rest"],
      timeout: ["Stagger"],
      'Goto("Attack")': ["Combat.Chase"],
      "tick if see.Enemy == nil": ["Combat.Chase"],
      SucceedTree: ["Idle.Patrol.WalkAndWait.Wait"],
    })) {
      await page.getByLabel("Search states").fill(query);
      await eventually(() => studio.rows(":not(.unmatched)"), found);
    }
    await studio.press("Escape");

    await studio.pick("Stagger");
    await studio.click("Change to Flee");
    await eventually(() => focused(studio), "Transition 1");
    await studio.click("Add condition or option");
    await studio.choose("If");
    await eventually(() => focused(studio), "Transition 1 If");
    assert.deepEqual(studio.faults, []);
  });
}
