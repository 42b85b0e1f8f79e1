import { signal } from "@preact/signals";
import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { clamp, firstWhere } from "../numbers";
import { Button, classes } from "../ui/controls";
import { handleKey, usePageKeys } from "../ui/keys";
import { duration } from "./describe";
import { cursor, following, growth, moment, seek, seekChange } from "./store";
import type { Span, Track } from "./track";

/** How many records the width of the timeline holds, if there are that many. */
const zoom = signal(300);

/** At most this many spans or marks are drawn in a lane. Where there are more, each stands for its neighbours. */
const finest = 400;

/** The kinds of record that get a mark. Where marks crowd, one that is later here hides the others. */
const markTitles = new Map([
  ["received", "An event"],
  ["deferred", "A deferred event"],
  ["waiting", "A transition begins to wait for a way out"],
  ["dropped", "A dropped event"],
  ["held", "Held"],
  ["tuned", "Changed by a debugger"],
  ["lost", "Records are missing"],
  ["gap", "The recording breaks off"],
]);
const markKinds = [...markTitles.keys()];

function rankOf(kind = ""): number {
  return markKinds.indexOf(kind);
}

function zoomBy(track: Track, factor: number): void {
  const count = track.end - track.first;
  zoom.value = Math.round(clamp(Math.min(zoom.value, count) * factor, 20, Math.max(300, count)));
}

export function Transport({ track }: { track: Track }) {
  const keys = {
    ",": () => seek(cursor.value - 1),
    ".": () => seek(cursor.value + 1),
    "[": () => seekChange(-1),
    "]": () => seekChange(1),
  };
  usePageKeys({ ...keys, "-": () => zoomBy(track, 2), "+": () => zoomBy(track, 0.5), "=": () => zoomBy(track, 0.5) });
  const count = growth.value >= 0 ? track.end - track.first : 0;
  const ordinal = cursor.value - track.first + 1;
  const place = `${ordinal.toLocaleString("en")} of ${count.toLocaleString("en")}`;
  return (
    <div class="toolbar">
      <Button icon={ChevronFirst} label="First record" bare onClick={() => seek(0)} />
      <Button icon={ChevronsLeft} label="Previous change" keys="[" bare onClick={keys["["]} />
      <Button icon={ChevronLeft} label="Previous record" keys="," bare onClick={keys[","]} />
      <Button icon={ChevronRight} label="Next record" keys="." bare onClick={keys["."]} />
      <Button icon={ChevronsRight} label="Next change" keys="]" bare onClick={keys["]"]} />
      <Button icon={ChevronLast} label="Follow the latest record" bare pressed={following.value} onClick={() => seek(Infinity)} />
      <input
        type="range"
        aria-label="Record"
        aria-valuetext={`${place}, at ${duration(moment.value.last?.time)}`}
        min={1}
        max={count}
        value={ordinal}
        style={{ "--share": (ordinal - 1) / Math.max(1, count - 1) }}
        onInput={(event) => seek(track.first + event.currentTarget.valueAsNumber - 1)}
        onKeyDown={(event) => handleKey(event, { PageUp: keys["["], PageDown: keys["]"], End: () => seek(Infinity) })}
      />
      <span class="place">{place}</span>
      <Button icon={ZoomOut} label="Zoom out" keys="-" bare onClick={() => zoomBy(track, 2)} />
      <Button icon={ZoomIn} label="Zoom in" keys="+" bare onClick={() => zoomBy(track, 0.5)} />
    </div>
  );
}

/** The active states over the records, one lane for each depth of each region, with the events above them. */
export function Timeline({ track }: { track: Track }) {
  const start = useRef(0);
  const width = Math.max(20, Math.min(zoom.value, track.end - track.first));
  if (following.value) start.current = Infinity;
  else if (cursor.value < start.current || cursor.value >= start.current + width)
    start.current = cursor.value - Math.floor(width / 2);
  const from = (start.current = Math.max(track.first, Math.min(start.current, track.end - width)));
  const picture = useMemo(() => <Picture track={track} from={from} width={width} />, [track, from, width, growth.value]);
  const scrub = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    seek(from + Math.floor(clamp((event.clientX - box.left) / box.width, 0, 0.99999) * width));
  };
  return (
    <div class="timeline">
      <div
        class="lanes"
        aria-hidden
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)}
        onWheel={(event) => {
          if (event.ctrlKey) zoomBy(track, event.deltaY > 0 ? 1.25 : 0.8);
          else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) seek(cursor.value + (event.deltaX * width) / 1000);
          else return;
          event.preventDefault();
        }}
      >
        {picture}
        {cursor.value >= from && <div class="playhead" style={{ left: `${((cursor.value + 0.5 - from) / width) * 100}%` }} />}
      </div>
    </div>
  );
}

function Picture({ track, from, width }: { track: Track; from: number; width: number }) {
  const [end, grain] = [Math.min(from + width, track.end), width / finest];
  const percent = (records: number) => `${(records / width) * 100}%`;
  const marks = new Map<number, { index: number; kind: string }>();
  for (let index = from; index < end; index++) {
    const [kind = "", slot] = [track.at(index)?.kind, Math.floor(index / grain / 2)];
    if (rankOf(kind) > rankOf(marks.get(slot)?.kind)) marks.set(slot, { index, kind });
  }
  const lanes = track.lanes.slice(track.lanes.length > 1 ? 1 : 0).filter((lane) => lane.length > 0);
  const ticks = Array.from({ length: 8 }, (_, i) => from + Math.floor((i * width) / 8)).filter((index) => index < end);
  return (
    <>
      <div class="ruler">
        {ticks.map((index, i) => (
          <span key={i} style={{ left: percent(index - from) }}>
            {duration(track.at(index)?.time)}
          </span>
        ))}
      </div>
      <div class="marks">
        {[...marks.values()].map(({ index, kind }, i) => (
          <span key={i} class={kind} title={markTitles.get(kind)} style={{ left: percent(index + 0.5 - from) }} />
        ))}
      </div>
      {lanes.map((lane, i) => (
        <div key={i} class={classes("lane", lanes.length > 5 && "slim")}>
          {visible(lane, from, end, grain).map(({ state, from: left, to: right }, i) => (
            <span
              key={i}
              class={classes("pill", !state.parent && "root", state.region && "region")}
              title={state.key}
              style={{ "--hue": state.hue, left: percent(left - from), width: percent(right - left) }}
            >
              {right - left > width / 42 && <span>{state.name}</span>}
            </span>
          ))}
        </div>
      ))}
    </>
  );
}

/** The spans between two records, cut to fit, and none narrower than the grain. */
function visible(lane: Span[], from: number, end: number, grain: number): Span[] {
  const spans = [];
  for (let at = from; at < end;) {
    const after = at;
    const span = lane[firstWhere(lane.length, (i) => (lane[i]?.to ?? 0) > after)];
    if (!span || span.from >= end) break;
    const left = Math.max(span.from, at);
    at = Math.min(end, Math.max(span.to, left + grain));
    spans.push({ state: span.state, from: left, to: at });
  }
  return spans;
}
