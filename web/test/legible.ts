// What the page says can be read, in a small window and in either theme.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, type Rig, type Studio } from "./harness";
import { activePath, Stage } from "./stage";

/** Tall enough that every row is drawn. */
const narrow = { viewport: { width: 1024, height: 2400 } };

function cutNames({ page }: Studio): Promise<(string | null)[]> {
  const names = ".row .pill > span, .row .line > b, .outline h1, .columns > div, .scroll .entry .label, .record b";
  return page.locator(names).evaluateAll((all) =>
    all.flatMap((name) => {
      const text = new Range();
      text.selectNodeContents(name);
      return text.getBoundingClientRect().right > name.getBoundingClientRect().right + 0.01 ? name.textContent : [];
    }),
  );
}

/** The luminance of a colour such as "rgb(1, 2, 3)", by WCAG. */
function luminance(colour: string): number {
  const channels = colour.match(/\d+/g)?.map((digits) => Number(digits) / 255) ?? [];
  const [r = NaN, g = NaN, b = NaN] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

export function legibleTests(rig: Rig): void {
  test("no name is cut at 1024 pixels, and the times of records stand out in both themes", async () => {
    const stage = await Stage.open(rig, "loan car house");
    const studio = await stage.watch(rig, narrow);
    const { page } = studio;
    await stage.cue("legal car");
    await eventually(() => activePath(studio), /Cleared/);
    await page.getByRole("status", { name: "Crowd" }).waitFor();
    await studio.click("Unfold all");
    assert.deepEqual(await cutNames(studio), []);

    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const paper = await page.locator("#records").evaluate((list) => getComputedStyle(list).backgroundColor);
      const inks = await page.locator(".record .time").evaluateAll((times) => times.map((time) => getComputedStyle(time).color));
      assert.ok(inks.length > 1);
      for (const ink of inks) {
        const pair = [luminance(ink) + 0.05, luminance(paper) + 0.05];
        assert.ok(Math.max(...pair) / Math.min(...pair) >= 4.5, `${ink} is faint on ${paper}`);
      }
    }

    await page.getByRole("tab", { name: "Edit" }).click();
    await studio.click("Unfold all");
    assert.deepEqual([await cutNames(studio), studio.faults], [[], []]);
  });
}
