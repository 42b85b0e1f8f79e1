// Recording a running program.
import { batch } from "@preact/signals";
import { messageOf, Refusal } from "../api";
import { tell } from "../ui/overlays";
import { arm } from "./breakpoints";
import type { Line } from "./format";
import { call, client, command, inTurn, isRecording, type Mention, only, type Program, program } from "./program";
import { liveBounds, Recording } from "./recording";
import { begin, growth, pickTrack, source, track, tracks } from "./store";
import type { Track } from "./track";

type Listed = Mention & { tree: string };

/** The page is drawn again this often at most, however fast the records come. */
const redrawEvery = 80;

/** Of a program with more instances than this, only one is recorded at first. */
const mostRecorded = 100;

/** It lasts until the user stops recording, even if the program goes. */
let stream: AbortController | undefined;

/** Fits the instance to pick as soon as the stream describes it. */
let awaited: ((track: Track) => boolean) | undefined;

async function listInstances(of?: Program): Promise<Listed[]> {
  const answer = (await (await call("instances", {}, of)).json().catch(() => null)) as {
    version?: unknown;
    instances: Listed[];
  } | null;
  if (answer?.version !== 1) throw new Error("what answers there is not an inspect handler of a version that this studio knows");
  return answer.instances;
}

/** Whatever was recorded from a program before stays, since this is most likely the same one again. */
export async function attach(to: Program): Promise<void> {
  const listed = await listInstances(to);
  stop();
  batch(() => {
    program.value = to;
    if (listed.length > mostRecorded) only.value ??= listed[0];
    if (source.value?.live) source.value = { ...source.value, name: to.address };
    else begin({ name: to.address, recording: new Recording(liveBounds), live: true });
  });
  void record();
}

export function detach(): void {
  stop();
  program.value = undefined;
}

export function wantsToRecord(): boolean {
  return !!stream;
}

/** Ends the stream, which releases whatever it holds. */
export function stop(): void {
  stream?.abort();
  stream = undefined;
  breakOff();
}

function breakOff(): void {
  if (source.value?.live) source.value.recording.breakOff();
  batch(() => {
    client.value = "";
    growth.value++;
  });
}

/** Records until the stream ends. It returns "denied" if the program no longer takes the token. */
export async function record(): Promise<"denied" | undefined> {
  stop();
  tell("");
  const { signal } = (stream = new AbortController());
  let ending = "The program has ended the stream. What was recorded is still here.";
  try {
    await read(signal);
  } catch (cause) {
    if (cause instanceof Refusal && cause.status === 401 && !signal.aborted) {
      tell("The program no longer takes this token.");
      return "denied";
    }
    ending =
      cause instanceof TypeError
        ? "The program has gone. What was recorded is still here."
        : `Cannot record: ${messageOf(cause)}`;
  }
  if (signal.aborted) return undefined;
  tell(ending);
  breakOff();
  return undefined;
}

async function read(signal: AbortSignal): Promise<void> {
  const recording = source.value?.recording;
  const listed = await listInstances();
  signal.throwIfAborted();
  only.value &&= findAgain(only.value, listed);
  const { body } = await call(only.value ? `stream?instance=${only.value.instance}` : "stream", { signal });
  const taken = (line: Line, of?: Track) => {
    if (line.kind === "header" && !line.continues) {
      const { superseded, nameInProgram } = track.value ?? {};
      const successor = only.value ?? listed.find(({ name }) => name === nameInProgram) ?? listed[0];
      if (superseded) awaited = ({ instance }) => !successor || instance === successor.instance;
      recording?.keepOnly(listed);
      client.value = line.client ?? "";
      void arm();
    } else if (of && (line.kind === "held" ? of === track.value || !track.value?.hold : awaited?.(of))) {
      awaited = undefined;
      pickTrack(of);
    }
  };
  let redraw: ReturnType<typeof setTimeout> | undefined;
  const batched = () => {
    signal.throwIfAborted();
    redraw ??= setTimeout(() => {
      redraw = undefined;
      growth.value++;
    }, redrawEvery);
  };
  if (body) await recording?.read(body, taken, batched);
}

/** After a restart an instance has a new number, and perhaps no successor. */
function findAgain({ instance, name }: Mention, listed: Listed[]): Listed | undefined {
  const namesakes = listed.filter((each) => each.name === name);
  return (
    namesakes.find((each) => each.instance === instance) ?? namesakes[0] ?? (listed.length > mostRecorded ? listed[0] : undefined)
  );
}

/** Records one instance, or all. It says whether the program agreed: it will not if that would let a held tree go. */
export function recordOnly(one: Listed | undefined): Promise<boolean> {
  return inTurn(async () => {
    try {
      if (isRecording.value) await command("instances", { method: "PUT", body: { instances: one ? [one.instance] : [] } });
      if (isRecording.value && !one) source.value?.recording.keepOnly(await listInstances());
      only.value = one;
      growth.value++;
      return true;
    } catch (cause) {
      tell(cause);
      return false;
    }
  });
}

/** Picks any of the program's instances. If only one is recorded, this takes its place. */
export async function pickInstance(one: Listed): Promise<void> {
  if (only.value && !(await recordOnly(one))) return;
  const isIt = ({ instance, superseded }: Track) => instance === one.instance && !superseded;
  growth.value++;
  const known = tracks.value.find(isIt);
  awaited = known ? undefined : isIt;
  if (known) pickTrack(known);
  else if (!isRecording.value) void record();
}
