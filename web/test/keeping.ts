// Nothing that is typed, clicked or written is lost, whatever another editor does meanwhile.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, type Rig, type Studio } from "./harness";

const attack = 'st.OnTick().If(see.Distance < 1).Goto("Attack")';
const chase = "st.Task(MoveTo{Goal: see.Enemy.X, Speed: p.Speed})";

/** Saves guard.go as another editor would, and waits until the page has read it. */
async function save(studio: Studio, change: (source: string) => string): Promise<string> {
  const [before, source] = [await revision(studio), change(studio.read("guard.go"))];
  assert.notEqual(source, studio.read("guard.go"));
  studio.write("guard.go", source);
  await eventually(() => served(studio, "source?file=guard.go"), source);
  await eventually(async () => (await revision(studio)) > before && (await shown(studio)) === (await revision(studio)), true);
  await studio.settled();
  return source;
}

function served(studio: Studio, path: string): Promise<unknown> {
  return studio.page.evaluate(async (path) => {
    const headers = { Authorization: `Bearer ${sessionStorage.getItem("token") ?? ""}` };
    return (await fetch(`/api/${path}`, { headers })).json() as unknown;
  }, path);
}

async function revision(studio: Studio): Promise<number> {
  return ((await served(studio, "trees")) as { revision: number }).revision;
}

async function shown(studio: Studio): Promise<number> {
  return Number(await studio.page.locator(".workbench").getAttribute("data-revision"));
}

/** Replaces a field's text, key by key, and leaves the keyboard in it. */
async function type(studio: Studio, field: Locator, text: string): Promise<void> {
  await field.focus();
  await studio.page.keyboard.press("Control+a");
  await studio.page.keyboard.type(text);
}

const edits = /api\/edit$/;

export function keepingTests(rig: Rig): void {
  test("a draft stays with its statement", async () => {
    const studio = await rig.studio(rig.module());
    const { keyboard } = studio.page;
    await studio.pick("Combat.Chase");

    await type(studio, studio.field("Transition 1", "If"), "see.Distance <= 2*");
    let source = await save(studio, (text) =>
      text.replace(attack, `st.OnTick().If(self.Health < 5).Goto("Flee")\n\t\t\t${attack}`),
    );
    await keyboard.type("post");
    await studio.press("Enter");
    assert.equal(studio.read("guard.go"), source.replace("If(see.Distance < 1).Goto", "If(see.Distance <= 2*post).Goto"));

    await type(studio, studio.field("Task 1", "Speed"), "3 *");
    source = await save(studio, (text) => text.replace(chase, `st.Task(MoveTo{Goal: post, Speed: p.Speed})\n\t\t\t${chase}`));
    await keyboard.type(" p.Speed");
    await studio.press("Enter");
    assert.equal(studio.read("guard.go"), source.replace("X, Speed: p.Speed", "X, Speed: 3 * p.Speed"));

    // Its card moves down while it has the keyboard, and its state is renamed.
    await type(studio, studio.field("Transition 1", "If"), "self.Health <");
    source = await save(studio, (text) =>
      text.replace(/(.*Health < 5.*\n)(.*\n)(.*\n)/, "$2$3$1").replace('State("Chase"', 'State("Hunt"'),
    );
    assert.deepEqual(await studio.rows("[aria-selected=true]"), ["Combat.Hunt"]);
    await keyboard.type(" 9");
    await studio.press("Enter");
    assert.equal(studio.read("guard.go"), source.replace("Health < 5", "Health < 9"));

    await type(studio, studio.field("Task 1", "Goal"), "post +");
    await studio.press("Enter");
    await studio.click("Move down", studio.card("Task 1"));
    assert.deepEqual(
      [await studio.field("Task 1", "Goal").inputValue(), await studio.field("Task 2", "Goal").inputValue()],
      ["see.Enemy.X", "post +"],
    );
    assert.deepEqual(studio.faults, []);
  });

  test("a draft outlasts typos, a refusal and a look at another state", async () => {
    const studio = await rig.studio(rig.module());
    const { page } = studio;
    const [original, speed] = [studio.read("guard.go"), studio.field("Task 1", "Speed")];
    const unapplied = studio.section("Typed, but not applied");
    await studio.pick("Combat.Chase");

    await type(studio, speed, "4");
    await save(studio, (text) => text.replace("post := self.X", "post := )"));
    await page.keyboard.type("2");
    await save(studio, () => original.replace(chase, chase.replace("MoveTo", "MoveT")));
    assert.match(await unapplied.innerText(), /Speed in Combat.Chase.*42.*not in the file/s);
    await save(studio, () => original);
    await page.keyboard.type(" *");
    await studio.press("Enter");
    await page.getByRole("alert").getByText("not a Go expression").waitFor();

    await studio.pick("Flee");
    await studio.click("Show", unapplied);
    await page.keyboard.type(" post");
    await studio.pick("Flee");
    await studio.settled();
    assert.equal(studio.read("guard.go"), original.replace("X, Speed: p.Speed", "X, Speed: 42 * post"));
    assert.equal(await unapplied.count(), 0);

    // Someone else's value for the same field is replaced only on a second Enter.
    await type(studio, speed, "7");
    const theirs = await save(studio, (text) => text.replace("2 * p.Speed", "8"));
    await studio.press("Enter");
    await page.getByRole("alert").getByText("set to 8").waitFor();
    assert.equal(studio.read("guard.go"), theirs);
    await studio.press("Enter");
    assert.equal(studio.read("guard.go"), theirs.replace("Speed: 8", "Speed: 7"));
    assert.deepEqual(studio.faults, []);
  });

  test("leaving the window neither writes a draft nor selects it", async () => {
    const studio = await rig.studio(rig.module());
    const { page } = studio;
    const original = studio.read("guard.go");
    const hasFocus = () => page.evaluate(() => document.hasFocus());
    const [session, other] = [await page.context().newCDPSession(page), await page.context().newPage()];
    // Playwright has every page believe that it has the focus. A session can only switch off what it has switched on.
    for (const enabled of [true, false]) await session.send("Emulation.setFocusEmulationEnabled", { enabled });
    await page.bringToFront();

    await studio.pick("Combat.Chase");
    await type(studio, studio.field("Task 1", "Speed"), "4");
    await other.bringToFront();
    await eventually(hasFocus, false);
    await page.bringToFront();
    await eventually(hasFocus, true);
    await studio.settled();
    assert.equal(studio.read("guard.go"), original);
    await studio.press("2", "Enter");
    assert.equal(studio.read("guard.go"), original.replace("X, Speed: p.Speed", "X, Speed: 42"));
  });

  test("undo, redo and an open dialog work after an outside save", async () => {
    const studio = await rig.studio(rig.module());
    const original = studio.read("guard.go");
    const commented = (text: string) => text.replace("//stgen:tree", "// Mine.\n//stgen:tree");

    await studio.pick("Idle.Rest");
    await studio.click("Rename state");
    await save(studio, (text) => `${text}\n// The end.\n`);
    await studio.answer({ Name: "Doze" });
    const renamed = await save(studio, commented);
    assert.match(renamed, /"Doze"/);
    await studio.click("Undo rename Rest");
    assert.equal(studio.read("guard.go"), `${commented(original)}\n// The end.\n`);
    await save(studio, () => original);
    await studio.click("Redo rename Rest");
    assert.equal(studio.read("guard.go"), original.replace('"Rest"', '"Doze"'));

    const theirs = await save(studio, (text) => text.replace("Doze", "Nap"));
    assert.equal(await studio.page.getByRole("button", { name: "Cannot undo" }).getAttribute("aria-disabled"), "true");
    await studio.press("Control+z");
    await studio.page.getByRole("alert").getByText("have been changed since").waitFor();
    assert.equal(studio.read("guard.go"), theirs);

    // The studio may not yet have seen a save when an edit reaches it.
    await studio.withholding(edits, async () => {
      await studio.page.getByLabel("Disabled").click();
      studio.write("guard.go", commented(theirs));
    });
    assert.equal(studio.read("guard.go"), commented(theirs).replace("Tired{}))\n", "Tired{}))\n\t\t\tst.Disabled()\n"));
    assert.deepEqual(studio.faults, []);
  });

  test("keys and clicks wait for a pending edit", async () => {
    const studio = await rig.studio(rig.module());
    const { page } = studio;
    const original = studio.read("guard.go");
    await studio.pick("Combat.Chase");

    await studio.withholding(edits, async () => {
      await type(studio, studio.field("Task 1", "Speed"), "4");
      await page.keyboard.press("Enter");
      await page.keyboard.type("2");
      await studio.card("Transition 1").getByRole("button", { name: "Remove transition" }).dblclick();
      await studio.card("Transition 2").getByRole("button", { name: "Remove For" }).click();
      await studio.pick("Stagger");
      for (const key of ["Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowDown", "Control+z"]) await page.keyboard.press(key);
    });
    const wanted = original
      .replace("X, Speed: p.Speed", "X, Speed: 42")
      .replace(`\t\t\t${attack}\n`, "")
      .replace(".For(2 * time.Second)", "")
      .replace(/(\tst.State\("Stagger".*?\n\t}\)\n)(.*)(\tst.Group\("Idle")/s, "$2$1$3");
    assert.equal(studio.read("guard.go"), wanted);
    assert.deepEqual([await studio.rows("[aria-selected=true]"), await page.getByRole("alert").count()], [["Stagger"], 0]);

    // The refusal would push the button from under a slow click.
    await studio.pick("Combat.Attack");
    await type(studio, studio.field("Condition 1", "If"), "1 +");
    const sent: string[] = [];
    page.on("request", (request) => edits.test(request.url()) && sent.push(request.url()));
    await studio.card("Task 2").getByRole("button", { name: "Remove task" }).hover();
    await page.mouse.down();
    await page.locator("[aria-busy=true]").waitFor();
    await revision(studio); // an edit that had been sent would be seen before this is answered
    assert.deepEqual(sent, []);
    await page.mouse.up();
    await studio.settled();
    assert.equal(studio.read("guard.go"), wanted.replace("\t\t\tst.Task(nodes.Delay{Duration: time.Second})\n", ""));
    assert.deepEqual(studio.faults, []);
  });
}
