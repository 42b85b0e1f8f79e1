import { Box, Pause, Search, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, Check, classes } from "../ui/controls";
import { Splitter } from "../ui/Splitter";
import { VirtualList } from "../ui/VirtualList";
import { lastName } from "../words";
import { transitionText } from "./describe";
import { type Breakpoint, breakpoints, only, program, recordOnly, toggle } from "./live";
import { pickTrack, track, tracks } from "./store";
import type { Track } from "./track";

const rowHeight = 44;

export function nameOf({ name, instance, tree }: Track): string {
  return name || `${tree.shape.name} ${instance}`;
}

export function Instances() {
  const [text, setText] = useState("");
  const found = tracks.value
    .filter((each) => `${nameOf(each)} ${each.tree.shape.name}`.toLowerCase().includes(text.toLowerCase()))
    .sort((a, b) => Number(a.removed) - Number(b.removed));
  const row = (i: number) => {
    const each = found[i];
    const held = program.value && each?.held;
    return (
      each && (
        <div
          key={i}
          id={`instances-${i}`}
          role="option"
          aria-selected={each === track.value}
          class={classes("entry instance", held && "held", each.removed && "muted")}
          onClick={() => pickTrack(each)}
        >
          {held ? <Pause size={14} aria-label="Held" /> : <Box size={14} aria-hidden />}
          <span class="label">
            {nameOf(each)}
            <small>{`${each.tree.shape.name} · ${each.removed ? "removed" : lastName(each.now.leaf ?? each.now.status)}`}</small>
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

function labelOf({ on, state = "", transition, tree }: Breakpoint): string {
  const shape = tracks.value.find((each) => each.tree.shape.name === tree)?.tree;
  return on === "taken"
    ? `${lastName(state)} ${shape ? transitionText(shape, transition) : ""}`
    : `${on === "entered" ? "Entering" : "Leaving"} ${lastName(state)}`;
}

function Breakpoints() {
  return (
    <section class="breakpoints" aria-label="Breakpoints">
      {tracks.value.length > 1 && (
        <Check
          label={`Record only ${only.value ? nameOf(only.value) : "this one"}`}
          hint="The others run at full speed, and stop at no breakpoint."
          checked={!!only.value}
          onChange={(on) => recordOnly(on ? track.value : undefined)}
        />
      )}
      <h3>Breakpoints</h3>
      {breakpoints.value.map((breakpoint, i) => (
        <div key={i} class="entry" title={`${breakpoint.tree}: ${labelOf(breakpoint)}`}>
          <span class="dot set" />
          <span class="label">{labelOf(breakpoint)}</span>
          <Button icon={X} label={`Remove breakpoint ${labelOf(breakpoint)}`} bare onClick={() => toggle(breakpoint)} />
        </div>
      ))}
      {breakpoints.value.length === 0 && <p class="muted">Click to the left of a state, or press B.</p>}
    </section>
  );
}
