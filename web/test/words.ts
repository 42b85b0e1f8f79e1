// Regions, history, ways out, passed subtrees and the like are seen and edited.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, type Rig, run, type Studio } from "./harness";
import { loanModule, tall } from "./stage";

async function linesOf(studio: Studio, state: string): Promise<string[]> {
  return (await studio.row(state).locator(".line").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
}

export function wordTests(rig: Rig): void {
  test("the outline shows regions, passed subtrees and From as they run", async () => {
    const studio = await rig.studio(loanModule(rig), tall);
    const checking = "Review.Finance.Checked.Checking";
    await studio.click("Unfold all");
    assert.deepEqual(await studio.rows(".region"), ["Review.Legal", "Review.Finance"]);
    assert.deepEqual(await linesOf(studio, checking), ["Credit", 'tag "refuse" Closed']);
    assert.deepEqual(await linesOf(studio, `${checking}.Credit.Scoring`), ['tag "finance" Scored']);
    assert.deepEqual(await linesOf(studio, "Shelved"), ['tag "resume" history Review', 'tag "withdraw" Closed']);
    assert.deepEqual((await linesOf(studio, "Review")).slice(0, 3), ["rounds := Keep(0)", '"open"', 'tag "pay" defer']);
    assert.equal((await linesOf(studio, "Paying"))[0], "Settling way out");

    await studio.pick("Paying");
    assert.doesNotMatch(await studio.section("Can go to").innerText(), /withdraw/);
    await studio.pick("Closed");
    assert.deepEqual(await studio.section("Reached from").locator(".way > b").allInnerTexts(), [
      "Root",
      "Review",
      "Finance",
      "Checking",
      "Shelved",
      "Paying",
    ]);

    // Alone, a subtree does not know what it will be passed.
    await studio.page.getByRole("navigation").getByRole("button", { name: "Checked" }).click();
    await eventually(() => linesOf(studio, "Checking"), ["check", 'tag "refuse" refused']);
    assert.deepEqual(studio.faults, []);
  });

  test("regions, ways out, history, From and Keep are written by picking, and follow a rename", async () => {
    const studio = await rig.studio(loanModule(rig), tall);
    const { page } = studio;
    const written = (text: string) =>
      assert.ok(studio.read("loan.go").includes(text), `${text} is not in\n${studio.read("loan.go")}`);
    const offered = async () => {
      await page.getByRole("dialog").getByRole("option").first().waitFor();
      return page.getByRole("dialog").locator(".choice .label").allInnerTexts();
    };

    await studio.pick("Closed");
    await studio.click("Add region");
    await studio.answer({ Name: "Filing" });
    await studio.click("Add sibling state");
    await studio.answer({ Name: "Thanking" });
    written('st.Region("Filing", nil)\n\t\tst.Region("Thanking", nil)');
    assert.equal(await studio.section("Entering").count(), 0);

    await studio.pick("Root");
    await studio.click("Add condition or option");
    await studio.choose("From");
    assert.deepEqual(
      (await offered()).filter((id) => !id.includes(".")),
      ["Paying", "Closed"],
    );
    await studio.choose("Paying");
    await studio.click('Remove From "Shelved"');
    written('.From("Review", "Paying")');

    await studio.pick("Paying");
    await studio.click("Remove way out");
    await studio.click("Add something else to Transitions");
    await studio.choose("Way out");
    assert.deepEqual(await offered(), ["Paying.Due", "Paying.Paid", "Paying.Settling"]);
    await studio.choose("Paying.Settling");
    await studio.click("Change destination");
    await studio.choose("GotoShallowHistory");
    assert.ok(!(await offered()).includes("Shelved"));
    await studio.choose("Paying.Settling");
    await studio.pick("Paying.Settling");
    await studio.click("Rename state");
    await studio.answer({ Name: "Booking" });
    written('st.LeaveVia("Booking")\n\t\tst.OnTag("close").GotoShallowHistory("Booking")');

    await studio.pick("Review");
    await page.getByLabel("Keep", { exact: true }).click();
    await eventually(() => studio.read("loan.go"), /rounds := 0/);

    await studio.pick("Review.Finance");
    await studio.press("ArrowRight");
    await studio.pick("Review.Finance.Checked");
    await studio.click("Add transition");
    await studio.choose("On time");
    await studio.choose("GotoTarget(refused)");
    written("st.OnTime(time.Time{}).GotoTarget(refused)");
    await run(studio.dir, "go", "vet");
    assert.deepEqual(studio.faults, []);
  });

  test("tags, deferring, periods, the clock, resuming and a passed subtree are written by picking", async () => {
    const studio = await rig.studio(loanModule(rig), tall);
    const addTransition = async (trigger: string, destination: string) => {
      await studio.click("Add transition");
      await studio.choose(trigger);
      await studio.choose(destination);
    };
    const complete = async (card: string, field: string, typed: string, source: string) => {
      await studio.field(card, field).fill(typed);
      await studio.choose(source);
    };

    await studio.pick("Closed");
    await studio.click("Add something else to Tasks");
    await studio.choose("Tag");
    await studio.click("Add condition");
    await studio.choose("Expression");
    await complete("Condition 1", "If", "InT", 'st.InTag("tag")');
    await addTransition("On tag", "Defer");
    await addTransition("On every", "BackAndResume");
    await addTransition("On time", "GotoHistory");
    await studio.choose("Review");
    await complete("Transition 3", "Time", "No", "st.Now()");
    await studio.click("1 error");
    await studio.click("Remove transition", studio.card("Transition 3"));

    await studio.click("Add something else to Tasks");
    await studio.choose("Link");
    await studio.choose("checked");
    await studio.answer({ check: "credit", refused: 'st.Target("Shelved")' });
    assert.deepEqual(
      /"Closed", func\(\) \{\n(.*?)\n\t\}\)/s
        .exec(studio.read("loan.go"))?.[1]
        ?.trim()
        .split(/\s*\n\s*/),
      [
        'st.Tag("tag")',
        'st.EnterIf(st.InTag("tag"))',
        'checked(credit, st.Target("Shelved"))',
        'st.OnTag("tag").Defer()',
        "st.OnEvery(time.Second).BackAndResume()",
      ],
    );
    await studio.click("Unfold all");
    assert.deepEqual(await linesOf(studio, "Closed.Checked.Checking"), ["Credit", 'tag "refuse" Shelved']);
    await run(studio.dir, "go", "vet");
    assert.deepEqual(studio.faults, []);
  });
}
