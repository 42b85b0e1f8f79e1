import { CircleOff, Hourglass, type LucideIcon, Pause, Play, Radio } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, classes } from "../ui/controls";
import { counted, sentence } from "../words";
import { describe, why } from "./describe";
import { held, isRecorded, pausing, resume } from "./holds";
import { isRecording, only, program, report } from "./program";
import { pickTrack, source, tracks } from "./store";
import type { Track } from "./track";

/** How the attached program stands, in every view. It is there even when all is well, so that a hold moves nothing. */
export function ProgramBar({ onShow }: { onShow: () => void }) {
  if (!program.value) return null;
  const [[first, ...others], [awaited]] = [held.value, pausing.value];
  const show = (track: Track) => (
    <Button
      label={`Show ${track.name}`}
      onClick={() => {
        pickTrack(track);
        onShow();
      }}
    />
  );
  const cancel = awaited && (
    <Button label={`Cancel the pause of ${awaited.name}`} text="Cancel pause" onClick={() => resume(awaited)} />
  );
  if (first?.hold) {
    const { record, cause } = first.hold;
    return (
      <Bar icon={Pause} urgent>
        <span>
          <b>Held {why(record)}.</b> {cause && sentence(`${cause.kind} ${describe(cause, first.tree).join(" ")}`)}
        </span>
        {others.length > 0 && <small>and {others.length} more</small>}
        {cancel}
        {show(first)}
        <Button icon={Play} label={`Continue ${first.name}`} text="Continue" onClick={() => resume(first)} />
      </Bar>
    );
  }
  if (report.value?.held.length) {
    return (
      <Bar icon={Pause} urgent>
        <span>
          <b>Held by another debugger:</b> {report.value.held.map(({ name }) => name).join(", ")}. Continue it there, or close
          that one.
        </span>
        {cancel}
      </Bar>
    );
  }
  if (awaited) {
    return (
      <Bar icon={Hourglass} urgent>
        <span>
          <b>Waiting to pause.</b> {awaited.name} will be held at its next transition, exit or entry.
        </span>
        {show(awaited)}
        {cancel}
      </Bar>
    );
  }
  const run = source.value?.recording.runs.length ?? 0;
  const what = only.value ? `only ${only.value.name}` : counted(tracks.value.filter(isRecorded).length, "instance");
  return (
    <Bar icon={isRecording.value ? Radio : CircleOff}>
      <span>
        {isRecording.value ? `Recording ${what}.` : "Not recording, so no breakpoint fires."}
        {run > 1 && ` The program has restarted; this is run ${run}.`}
      </span>
    </Bar>
  );
}

function Bar({ icon: Icon, urgent, children }: { icon: LucideIcon; urgent?: boolean; children: ComponentChildren }) {
  return (
    <div class={classes("banner program", urgent && "warning")} role="status" aria-label="Program">
      <Icon size={15} aria-hidden />
      {children}
    </div>
  );
}
