// A running program, reached through the studio's server.
import { batch, computed, signal } from "@preact/signals";
import { messageOf, type Options, request } from "../api";
import { tell } from "../ui/overlays";
import type { Line } from "./format";
import { liveBounds, Recording } from "./recording";
import { begin, growth, pickTrack, source, track, tracks } from "./store";
import type { Track } from "./track";

export interface Breakpoint {
  on: "entered" | "exited" | "taken";
  tree: string;
  state?: string;
  transition?: number;
}

export const program = signal<{ address: string; token: string } | undefined>(undefined);
export const breakpoints = signal<Breakpoint[]>([]);

/** The one instance that is recorded, if not all are. */
export const only = signal<Track | undefined>(undefined);

/** The program's name for the stream, once that has begun. */
const client = signal("");
let stream: AbortController | undefined;

export const isRecording = computed(() => client.value !== "");
export const held = computed(() => (growth.value >= 0 && isRecording.value ? track.value?.held : undefined));

/** The page is drawn again this often at most, however fast the records come. */
const redrawEvery = 80;

function call(path: string, options: Options = {}, to = program.value): Promise<Response> {
  return request(`live/${path}`, {
    ...options,
    headers: { "Inspect-Address": to?.address ?? "", "Inspect-Token": to?.token ?? "" },
  });
}

export async function attach(address: string, token: string): Promise<void> {
  const listed = (await (await call("instances", {}, { address, token })).json().catch(() => null)) as {
    version?: unknown;
  } | null;
  if (listed?.version !== 1) throw new Error("what answers there is not an inspect handler of a version that this studio knows");
  detach();
  program.value = { address, token };
  begin(address, new Recording(liveBounds));
  void record();
}

export function detach(): void {
  stop();
  batch(() => {
    program.value = only.value = undefined;
    breakpoints.value = [];
  });
}

/** Ends the stream, which releases whatever it holds. */
export function stop(): void {
  stream?.abort();
  for (const each of tracks.value) each.held = undefined;
  client.value = "";
  growth.value++;
}

export async function record(): Promise<void> {
  stop();
  const { signal } = (stream = new AbortController());
  let redraw: ReturnType<typeof setTimeout> | undefined;
  let armed = 0; // for how many trees the program has been given the breakpoints
  const watched = new Set<string>();
  const taken = (line: Line, of?: Track) => {
    if (line.kind === "header") client.value = line.client ?? "";
    if (line.kind === "instance" && of) watched.add(of.tree.shape.name);
    if (line.kind === "held" && (of === track.value || !track.value?.held)) pickTrack(of);
  };
  const batched = () => {
    redraw ??= setTimeout(() => {
      redraw = undefined;
      growth.value++;
      if (signal.aborted || watched.size === armed) return;
      armed = watched.size;
      if (breakpoints.value.length > 0) void arm(breakpoints.value);
    }, redrawEvery);
  };
  try {
    const { body } = await call(only.value ? `stream?instance=${only.value.instance}` : "stream", { signal });
    tell("");
    if (body) await source.value?.recording.read(body, taken, batched);
    if (!signal.aborted) tell("The program has ended the stream. What was recorded is still here.");
  } catch (cause) {
    if (!signal.aborted)
      tell(
        cause instanceof TypeError
          ? "The program has gone. What was recorded is still here."
          : `Cannot record: ${messageOf(cause)}`,
      );
  }
  if (!signal.aborted) stop();
}

export function recordOnly(one: Track | undefined): void {
  only.value = one;
  if (isRecording.value) void record();
}

let arming: Promise<unknown> = Promise.resolve();

/** Sends the breakpoints that fit a recorded instance, since the program refuses any other. */
async function arm(list: Breakpoint[]): Promise<boolean> {
  if (!isRecording.value) return true;
  const trees = new Set(
    (only.value ? [only.value] : tracks.value).filter(({ removed }) => !removed).map(({ tree }) => tree.shape.name),
  );
  return command("breakpoints", { method: "PUT", body: { breakpoints: list.filter(({ tree }) => trees.has(tree)) } });
}

function isSame(a: Breakpoint, b: Breakpoint): boolean {
  return a.on === b.on && a.tree === b.tree && (a.on === "taken" ? a.transition === b.transition : a.state === b.state);
}

export function isSet(breakpoint: Breakpoint): boolean {
  return breakpoints.value.some((other) => isSame(other, breakpoint));
}

/** A breakpoint shows only once the program has it. */
export function toggle(breakpoint: Breakpoint): void {
  arming = arming.then(async () => {
    const list = isSet(breakpoint)
      ? breakpoints.value.filter((other) => !isSame(other, breakpoint))
      : [...breakpoints.value, breakpoint];
    if (await arm(list)) breakpoints.value = list;
  });
}

async function command(name: string, options: Options): Promise<boolean> {
  try {
    await call(`clients/${encodeURIComponent(client.value)}/${name}`, options);
    return true;
  } catch (cause) {
    tell(cause);
    return false;
  }
}

export async function proceed(how: "step" | "continue"): Promise<void> {
  if (!isRecording.value || (how === "continue" && !held.value)) return;
  await arming;
  await command(how, { body: { instance: track.value?.instance } });
}
