// Carries the debugger over a reload, in the storage of its own tab.
import { batch } from "@preact/signals";
import { gzipSync, strFromU8, strToU8 } from "fflate";
import { messageOf } from "../api";
import { tell } from "../ui/overlays";
import { breakpoints } from "./breakpoints";
import { held } from "./holds";
import { record, wantsToRecord } from "./live";
import { only, program } from "./program";
import { fileBounds, liveBounds, Recording } from "./recording";
import { begin, cursor, following, opening, outline, pickTrack, seek, source, track, tracks } from "./store";

/** A tab may store about 5 Mi characters, and must do so before the page goes: the browser's own gzip would come too late. */
const mostPacked = 4 << 20;

function describe() {
  return {
    program: program.value,
    records: wantsToRecord(),
    only: only.value,
    breakpoints: breakpoints.value,
    held: held.value.map(({ name }) => name),
    source: source.value && { name: source.value.name, live: source.value.live },
    track: track.value ? tracks.value.indexOf(track.value) : 0,
    back: following.value || !track.value ? undefined : track.value.end - cursor.value,
    state: outline.picked.value?.key ?? "",
  };
}

/** Drops the oldest records of a recording that does not fit, as a full buffer does. */
function pack(recording: Recording): string {
  if (recording.size > liveBounds.characters) recording.forget(1 - liveBounds.characters / recording.size);
  for (;;) {
    const packed = gzipSync(strToU8(recording.saved().join("")), { level: 1 });
    if (packed.length <= mostPacked || recording.count === 0) return strFromU8(packed, true);
    recording.forget(1 - (0.9 * mostPacked) / packed.length);
  }
}

function keep(): void {
  sessionStorage.removeItem("recording");
  sessionStorage.setItem("debugger", JSON.stringify(describe()));
  if (source.value) sessionStorage.setItem("recording", pack(source.value.recording));
}

async function unpack(name: string, live: boolean): Promise<Recording> {
  const recording = new Recording(live ? liveBounds : fileBounds);
  const packed = strToU8(sessionStorage.getItem("recording") ?? "", true).slice();
  opening.value = name;
  try {
    await recording.read(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  } finally {
    opening.value = "";
  }
  return recording;
}

async function restore(kept: ReturnType<typeof describe>): Promise<void> {
  [breakpoints.value, only.value] = [kept.breakpoints, kept.only];
  if (!kept.source) return;
  const restored = { ...kept.source, recording: await unpack(kept.source.name, kept.source.live) };
  batch(() => {
    begin(restored);
    pickTrack(tracks.value[kept.track]);
    outline.pick(kept.state);
    if (kept.back !== undefined) seek((track.value?.end ?? 0) - kept.back);
    program.value = kept.program;
  });
  if (kept.records) void record();
  if (kept.held.length > 0) tell(`The reload let ${kept.held.join(", ")} go on.`);
}

export async function outlastReloads(): Promise<void> {
  const kept = sessionStorage.getItem("debugger");
  try {
    if (kept) await restore(JSON.parse(kept) as ReturnType<typeof describe>);
  } catch (cause) {
    tell(`Cannot bring back the recording: ${messageOf(cause)}`);
  }
  addEventListener("pagehide", keep);
}
