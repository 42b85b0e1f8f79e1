// The first debugging steps of docs/studio.md, on the guard example itself.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { eventually, repository, type Rig, run } from "./harness";
import { activePath, programBar } from "./stage";

export function manualTests(rig: Rig): void {
  test("the guard example is attached to, held and traced, as the manual says", async () => {
    const [example, guard] = [path.join(repository, "examples/guard"), path.join(rig.scratch, "guard")];
    await run(example, "go", "build", "-o", guard);
    const studio = await rig.studio(example);
    const [line, program] = await rig.launch(rig.scratch, guard, "-inspect", "127.0.0.1:0");
    let afterToken = "";
    program.stdout?.on("data", (text) => (afterToken += String(text))).resume();

    const [, address = "", token = ""] = /^Attach to (\S+) with the token (\S+)$/.exec(line) ?? [];
    await studio.attach(address, token);
    await eventually(() => studio.page.evaluate(() => document.activeElement?.id), "outline");
    await studio.page.getByLabel("Search states").fill("Attack"); // or the outline may scroll it away
    await studio.row("Fight.Attack").locator(".dot").click();
    await eventually(() => programBar(studio), "Held at a breakpoint. Entered Fight.Attack");
    assert.deepEqual([await activePath(studio), afterToken], [["Root", "Fight", "Attack"], ""]);

    await run(rig.scratch, guard, "-fast", "-trace", "raid.jsonl");
    await studio.openTrace(path.join(rig.scratch, "raid.jsonl"));
    await eventually(() => studio.page.locator(".instance").allTextContents(), ["AshGuard · Stopped", "BirchGuard · Stopped"]);
    assert.deepEqual(studio.faults, []);
  });
}
