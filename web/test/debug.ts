import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { eventually, type Rig, run, type Studio } from "./harness";
import { activePath, programBar, savedRecording } from "./stage";

async function recordCount(studio: Studio): Promise<number> {
  return parseInt((await studio.page.locator(".origin .muted").innerText()).replaceAll(",", ""));
}

export function debugTests(rig: Rig): void {
  let built: Promise<string> | undefined;
  const game = () => (built ??= rig.game());

  test("a recorded trace is scrubbed and stepped", async () => {
    const file = path.join(rig.scratch, "guards.jsonl");
    await run(rig.scratch, await game(), "-record", file, "-frames", "60");
    const studio = await rig.studio(rig.module());
    const { page } = studio;
    await studio.openTrace(path.join(studio.dir, "guard.go"));
    await page.getByRole("alert").getByText("not an stgen trace").waitFor();
    await studio.openTrace(file);

    await studio.click("First record");
    assert.deepEqual(await activePath(studio), []);
    await studio.click("Next change");
    assert.deepEqual(await activePath(studio), ["Root", "Idle", "Patrol", "WalkAndWait", "Walk"]);
    assert.match(
      await studio.section("Refused").innerText(),
      /Stagger\s+its event did not come.*Combat\s+see\.Enemy != nil is false/s,
    );
    assert.match(await studio.section("Utilities").innerText(), /Idle\.Patrol\s+0\.5\s+Idle\.Rest\s+0/);
    assert.match(await page.getByRole("article", { name: "MoveTo" }).innerText(), /Goal\s+4\s+Speed\s+1\.5\s+Walked\s+0$/);
    await studio.press(".");
    await eventually(() => page.getByRole("slider").getAttribute("aria-valuetext"), /at 0\.250 s/);

    await page.getByRole("tab", { name: "Events" }).click();
    await page.getByRole("option").filter({ hasText: "handled" }).click();
    await studio.press("]");
    assert.deepEqual(await activePath(studio), ["Root", "Stagger"]);
    assert.match(await studio.section("Latest events").innerText(), /Hit.*Damage: 60.*handled by Root/s);
    assert.match(await studio.section("Dropped events").innerText(), /<img src=x onerror=alert\(1\)>.*no transition took it/s);

    // Drag the playhead from the start of the timeline to a span of Chase.
    const [lanes, chase] = [
      await page.locator(".lanes").boundingBox(),
      await page.locator('.lane [title="Combat.Chase"]').last().boundingBox(),
    ];
    assert.ok(lanes && chase);
    await page.mouse.move(lanes.x + 1, chase.y);
    await page.mouse.down();
    await page.mouse.move(chase.x + chase.width / 2, chase.y, { steps: 4 });
    await page.mouse.up();
    await eventually(() => activePath(studio), ["Root", "Combat", "Chase"]);
    assert.deepEqual((await studio.rows("[aria-current=true]")).slice(-2), ["Combat", "Combat.Chase"]);
    assert.match(await studio.section("Refused").innerText(), /Attack\s+see\.Distance < 1 is false/);

    await page.getByRole("option", { name: "tower" }).click();
    await eventually(async () => (await activePath(studio))[1], "Idle");
    assert.deepEqual(studio.faults, []);
  });

  test("a live tree stops at breakpoints, steps and goes on", async () => {
    const [address, program] = await rig.launch(rig.scratch, await game());
    const studio = await rig.studio(rig.module());
    const { page } = studio;
    const banner = () => programBar(studio);
    const runsOn = async () => {
      const count = await recordCount(studio);
      await eventually(async () => (await recordCount(studio)) > count + 20, true);
    };

    await studio.attach(address, "wrong");
    await page.getByRole("dialog").getByRole("alert").getByText("token").waitFor();
    await studio.answer({ Token: "sesame" });
    await page.getByRole("tree").waitFor();

    await studio.press("/");
    await page.keyboard.type("Combat.Chase");
    await studio.press("Enter", "b");
    await eventually(banner, "Held at a breakpoint. Entered Combat.Chase");
    assert.deepEqual(await activePath(studio), ["Root", "Combat", "Chase"]);
    await studio.click("Step");
    await eventually(banner, "Held after a step. Settled Combat.Chase");
    await page.getByRole("article", { name: "MoveTo" }).waitFor();

    await studio.click("Remove breakpoint Entering Chase");
    await page
      .getByRole("group", { name: /→ Attack/ })
      .getByLabel("Break")
      .click();
    await studio.click("Continue");
    await eventually(banner, /^Held at a breakpoint\. Taken Combat\.Chase .*→ Attack$/);
    await page
      .getByRole("group", { name: /→ Attack/ })
      .getByLabel("Break")
      .click();
    await page.getByLabel("Break on exit").click();
    await studio.press("F8");
    await eventually(banner, "Held at a breakpoint. Exited Combat.Chase");

    // Stopping releases the tree; recording again brings the breakpoint back.
    await studio.click("Stop recording");
    await studio.click("Clear recording");
    assert.equal(await recordCount(studio), 0);
    await studio.click("Start recording");
    await eventually(banner, "Held at a breakpoint. Exited Combat.Chase");
    await studio.click("Remove breakpoint Leaving Chase");
    await studio.click("Continue");
    await eventually(banner, "Recording 2 instances.");
    await runsOn();

    program.kill();
    await page.getByRole("alert").getByText("What was recorded is still here").waitFor();
    const saved = await savedRecording(studio);
    assert.match(await run(rig.scratch, rig.stgen, "trace", saved), /Combat\.Chase/);
    assert.deepEqual(studio.faults, []);
  });
}
