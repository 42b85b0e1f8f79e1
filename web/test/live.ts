import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { eventually, type Rig, run, type Studio } from "./harness";
import { activePath, programBar, savedRecording, Stage, tall } from "./stage";

/** The lines of a list, each on one line. */
async function listed({ page }: Studio, selector: string): Promise<string[]> {
  return (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
}

const instances = (studio: Studio) => listed(studio, ".instance");
const breakpoints = (studio: Studio) => listed(studio, ".breakpoints .entry");
const title = ({ page }: Studio) => page.getByRole("heading", { level: 1 }).innerText();
const status = ({ page }: Studio) => page.locator(".heading .status").innerText();
const alerts = ({ page }: Studio) => page.getByRole("alert").allInnerTexts();

async function pickInstance(studio: Studio, name: string): Promise<void> {
  await studio.page.locator(".instance", { hasText: name }).first().click();
  await eventually(() => title(studio), name);
}

async function breakOn(studio: Studio, state: string, box: string): Promise<void> {
  await studio.pick(state);
  const checkbox = studio.page.getByLabel(box, { exact: true });
  await checkbox.click();
  await eventually(() => checkbox.isChecked(), true);
}

export function liveTests(rig: Rig): void {
  test("a listed breakpoint fires, whatever has become of its tree's instances", async () => {
    const stage = await Stage.open(rig, "lamp hall", "bell door");
    const studio = await stage.watch(rig);
    await breakOn(studio, "Working.On", "Break on entry");
    await pickInstance(studio, "door");
    await breakOn(studio, "Quiet", "Break on entry");

    await studio.click("Stop recording");
    await eventually(() => breakpoints(studio), ["Entering On off until you record", "Entering Quiet off until you record"]);
    await stage.cue("remove door");
    await eventually(() => stage.names(), ["hall"]);
    await studio.click("Start recording");
    await eventually(() => instances(studio), ["hall Lamp · Off", "door Bell · removed"]);
    await eventually(() => breakpoints(studio), ["Entering On", "Entering Quiet"]);
    await stage.cue("flick hall");
    await eventually(() => programBar(studio), "Held at a breakpoint. Entered Working.On");

    // The list changes while no bell is left, and a new bell's very first entry is caught.
    await breakOn(studio, "Working.On", "Break on exit");
    await studio.click("Continue");
    await stage.cue("bell gate");
    await eventually(() => programBar(studio), "Held at a breakpoint. Entered Quiet");
    assert.equal(await title(studio), "gate");

    // A red dot takes away what it stands for.
    await studio.click("Remove breakpoint Entering On");
    await eventually(() => breakpoints(studio), ["Entering Quiet", "Leaving On"]);
    await pickInstance(studio, "hall");
    await studio.row("Working.On").locator(".dot").click();
    await eventually(() => breakpoints(studio), ["Entering Quiet"]);
    assert.deepEqual([await alerts(studio), studio.faults], [[], []]);
  });

  test("a held program says so in every view, and is let go only on purpose", async () => {
    const stage = await Stage.open(rig, "lamp hall porch");
    const studio = await stage.watch(rig);
    const { page } = studio;
    await breakOn(studio, "Working.On", "Break on entry");
    await stage.cue("flick hall");
    await eventually(() => status(studio), "Held");
    await pickInstance(studio, "porch");
    assert.equal(await status(studio), "Program held");

    await page.getByLabel("Record only this one").click();
    await eventually(() => alerts(studio), /"hall" is held/);
    assert.deepEqual(await stage.names("held"), ["hall"]);
    await studio.click("Dismiss");

    const second = await stage.watch(rig);
    await eventually(() => programBar(second), /^Held by another debugger: hall/);
    await second.page.close();

    await page.getByRole("tab", { name: "Edit" }).click();
    assert.equal(await programBar(studio), "Held at a breakpoint. Entered Working.On");
    await studio.click("Show hall");
    assert.equal(await title(studio), "hall");
    await page.getByRole("button", { name: "Continue", exact: true }).dblclick({ force: true });
    await eventually(() => stage.names("held"), []);

    await page.getByLabel("Record only this one").click();
    await eventually(() => instances(studio), ["hall Lamp · On", "porch Lamp · not recorded"]);
    await pickInstance(studio, "porch");
    assert.equal(await status(studio), "Not recorded");
    await page.getByLabel("Record only hall").click();
    await eventually(() => status(studio), "Running");
    assert.deepEqual([await alerts(studio), studio.faults], [[], []]);
  });

  test("a pause that waits for an idle instance shows, and can be cancelled", async () => {
    const stage = await Stage.open(rig, "lamp hall");
    const studio = await stage.watch(rig);
    await studio.click("Pause");
    await eventually(() => programBar(studio), /^Waiting to pause\. hall/);
    const cancelled = studio.page.waitForResponse(/continue$/);
    await studio.click("Cancel the pause of hall");
    assert.equal((await cancelled).status(), 204);
    await stage.cue("flick hall");
    await eventually(() => activePath(studio), ["Root", "Working", "On"]);
    assert.equal(await programBar(studio), "Recording 1 instance.");

    const paused = studio.page.waitForResponse(/step$/);
    await studio.click("Pause");
    await paused;
    await stage.cue("flick hall");
    await eventually(() => programBar(studio), /^Held after a step\. Taken Working\.On/);
    await studio.page.getByRole("tab", { name: "Edit" }).click();
    await studio.click("Continue hall");
    await eventually(() => stage.names("held"), []);
    assert.deepEqual(studio.faults, []);
  });

  test("gaps and restarts are marked, and a new token or a reload loses nothing", async () => {
    const first = await Stage.open(rig, "bell door", "lamp hall");
    const studio = await first.watch(rig);
    const { page } = studio;
    await breakOn(studio, "Ringing", "Break on entry");
    await pickInstance(studio, "hall");
    await breakOn(studio, "Working.Off", "Break");
    const armed = () => eventually(() => breakpoints(studio), ["Entering Ringing", 'Off on tag "flick" → On']);

    await studio.click("Stop recording");
    await studio.click("Start recording");
    await eventually(() => page.locator('.lane [title="Working.Off"]').count(), 2);
    assert.equal(await page.getByTitle("The recording breaks off").count(), 1);

    // The next run gives its instances the same numbers and names.
    first.process.kill();
    await eventually(() => programBar(studio), /^Not recording/);
    const second = await Stage.open(rig, "bell door", "lamp hall");
    await studio.click("Detach");
    await studio.attach(second.address, "sesame");
    const earlier = ["door (run 1) Bell · before the restart", "hall (run 1) Lamp · before the restart"];
    await eventually(() => instances(studio), ["door Bell · Quiet", "hall Lamp · Off", ...earlier]);
    assert.match(await programBar(studio), /restarted; this is run 2/);

    // This one has another token, and no bell.
    await second.cue("open other", "lamp hall");
    await eventually(() => second.names("all", "other"), ["hall"]);
    await eventually(() => programBar(studio), /^Not recording/);
    await studio.click("Start recording");
    await studio.answer({ Token: "other" });
    await eventually(() => programBar(studio), /^Recording 1 instance\..*run 3/);
    await armed();
    await eventually(async () => (await instances(studio))[0], "hall Lamp · Off");
    const before = await instances(studio);
    assert.deepEqual(await studio.rows("[aria-selected=true]"), ["Working.Off"]);

    await page.reload();
    await eventually(() => instances(studio), before);
    await armed();
    assert.deepEqual([await title(studio), await studio.rows("[aria-selected=true]")], ["hall", ["Working.Off"]]);
    await second.cue("flick hall");
    await eventually(() => programBar(studio), /^Held at a breakpoint\. Taken Working\.Off/);

    const file = await savedRecording(studio);
    assert.match(await run(studio.dir, rig.stgen, "trace", "-instance", "hall (run 1)", file), /gap.*attached.*gap/s);
    await studio.click("Clear recording");
    assert.doesNotMatch(fs.readFileSync(await savedRecording(studio), "utf8"), /"kind":"lost"|run 1/);
    assert.deepEqual(studio.faults, []);
  });

  test("a crowd is counted on the outline, and a count leads to its instances", async () => {
    const names = Array.from({ length: 150 }, (_, i) => `street-${i}`);
    const stage = await Stage.open(rig, `lamp ${names.join(" ")}`, "flick street-120 street-140");
    const studio = await stage.watch(rig);
    const counts = () => listed(studio, ".badge.crowd");
    await eventually(counts, ["150", "150", "148", "2"]);
    assert.deepEqual(await instances(studio), ["street-0 Lamp · Off"]);

    await studio.click("2 instances in Working.On now");
    await studio.choose("street-140");
    await eventually(() => instances(studio), ["street-0 Lamp · not recorded", "street-140 Lamp · On"]);
    assert.equal(await title(studio), "street-140");
    await stage.cue("flick street-7", "remove street-8");
    await eventually(counts, ["149", "149", "146", "3"]);
    assert.deepEqual(studio.faults, []);
  });

  test("regions are active side by side, and what waits is shown as waiting", async () => {
    const stage = await Stage.open(rig, "lamp hall");
    const studio = await stage.watch(rig, tall);
    const { page } = studio;
    const paths = () => listed(studio, ".path");
    const waiting = () => listed(studio, "[aria-label=Waiting] .fact");
    const badges = (state: string) => studio.row(state).locator(".badge:not(.crowd)").allInnerTexts();

    // The first tree with regions raises the stream's version, and begins no new run.
    await stage.cue("loan car house");
    await eventually(
      () => instances(studio),
      ["hall Lamp · Off", "car Loan · Reading, Scoring", "house Loan · Reading, Scoring"],
    );
    await pickInstance(studio, "car");
    assert.deepEqual(await paths(), ["Root Review", "Legal Reading", "Finance Checked Checking Credit Scoring"]);
    await breakOn(studio, "Review.Legal.Cleared", "Break on entry");
    await stage.cue("legal car");
    await eventually(() => programBar(studio), "Held at a breakpoint. Entered Review.Legal.Cleared");
    assert.match(String(await studio.rows("[aria-current=true]")), /Legal\.Cleared,.*Credit\.Scoring$/);
    await studio.click("Remove breakpoint Entering Cleared");
    await studio.click("Continue");
    await eventually(() => badges("Review.Legal"), ["done"]);
    await eventually(() => listed(studio, ".badge.crowd"), ["2", "2", "2", "1", "1", "2", "2", "2", "2", "2"]);

    const [legal, finance] = await Promise.all(
      ["Review.Legal.Cleared", "Review.Finance"].map((state) => page.locator(`.lane [title="${state}"]`).boundingBox()),
    );
    assert.ok(
      legal && finance && legal.y + legal.height <= finance.y && legal.x > finance.x && legal.x < finance.x + finance.width,
    );

    await stage.cue("shelve car");
    await eventually(paths, ["Root Shelved"]);
    await stage.cue("resume car");
    await eventually(() => listed(studio, ".record"), /entered Review\S+Scoring resumed/);
    await stage.cue("pay car");
    await eventually(waiting, ["#pay deferred until the active states change"]);
    assert.deepEqual([(await paths())[1], await badges("Root")], ["Legal Cleared", ["1 deferred"]]);

    // What still holds outlasts a cleared recording, its file, and a gap.
    await studio.click("Clear recording");
    const file = await savedRecording(studio);
    assert.match(await run(studio.dir, rig.stgen, "trace", "-instance", "car", file), /Legal\.Cleared.*Scoring.*pay/s);
    await studio.click("Stop recording");
    await studio.click("Start recording");
    await eventually(() => status(studio), "Running");
    await eventually(waiting, ["#pay deferred until the active states change"]);

    await stage.cue("finance car");
    await eventually(paths, ["Root Paying Paid"]);
    assert.deepEqual(await waiting(), []);
    await breakOn(studio, "Paying", "Break");
    await stage.cue("close car");
    await eventually(waiting, ['tag "close" Closed until Settling finishes']);
    await eventually(() => badges("Paying"), ["leaving"]);
    assert.deepEqual(await stage.names("held"), []);
    await stage.cue("posted car");
    await eventually(() => programBar(studio), /^Held at a breakpoint\. Taken Paying on tag "close"/);
    await studio.click("Continue");
    await eventually(paths, ["Root Closed"]);
    assert.deepEqual(await waiting(), []);
    await studio.click("Previous change");
    await eventually(waiting, ['tag "close" Closed until Settling finishes']);

    await stage.cue("follow house");
    await pickInstance(studio, "house");
    await page.getByText("Follower", { exact: true }).waitFor();
    await stage.cue("force house");
    await eventually(paths, ["Root Shelved"]);
    await studio.click("First record");
    await page.getByRole("tab", { name: "Changes" }).click();
    await eventually(() => listed(studio, ".record"), /follower.*taken Shelved Force was called/);
    assert.deepEqual([await alerts(studio), studio.faults], [[], []]);
  });

  test("a program that allows it is tuned while it runs", async () => {
    const stage = await Stage.open(rig, "lamp hall porch");
    const studio = await stage.watch(rig);
    const { page } = studio;
    const give = async (label: string, text: string) => {
      await page.getByRole("form").getByLabel(label, { exact: true }).fill(text);
      await studio.press("Enter");
    };
    const lamps = (hall: string, porch: string) =>
      eventually(() => instances(studio), [`hall Lamp · ${hall}`, `porch Lamp · ${porch}`]);
    await page.getByRole("tab", { name: "Tune" }).click();
    await page.getByText("Tuning is off").waitFor();
    await stage.cue("allow tuning");

    await give("Watts", "lots");
    await eventually(() => alerts(studio), /^Watts takes a whole number.*not "lots"/);
    await give("Tag", "flick");
    await lamps("On", "Off");
    await studio.pick("Blown");
    await studio.click("Request");
    await lamps("Blown", "Off");
    await give("Warmup", "90s");
    await eventually(() => listed(studio, ".order output"), ["40", "1m30s", "false"]);

    await page.getByLabel("All of this tree").click();
    await page.getByRole("heading", { name: "Every Lamp" }).waitFor();
    await give("Watts", "500");
    await lamps("Blown", "Blown");
    await page.getByRole("tab", { name: "Changes" }).click();
    await eventually(() => listed(studio, ".record:last-child"), /tuned Parameters Watts: 500, set by a debugger/);
    assert.ok((await page.getByTitle("Changed by a debugger").count()) > 0);
    assert.deepEqual(studio.faults, []);
  });
}
