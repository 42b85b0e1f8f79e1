// Prints the figures in docs/studio.md.
import fs from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { Rig, run } from "./harness";
import { largeTree } from "./large";

async function timed(what: string, action: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await action();
  console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
}

/** Runs a statement in each of 200 frames, with the frame's number in i, and reports the page's own work for each. */
async function frames(page: Page, what: string, statement: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  const [before, start] = [await busy(), performance.now()];
  await page.evaluate(
    `(async () => { for (let i = 0; i < 200; i++) { ${statement}; await new Promise(requestAnimationFrame); } })()`,
  );
  console.log(
    `${what}: ${(((await busy()) - before) * 5).toFixed(1)} ms of work a frame, ${(200_000 / (performance.now() - start)).toFixed(0)} frames a second`,
  );
}

const rig = new Rig();
await rig.start();
try {
  const trace = path.join(rig.scratch, "long.jsonl");
  await run(rig.scratch, await rig.game(), "-record", trace, "-frames", "14000");
  const dir = rig.module("guard.go", "run");
  fs.writeFileSync(path.join(dir, "large.go"), largeTree(30));
  const studio = await rig.studio(dir);
  const { page } = studio;

  await timed("3,000 states: load the page", async () => {
    await page.reload();
    await studio.row("G0").waitFor();
  });
  const enter = (selector: string, value: string) =>
    `const e = document.querySelector('${selector}'); e.value = ${value}; e.dispatchEvent(new Event("input"))`;
  await frames(page, "scroll by 300 pixels", `document.getElementById("outline").scrollTop += 300`);
  const key = (type: string, repeat: boolean) =>
    `document.getElementById("outline").dispatchEvent(new KeyboardEvent("${type}", { key: "ArrowDown", repeat: ${String(repeat)} }))`;
  await frames(page, "hold the down arrow", key("keydown", true));
  await frames(page, "pick a state, with its details and source", key("keydown", false));
  await frames(page, "type in the search", enter(".outline .search input", `"S12x3".slice(0, (i + 1) % 5)`));
  for (const name of ["First", "Second"]) {
    await studio.click("Rename state");
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await timed("rename, until shown", async () => {
      await page.keyboard.press("Enter");
      await page.getByRole("treeitem", { name }).waitFor();
    });
    await timed("and then until generated", () => studio.settled());
  }

  await rig.reset();
  const debug = await rig.studio(rig.module());
  await timed(`open ${(fs.statSync(trace).size / 1e6).toFixed(0)} MB of trace`, async () => {
    await debug.openTrace(trace);
    await debug.page.getByRole("slider").waitFor();
  });
  console.log(await debug.page.locator(".origin .muted").innerText());
  await frames(debug.page, "scrub by 237 records", enter("input[type=range]", "i * 237"));
} finally {
  await rig.stop();
}
