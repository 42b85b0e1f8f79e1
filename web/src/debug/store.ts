import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../api";
import { clamp } from "../numbers";
import { OutlineView } from "../outline/branch";
import { tell } from "../ui/overlays";
import type { TraceRecord } from "./format";
import { Moment, type TracedState } from "./moment";
import { fileBounds, Recording } from "./recording";
import type { Track } from "./track";

/** What is being debugged: the name of a file or the address of a program, and its records. */
interface Source {
  name: string;
  recording: Recording;
  live: boolean;
}

export const source = signal<Source | undefined>(undefined);

/** Recordings change in place, so whatever shows one reads this too. */
export const growth = signal(0);

export const opening = signal("");

const pickedTrack = signal<Track | undefined>(undefined);

/** The number of the record that is looked at. At Infinity it follows the end. */
const position = signal(Infinity);

export const tracks = computed(() => (growth.value >= 0 && source.value ? [...source.value.recording.tracks] : []));

export const track = computed(() =>
  pickedTrack.value && tracks.value.includes(pickedTrack.value) ? pickedTrack.value : tracks.value[0],
);

export const following = computed(() => position.value === Infinity);

/** It is just before the first record while there is none. */
export const cursor = computed(() =>
  growth.value >= 0 && track.value ? Math.min(track.value.end - 1, Math.max(track.value.first, position.value)) : -1,
);

export const moment = computed(() => track.value?.momentAt(cursor.value) ?? new Moment());

export const outline = new OutlineView(computed(() => track.value?.tree.states ?? new Map<string, TracedState>()));

export const activeStates = computed(() => track.value?.tree.activeStates(moment.value.leaves) ?? new Set<TracedState>());

export function begin(from: Source): void {
  batch(() => {
    source.value = from;
    outline.reset();
    pickTrack(undefined);
  });
}

export function pickTrack(picked: Track | undefined): void {
  batch(() => {
    if (picked && picked.tree.shape.name !== track.value?.tree.shape.name) outline.reset();
    growth.value++; // it may have only just come
    pickedTrack.value = picked;
    position.value = Infinity;
  });
}

export function seek(index: number): void {
  if (!track.value) return;
  position.value = index === Infinity ? index : clamp(Math.round(index), track.value.first, track.value.end - 1);
}

function isChange({ kind }: TraceRecord): boolean {
  return kind === "settled" || kind === "ended" || kind === "attached";
}

/** Goes to the end of the next tick that changed the path, or of the one before. */
export function seekChange(by: 1 | -1): void {
  if (track.value) seek(track.value.find(cursor.value, by, isChange));
}

/** Reads a file in the browser, or tells the user why it cannot. */
export async function readFile(file: File): Promise<Recording | undefined> {
  const recording = new Recording(fileBounds);
  opening.value = file.name;
  try {
    await recording.read(file.stream());
    tell("");
    return recording;
  } catch (cause) {
    tell(`Cannot open ${file.name}: ${messageOf(cause)}`);
    return undefined;
  } finally {
    opening.value = "";
  }
}

export function save(): void {
  if (!source.value) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(source.value.recording.saved(), { type: "application/jsonl" }));
  link.download = `trace-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.jsonl`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function clear(): void {
  if (!source.value) return;
  source.value.recording.clear();
  position.value = Infinity;
  growth.value++;
}
