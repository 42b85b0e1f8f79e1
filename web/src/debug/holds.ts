// Holding a program's trees, and letting them go on.
import { computed } from "@preact/signals";
import { Refusal } from "../api";
import { tell } from "../ui/overlays";
import { command, inTurn, isRecording, only, report } from "./program";
import { growth, track, tracks } from "./store";
import type { Track } from "./track";

export function isRecorded({ instance, removed, superseded }: Track): boolean {
  return isRecording.value && !removed && !superseded && (!only.value || only.value.instance === instance);
}

/** The instances that pass a test, with the picked one first. */
function recorded(test: (track: Track) => unknown): Track[] {
  const found = tracks.value.filter((each) => isRecorded(each) && test(each));
  return found.sort((a, b) => Number(b === track.value) - Number(a === track.value));
}

export const held = computed(() => recorded(({ hold }) => hold));
export const pausing = computed(() => recorded(({ pausing }) => pausing));
export const isProgramHeld = computed(() => held.value.length > 0 || !!report.value?.held.length);

/** What Step acts on: a held instance may keep all the others from moving. */
export const steppable = computed(
  () => held.value[0] ?? (track.value && isRecorded(track.value) && !track.value.pausing ? track.value : undefined),
);

/** The page takes the command as done at once, so that a second click does not repeat it. */
async function proceed(how: "step" | "continue", of: Track | undefined): Promise<void> {
  if (!of) return;
  const { hold, pausing, end } = of;
  [of.hold, of.pausing] = [undefined, how === "step"];
  growth.value++;
  try {
    await inTurn(() => command(how, { body: { instance: of.instance } }));
  } catch (cause) {
    if (cause instanceof Refusal && cause.status === 409) return; // it goes on already
    if (of.end === end) [of.hold, of.pausing] = [hold, pausing];
    growth.value++;
    tell(cause);
  }
}

export function step(): Promise<void> {
  return proceed("step", steppable.value);
}

/** Lets a held instance go on, or calls off a pause. */
export function resume(of = held.value[0] ?? pausing.value[0]): Promise<void> {
  return proceed("continue", of?.hold || of?.pausing ? of : undefined);
}
