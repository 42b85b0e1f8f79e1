// Writes a picture of each view, light and dark, to screenshots/. Its arguments may name some of the scenes.
import path from "node:path";
import { eventually, Rig, run, type Studio } from "./harness";
import { loanModule, Stage } from "./stage";

const rig = new Rig();
const [wide, narrow] = [
  { width: 1500, height: 920 },
  { width: 1024, height: 768 },
];

async function shoot({ page }: Studio, name: string): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `screenshots/${name}-${colorScheme}.png` });
  }
}

async function shootWideAndNarrow(studio: Studio, name: string): Promise<void> {
  await studio.page.setViewportSize(narrow);
  await shoot(studio, `${name}-narrow`);
  await studio.page.setViewportSize(wide);
  await shoot(studio, name);
}

async function generated(dir: string): Promise<string> {
  await run(dir, rig.stgen);
  return dir;
}

async function guards(): Promise<void> {
  const game = await rig.game();
  const trace = path.join(rig.scratch, "guards.jsonl");
  await run(rig.scratch, game, "-record", trace);
  const studio = await rig.studio(await generated(rig.module()), { viewport: wide });
  const { page } = studio;

  await studio.pick("Combat.Chase");
  await page.locator(".cm-picked .tok-string").first().waitFor();
  await shoot(studio, "edit");
  await page.getByLabel("Speed", { exact: true }).click();
  await page.getByRole("option", { name: "see.Distance" }).waitFor();
  await shoot(studio, "binding");
  await page.keyboard.type("2 *");
  await studio.pick("Idle.Rest");
  await studio.click("Add something else to Tasks");
  await studio.choose("Link");
  await shoot(studio, "unapplied");
  await studio.choose("walkAndWait");
  await shoot(studio, "arguments");
  await studio.press("Escape");
  await studio.click("Discard");
  await studio.pick("Flee");
  await studio.click("Add task");
  await page.getByRole("option", { name: "Strike" }).waitFor();
  await shoot(studio, "palette");
  await studio.choose("Strike");
  await studio.pick("Idle.Patrol");
  await studio.press("ArrowRight");
  await studio.pick("Flee");
  await page.getByRole("tab", { name: "Problems" }).click();
  await shoot(studio, "problems");
  await studio.pick("Root");
  studio.write("guard.go", studio.read("guard.go").replace("post := self.X", "post := self.X +* )"));
  await studio.click("Show the error");
  await shoot(studio, "stale");
  await studio.click("Keyboard shortcuts");
  await shoot(studio, "shortcuts");
  await studio.press("Escape", "2");
  await shoot(studio, "debug-empty");

  await studio.openTrace(trace);
  await studio.click("First record");
  await studio.press(..."]".repeat(9).split(""));
  await shoot(studio, "trace");

  const [address] = await rig.launch(rig.scratch, game);
  await studio.click("Attach");
  await shoot(studio, "attach");
  await studio.answer({ Address: address, Token: "sesame" });
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await studio.pick("Combat.Chase");
  await page.getByLabel("Break on entry").click();
  await page.getByText("Held at a breakpoint").waitFor();
  await shootWideAndNarrow(studio, "live");
  await studio.press("1");
  await shootWideAndNarrow(studio, "held-in-editor");
}

async function lamps(): Promise<void> {
  const names = Array.from({ length: 150 }, (_, i) => `street-${i}`);
  const stage = await Stage.open(rig, "allow tuning", `lamp ${names.join(" ")}`, `flick ${names.slice(110).join(" ")}`);
  const studio = await stage.watch(rig);
  const { page } = studio;
  await studio.click("40 instances in Working.On now");
  await shoot(studio, "crowd");
  await studio.choose("street-111");
  await page.getByRole("heading", { name: "street-111" }).waitFor();
  await studio.click("Stop recording");
  await studio.click("Start recording");
  await page.getByRole("tab", { name: "Tune" }).click();
  for (const [name, text] of Object.entries({ Watts: "500", Warmup: "soon" })) {
    await page.getByRole("textbox", { name }).fill(text);
    await studio.press("Enter");
  }
  await studio.click("1 instance in Blown now");
  await studio.press("Escape");
  await studio.click("Pause");
  await shootWideAndNarrow(studio, "tuning");
  await page.getByRole("tab", { name: "Moment" }).click();
  await studio.pick("Working.On");
  await page.getByLabel("Break on exit").click();
  await studio.click("Stop recording");
  await shootWideAndNarrow(studio, "stopped");
  await stage.cue("open sesame", "lamp street-111");
  await eventually(() => stage.names(), ["street-111"]);
  await studio.click("Start recording");
  await page.getByText("this is run 2").waitFor();
  await page.getByRole("option", { name: "street-111 (run 1)" }).click();
  await shootWideAndNarrow(studio, "restarted");
}

async function loans(): Promise<void> {
  const stage = await Stage.open(rig, "loan car house boat", "legal car");
  const studio = await rig.studio(await generated(loanModule(rig)));
  const { page } = studio;
  await studio.click("Unfold all");
  await studio.pick("Review");
  await shootWideAndNarrow(studio, "regions");
  await studio.pick("Root");
  await studio.click("Change destination");
  await shoot(studio, "from");
  await studio.press("Escape");

  await studio.attach(stage.address, "sesame");
  await page.getByText("done", { exact: true }).first().waitFor();
  await stage.cue("shelve car", "resume car", "pay car");
  await page.getByText("1 deferred").waitFor();
  await shootWideAndNarrow(studio, "deferred");
  await stage.cue("finance car");
  await page.getByRole("option", { name: "Paid" }).first().waitFor();
  await stage.cue("close car");
  await page.getByText("leaving", { exact: true }).waitFor();
  await shootWideAndNarrow(studio, "way-out");
}

await rig.start();
try {
  const wanted = process.argv.slice(2);
  for (const scene of [guards, lamps, loans]) {
    if (wanted.length === 0 || wanted.includes(scene.name)) await scene();
    await rig.reset();
  }
} finally {
  await rig.stop();
}
