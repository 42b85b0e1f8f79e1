// What `stgen graph -format mermaid` prints, as the real Mermaid draws it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import type { Rig } from "./harness";

/** Each means something to Mermaid, to Markdown or to HTML. */
const awkward = [
  ...["TB", "TD", "BT", "LR", "RL"].map((way) => `set direction ${way}`),
  "direction   LR",
  "end",
  "subgraph x",
  "click a call b()",
  "style a fill:#f00;",
  "classDef a color:#fff;",
  "accTitle: x",
  "accDescr { x }",
  "%% x",
  "%%{init: {}}%%",
  "--- x ---",
  "a --> b -.- c ==> d",
  "a@{ shape: circle }",
  "]) }} |x|",
  "<b>x</b><br><img src=x onerror=alert(1)>",
  "&amp; &#35; #quot; #35;",
  "ﬂ°°60¶ß ﬂ°lt¶ß",
  "$$$x^2$$$",
  "fa:fa-user",
  "**a** _b_ ~~c~~ `d` [e](f) ![g](h)",
  "www.example.com http://example.com me@example.com",
  "1. a - b + c",
  'a "b" \\n \\',
  "é 漢 🙂",
];

function graph(rig: Rig, body: string[]): { stdout: string; stderr: string } {
  const dir = rig.module();
  fs.mkdirSync(path.join(dir, "drawn"));
  const head = 'package drawn\nimport st "github.com/stgen/stgen/annotations"\n//stgen:tree Drawn\n';
  fs.writeFileSync(path.join(dir, "drawn/tree.go"), `${head}func drawn(word *string) {\n${body.join("\n")}\n}\n`);
  const env = { ...process.env, GOWORK: "off" };
  const done = spawnSync(rig.stgen, ["graph", "-format", "mermaid", "./drawn"], { cwd: dir, env, encoding: "utf8" });
  assert.equal(done.status, 0, done.stderr);
  return done;
}

interface Mermaid {
  parse(text: string): Promise<unknown>;
  render(id: string, text: string): Promise<{ svg: string }>;
}

async function withMermaid(rig: Rig, version: string) {
  const page = await rig.page();
  await page.addScriptTag({ path: path.join(import.meta.dirname, "../node_modules", version, "dist/mermaid.min.js") });
  return {
    parse: (text: string) => page.evaluate((text) => (window as unknown as { mermaid: Mermaid }).mermaid.parse(text), text),
    /** Returns all the text in the picture, without spaces, at which lines may be broken. */
    draw: (text: string) =>
      page.evaluate(async (text) => {
        const { svg } = await (window as unknown as { mermaid: Mermaid }).mermaid.render("drawn", text);
        const { body } = new DOMParser().parseFromString(svg, "text/html");
        for (const style of body.querySelectorAll("style")) style.remove();
        return body.textContent.replace(/\s/g, "");
      }, text),
  };
}

export function mermaidTests(rig: Rig): void {
  for (const version of ["mermaid", "mermaid-11"]) {
    void test(`${version} shows users' text as it was written`, async () => {
      const literals = awkward.map((text) => JSON.stringify(text));
      const body = literals.map(
        (literal, i) =>
          `st.State("S${i}", func() { st.EnterIf(*word != ${literal}); st.OnTick().If(*word == ${literal}).Goto("Last") })`,
      );
      const shown = await (await withMermaid(rig, version)).draw(graph(rig, [...body, 'st.State("Last", nil)']).stdout);
      const wanted = literals.flatMap((literal, i) => [`S${i} enter if *word != ${literal}`, `on tick if *word == ${literal}`]);
      assert.deepEqual(
        wanted.filter((text) => !shown.includes(text.replace(/\s/g, ""))),
        [],
      );
    });

    void test(`stgen warns of a diagram that ${version} refuses`, async () => {
      const mermaid = await withMermaid(rig, version);
      const states = (count: number, body = "nil") => Array.from({ length: count }, (_, i) => `st.State("S${i}", ${body})`);
      const [most, tooMany] = [graph(rig, states(500)), graph(rig, states(501))];
      assert.doesNotMatch(most.stderr, /Mermaid/);
      await mermaid.parse(most.stdout);
      assert.match(tooMany.stderr, /warning: the diagram has 501 edges/);
      if (version === "mermaid-11") await assert.rejects(mermaid.parse(tooMany.stdout), /limit/i);

      const tooLong = graph(rig, states(300, `func() { st.EnterIf(*word == "${"x".repeat(120)}") }`));
      assert.match(tooLong.stderr, /warning: the diagram has \d+ characters/);
      assert.match(await mermaid.draw(tooLong.stdout).catch(String), /text\s?size|over the limit/i);
    });
  }
}
