// Writes a picture of each view, light and dark, to screenshots/.
import path from "node:path";
import { Rig, run } from "./harness";
import { Stage } from "./stage";

const rig = new Rig();
await rig.start();
try {
  const game = await rig.game();
  const trace = path.join(rig.scratch, "guards.jsonl");
  await run(rig.scratch, game, "-record", trace);
  const studio = await rig.studio(rig.module(), { viewport: { width: 1500, height: 920 } });
  const { page } = studio;
  const shoot = async (name: string) => {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `screenshots/${name}-${colorScheme}.png` });
    }
  };

  await studio.pick("Combat.Chase");
  await page.locator(".cm-picked .tok-string").first().waitFor();
  await shoot("edit");
  await page.getByLabel("Speed", { exact: true }).click();
  await page.getByRole("option", { name: "see.Distance" }).waitFor();
  await shoot("binding");
  await page.keyboard.type("2 *");
  await studio.pick("Idle.Rest");
  await studio.click("Add something else to Tasks");
  await studio.choose("Link");
  await shoot("unapplied");
  await studio.choose("walkAndWait");
  await shoot("arguments");
  await studio.press("Escape");
  await studio.click("Discard");
  await studio.pick("Flee");
  await studio.click("Add task");
  await page.getByRole("option", { name: "Strike" }).waitFor();
  await shoot("palette");
  await studio.choose("Strike");
  await studio.pick("Idle.Patrol");
  await studio.press("ArrowRight");
  await studio.pick("Flee");
  await page.getByRole("tab", { name: "Problems" }).click();
  await shoot("problems");
  await studio.pick("Root");
  studio.write("guard.go", studio.read("guard.go").replace("post := self.X", "post := self.X +* )"));
  await studio.click("Show the error");
  await shoot("stale");
  await studio.click("Keyboard shortcuts");
  await shoot("shortcuts");
  await studio.press("Escape", "2");
  await shoot("debug-empty");

  await studio.openTrace(trace);
  await studio.click("First record");
  await studio.press(..."]".repeat(9).split(""));
  await shoot("trace");

  const [address] = await rig.launch(rig.scratch, game);
  await studio.click("Attach");
  await shoot("attach");
  await studio.answer({ Address: address, Token: "sesame" });
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await studio.pick("Combat.Chase");
  await page.getByLabel("Break on entry").click();
  await page.getByText("Held at a breakpoint").waitFor();
  await shoot("live");
  await studio.press("1");
  await shoot("held-in-editor");

  const lamps = Array.from({ length: 150 }, (_, i) => `street-${i}`);
  const stage = await Stage.open(rig, "allow tuning", `lamp ${lamps.join(" ")}`, `flick ${lamps.slice(110).join(" ")}`);
  await studio.press("2");
  await studio.click("Detach");
  await studio.attach(stage.address, "sesame");
  await page.getByRole("option", { name: "street-0" }).click();
  await studio.click("40 instances in Working.On now");
  await shoot("crowd");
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
  await shoot("tuning");
  await page.getByRole("tab", { name: "Moment" }).click();
  await studio.pick("Working.On");
  await page.getByLabel("Break on exit").click();
  await studio.click("Stop recording");
  await page.setViewportSize({ width: 1024, height: 768 });
  await shoot("stopped");
} finally {
  await rig.stop();
}
