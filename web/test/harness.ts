// Runs the real stgen on a copy of a small module, and drives its page in Chromium.
import assert from "node:assert/strict";
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { isDeepStrictEqual, promisify } from "node:util";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

export const repository = path.resolve(import.meta.dirname, "../..");

/** Generous, since nothing waits for long unless it is going to fail. */
const patience = 90_000;

export async function run(dir: string, command: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(command, args, { cwd: dir, env: { ...process.env, GOWORK: "off" } })).stdout;
}

function findChromium(): string {
  const dirs = process.env.PATH?.split(path.delimiter) ?? [];
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => dirs.map((dir) => path.join(dir, name)));
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  assert.ok(found, "no chromium is on PATH; install it, or set CHROMIUM to a browser's path");
  return found;
}

/** What all the tests of a file share. */
export class Rig {
  readonly scratch = fs.mkdtempSync(path.join(os.tmpdir(), "stgen-web-"));
  readonly stgen = path.join(this.scratch, "stgen");
  private browser?: Browser;
  private readonly children: ChildProcess[] = [];

  async start(): Promise<void> {
    const args = [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ];
    await run(repository, "go", "build", "-o", this.stgen, "./cmd/stgen");
    this.browser = await chromium.launch({ executablePath: findChromium(), args });
  }

  /** Ends what a test began. */
  async reset(): Promise<void> {
    for (const context of this.browser?.contexts() ?? []) await context.close();
    const running = this.children.splice(0).filter((child) => child.kill());
    await Promise.all(running.map((child) => once(child, "exit")));
  }

  async stop(): Promise<void> {
    await this.reset();
    await this.browser?.close();
    fs.rmSync(this.scratch, { recursive: true });
  }

  /** Copies the game to a new module, without the files named. */
  module(...without: string[]): string {
    const dir = fs.mkdtempSync(path.join(this.scratch, "game-"));
    fs.cpSync(path.join(repository, "internal/studio/testdata/game"), dir, { recursive: true });
    for (const name of without) fs.rmSync(path.join(dir, name), { recursive: true });
    const stgen = "github.com/stgen/stgen";
    fs.writeFileSync(
      path.join(dir, "go.mod"),
      `module example.com/game\n\ngo 1.26.0\n\nrequire ${stgen} v0.0.0\n\nreplace ${stgen} => ${JSON.stringify(repository)}\n`,
    );
    return dir;
  }

  /** Builds the game's program. */
  async game(): Promise<string> {
    const dir = this.module();
    await run(dir, this.stgen);
    await run(dir, "go", "build", "-o", "game", "./run");
    return path.join(dir, "game");
  }

  /** Starts a program, and returns it with the first line that it prints. */
  async launch(dir: string, command: string, ...args: string[]): Promise<[string, ChildProcess]> {
    const child = spawn(command, args, {
      cwd: dir,
      env: { ...process.env, GOWORK: "off" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.children.push(child);
    for await (const line of createInterface(child.stdout)) return [line, child];
    throw new Error(`${command} ended without a word`);
  }

  /** Opens an empty page. */
  page(): Promise<Page> {
    assert.ok(this.browser);
    return this.browser.newPage();
  }

  async studio(dir: string, options: BrowserContextOptions = {}): Promise<Studio> {
    const [line] = await this.launch(dir, this.stgen, "studio", "-open=false");
    assert.ok(this.browser);
    const page = await (await this.browser.newContext({ viewport: { width: 1440, height: 900 }, ...options })).newPage();
    page.setDefaultTimeout(patience);
    const studio = new Studio(page, dir);
    await page.goto(/http:\S+/.exec(line)?.[0] ?? line);
    await page.locator(".workbench").waitFor();
    return studio;
  }
}

/** Waits until a reading has the wanted value. */
export async function eventually<T>(read: () => T | Promise<T>, wanted: T | RegExp): Promise<void> {
  const deadline = Date.now() + patience;
  for (;;) {
    const got = await read();
    if (wanted instanceof RegExp ? wanted.test(String(got)) : isDeepStrictEqual(got, wanted)) return;
    if (Date.now() > deadline) assert.deepEqual(got, wanted);
    await new Promise((wake) => setTimeout(wake, 30));
  }
}

/** The page, as a user handles it. */
export class Studio {
  /** Uncaught errors, and alerts, which only injected markup could raise. */
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    readonly dir: string,
  ) {
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("dialog", (dialog) => this.faults.push(dialog.message()));
  }

  read(file: string): string {
    return fs.readFileSync(path.join(this.dir, file), "utf8");
  }

  write(file: string, text: string): void {
    fs.writeFileSync(path.join(this.dir, file), text);
  }

  row(key: string): Locator {
    return this.page.getByRole("treeitem", { name: key, exact: true });
  }

  rows(which = ""): Promise<(string | null)[]> {
    return this.page.locator(`[role=treeitem]${which}`).evaluateAll((rows) => rows.map((row) => row.getAttribute("aria-label")));
  }

  section(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  card(name: string): Locator {
    return this.page.getByRole("article", { name, exact: true });
  }

  field(card: string, name: string): Locator {
    return this.card(card).getByRole("textbox", { name, exact: true });
  }

  /** Waits until every edit has been generated. */
  async settled(): Promise<void> {
    await this.page.evaluate(() => new Promise((wake) => setTimeout(() => requestAnimationFrame(wake))));
    await this.page.locator("[aria-busy=true]").waitFor({ state: "detached" });
    await this.page.evaluate(() => new Promise((wake) => requestAnimationFrame(wake)));
  }

  /** Keeps the page's requests to some addresses waiting until some actions are done. */
  async withholding(addresses: RegExp, actions: () => Promise<void>): Promise<void> {
    let release: () => void = () => undefined;
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.route(addresses, (route) => released.then(() => route.continue()));
    await actions();
    release();
    await this.settled();
  }

  async pick(key: string): Promise<void> {
    await this.row(key).locator(".pill").click();
  }

  async click(name: string, within: Locator | Page = this.page): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("option", { name, exact: true }).click();
    await this.settled();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** Fills in the dialog that is open, and sends it. */
  async answer(answers: Record<string, string>): Promise<void> {
    for (const [label, text] of Object.entries(answers))
      await this.page.getByRole("dialog").getByLabel(label, { exact: true }).fill(text);
    await this.press("Enter");
  }

  async openTrace(file: string): Promise<void> {
    await this.page.getByRole("tab", { name: "Debug" }).click();
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Open trace");
    await (await chooser).setFiles(file);
  }

  async attach(address: string, token: string): Promise<void> {
    await this.page.getByRole("tab", { name: "Debug" }).click();
    await this.click("Attach");
    await this.answer({ Address: address, Token: token });
  }
}
