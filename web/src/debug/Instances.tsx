import { Box, Pause, Search, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, Check, classes } from "../ui/controls";
import { Splitter } from "../ui/Splitter";
import { VirtualList } from "../ui/VirtualList";
import { lastName } from "../words";
import { breakpoints, hindrance, toggle } from "./breakpoints";
import { isRecorded } from "./holds";
import { recordOnly } from "./live";
import { only, program } from "./program";
import { pickTrack, track, tracks } from "./store";
import type { Track } from "./track";

const rowHeight = 44;

function isPast({ removed, superseded }: Track): boolean {
  return removed || superseded;
}

function standing(track: Track): string {
  if (isPast(track)) return track.removed ? "removed" : "before the restart";
  if (track.now.stale) return isRecorded(track) ? "not yet heard from" : "not recorded";
  return track.now.leaves.map(lastName).join(", ") || track.now.status;
}

export function Instances() {
  const [text, setText] = useState("");
  const found = tracks.value
    .filter((each) => `${each.name} ${each.tree.shape.name}`.toLowerCase().includes(text.toLowerCase()))
    .sort((a, b) => Number(isPast(a)) - Number(isPast(b)));
  const row = (i: number) => {
    const each = found[i];
    const held = program.value && each?.hold;
    return (
      each && (
        <div
          key={i}
          id={`instances-${i}`}
          role="option"
          aria-selected={each === track.value}
          class={classes("entry instance", held && "held", (isPast(each) || each.now.stale) && "muted")}
          onClick={() => pickTrack(each)}
        >
          {held ? <Pause size={14} aria-label="Held" /> : <Box size={14} aria-hidden />}
          <span class="label" title={each.now.leaves.join("\n")}>
            {each.name}
            <small>{`${each.tree.shape.name} · ${standing(each)}`}</small>
          </span>
        </div>
      )
    );
  };
  return (
    <nav class="pane sidebar" aria-label="Instances">
      <div class="toolbar">
        <h2>Instances</h2>
        <span class="count">{tracks.value.length}</span>
      </div>
      {(tracks.value.length > 8 || text) && (
        <div class="search">
          <Search size={14} aria-hidden />
          <input
            type="search"
            aria-label="Search instances"
            placeholder="Search"
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </div>
      )}
      <VirtualList
        id="instances"
        role="listbox"
        label="Instances"
        count={found.length}
        top={(i) => i * rowHeight}
        current={found.findIndex((each) => each === track.value)}
        onPick={(i) => pickTrack(found[i])}
        row={row}
      />
      {program.value && <Breakpoints />}
      <Splitter side="left" />
    </nav>
  );
}

function Breakpoints() {
  const picked = track.value && !isPast(track.value) ? track.value : undefined;
  const one = picked && { instance: picked.instance, name: picked.nameInProgram, tree: picked.tree.shape.name };
  return (
    <section class="breakpoints" aria-label="Breakpoints">
      {(tracks.value.length > 1 || only.value) && (
        <Check
          label={`Record only ${only.value?.name ?? "this one"}`}
          hint="The others run at full speed, and stop at no breakpoint."
          checked={!!only.value}
          disabled={!only.value && !one}
          onChange={(on) => recordOnly(on ? one : undefined)}
        />
      )}
      <h3>Breakpoints</h3>
      {breakpoints.value.map((breakpoint, i) => {
        const off = hindrance(breakpoint);
        return (
          <div key={i} class="entry" title={`${breakpoint.tree}: ${breakpoint.label}`}>
            <span class={classes("dot set", off && "off")} />
            <span class="label">
              {breakpoint.label}
              {off && <small>{off}</small>}
            </span>
            <Button icon={X} label={`Remove breakpoint ${breakpoint.label}`} bare onClick={() => toggle(breakpoint)} />
          </div>
        );
      })}
      {breakpoints.value.length === 0 && <p class="muted">Click to the left of a state, or press B.</p>}
    </section>
  );
}
