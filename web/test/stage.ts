// A program whose trees move only on cue, and the debugger's view of it.
import type { ChildProcess } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { BrowserContextOptions } from "playwright-core";
import { eventually, type Rig, run, type Studio } from "./harness";

let built: Promise<string> | undefined;

async function build(rig: Rig): Promise<string> {
  const dir = path.join(rig.module(), "stage");
  fs.cpSync(path.join(import.meta.dirname, "testdata/stage"), dir, { recursive: true });
  await run(dir, rig.stgen, ".");
  await run(dir, "go", "build", "-o", "stage");
  return path.join(dir, "stage");
}

/** The outline draws only the rows in view, and in this window those are all the loan's. */
export const tall = { viewport: { width: 1440, height: 1800 } };

/** A module with only the stage's loan, a tree that has regions and much else. */
export function loanModule(rig: Rig): string {
  const dir = rig.module("run", "guard.go", "nodes.go");
  const source = fs.readFileSync(path.join(import.meta.dirname, "testdata/stage/loan.go"), "utf8");
  fs.writeFileSync(path.join(dir, "loan.go"), source.replace("package main", "package game"));
  return dir;
}

export class Stage {
  private constructor(
    readonly address: string,
    readonly process: ChildProcess,
  ) {}

  static async open(rig: Rig, ...cues: string[]): Promise<Stage> {
    return new Stage(...(await rig.launch(rig.scratch, await (built ??= build(rig)), ...cues)));
  }

  async cue(...cues: string[]): Promise<void> {
    for (const cue of cues) await fetch(`http://${this.address}/cue?say=${encodeURIComponent(cue)}`);
  }

  /** The names of the instances, or of those that are held, as the program itself says. */
  async names(which: "all" | "held" = "all", token = "sesame"): Promise<string[] | undefined> {
    const response = await fetch(`http://${this.address}/instances`, { headers: { Authorization: `Bearer ${token}` } });
    const { instances } = (await response.json()) as { instances?: { name: string; held?: boolean }[] };
    return instances?.filter(({ held }) => which === "all" || held).map(({ name }) => name);
  }

  /** Opens a studio that records this program. */
  async watch(rig: Rig, options?: BrowserContextOptions): Promise<Studio> {
    const studio = await rig.studio(rig.module(), options);
    await studio.attach(this.address, "sesame");
    await studio.page.getByRole("dialog").waitFor({ state: "detached" });
    await eventually(() => activePath(studio), /Root/);
    return studio;
  }
}

export function programBar({ page }: Studio): Promise<string> {
  return page.getByRole("status", { name: "Program" }).locator("> span").innerText();
}

export function activePath(studio: Studio): Promise<string[]> {
  return studio.section("Active path").locator(".pill").allTextContents();
}

export async function savedRecording(studio: Studio): Promise<string> {
  const download = studio.page.waitForEvent("download");
  await studio.click("Save recording");
  const file = path.join(studio.dir, "saved.jsonl");
  await (await download).saveAs(file);
  return file;
}
