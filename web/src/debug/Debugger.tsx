import { useSignalEffect } from "@preact/signals";
import { Bug, FolderOpen, Hourglass, LoaderCircle, Pause, Play, Plug, StepForward } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { focusOutline, Outline } from "../outline/Outline";
import { type Decoration, only } from "../outline/Row";
import { Button, classes, Empty, Tabs } from "../ui/controls";
import { isFocusLost } from "../ui/focus";
import { Splitter } from "../ui/Splitter";
import { counted } from "../words";
import { breakpointsOf, hindrance, isSet, onState, onTransition, toggle, toggleAll } from "./breakpoints";
import { chooseFromCrowd, CrowdBadge, CrowdSize } from "./Crowd";
import { askProgram, chooseTrace } from "./DebuggerTools";
import { utility, why } from "./describe";
import { held, resume, step, steppable } from "./holds";
import { Inspector, isFresh } from "./Inspector";
import { Instances } from "./Instances";
import type { TracedState } from "./moment";
import { program } from "./program";
import { Records } from "./Records";
import { activeStates, cursor, growth, moment, opening, outline, source, track } from "./store";
import { Timeline, Transport } from "./Timeline";
import type { Track } from "./track";
import { Tuning } from "./Tuning";
import { LastingBadges } from "./Waiting";

export function Debugger() {
  const picked = track.value;
  if (opening.value || !picked) {
    return (
      <main class="pane outline">
        <NoTrack />
      </main>
    );
  }
  return (
    <div class="workbench debugger">
      <Instances />
      <States track={picked} />
      <section class="pane lower" aria-label="Timeline">
        <Splitter side="bottom" />
        <Transport track={picked} />
        <Timeline track={picked} />
        <Records track={picked} />
      </section>
      <Details track={picked} />
    </div>
  );
}

function Details({ track }: { track: Track }) {
  const [tab, setTab] = useState<"Moment" | "Tune">("Moment");
  return (
    <aside class="pane inspector" aria-label="This instance">
      <Splitter side="right" />
      {program.value && (
        <div class="toolbar">
          <Tabs label="Details" tabs={["Moment", "Tune"] as const} current={tab} onPick={setTab} />
        </div>
      )}
      {program.value && tab === "Tune" ? <Tuning track={track} /> : <Inspector track={track} />}
    </aside>
  );
}

function NoTrack() {
  if (opening.value) return <Empty icon={LoaderCircle} title={`Reading ${opening.value}`} />;
  if (source.value) {
    return (
      <Empty icon={Hourglass} title="No instances">
        <p>{program.value ? "The program has added none to its handler yet." : "This trace has none."}</p>
      </Empty>
    );
  }
  return (
    <Empty icon={Bug} title="See why a tree did what it did">
      <p>
        Open a file that runtime/trace wrote, or drop it here. Or attach to a running program that mounts runtime/inspect, to
        watch it live and stop it at breakpoints.
      </p>
      <div>
        <Button icon={FolderOpen} label="Open a trace file" tone="primary" onClick={chooseTrace} />
        <Button icon={Plug} label="Attach to a program" onClick={askProgram} />
      </div>
    </Empty>
  );
}

function decorate(of: Track, state: TracedState): Decoration {
  const { refused, scored, declined, lasting } = moment.value;
  const [refusal, score, record] = [refused.get(state.key), scored.get(state.key), of.at(cursor.value)];
  const active = activeStates.value.has(state);
  const set = program.value ? breakpointsOf(of.tree, state.key) : [];
  return {
    tone: active ? classes("active", moment.value.stale && "stale") : "idle",
    attributes: { "aria-current": active },
    gutter: program.value && (
      <span
        class={classes("dot", set.length > 0 && (set.every(hindrance) ? "set off" : "set"))}
        title={set.length > 0 ? `Remove: ${set.map(({ label }) => label).join("; ")}` : "Break on entry (B)"}
        onClick={(event) => only(event, () => toggleAll(of.tree, state.key))}
      />
    ),
    badge: (
      <>
        {score && isFresh(score) && (
          <span class="badge" title="Utility">
            {utility(score)}
          </span>
        )}
        {refusal && isFresh(refusal) && (
          <span class="badge refused" title={why(refusal)}>
            refused
          </span>
        )}
        <LastingBadges state={state} />
        <CrowdBadge tree={of.tree.shape.name} state={state.key} />
      </>
    ),
    exitTone: ({ id }) =>
      classes(
        record?.transition === id && record.kind !== "declined" && "taken",
        active && isFresh(declined.get(id)) && "declined",
        lasting.waiting.some(({ transition }) => transition === id) && "waits",
        set.length > 0 && isSet(onTransition(of.tree, state.key, id)) && "breaks",
      ),
  };
}

function States({ track }: { track: Track }) {
  // No active state is folded away, and the newest stays in view.
  useSignalEffect(() => {
    const active = [...activeStates.value];
    queueMicrotask(() => outline.setOpen(active, true));
  });
  // The button that attached or detached has gone.
  useEffect(() => {
    if (isFocusLost()) focusOutline();
  }, [program.value]);
  const breakOn = (on: "entered" | "exited") => () =>
    program.value && outline.picked.value && toggle(onState(track.tree, outline.picked.value.key, on));
  const isHeld = held.value.length > 0;
  return (
    <Outline
      view={outline}
      decorate={(state) => decorate(track, state)}
      keys={{ b: breakOn("entered"), "Shift+b": breakOn("exited"), i: chooseFromCrowd }}
      watched={track.tree.states.get(moment.value.newest ?? "")}
      banner={<Notices track={track} />}
      heading={program.value && <CrowdSize tree={track.tree.shape.name} />}
    >
      <h1>{track.name}</h1>
      {program.value && (
        <>
          <Button
            icon={Play}
            label="Continue"
            keys="C or F8"
            tone={isHeld ? "primary" : undefined}
            disabled={!isHeld}
            onClick={() => resume()}
          />
          <Button
            icon={isHeld ? StepForward : Pause}
            label={isHeld ? "Step" : "Pause"}
            keys="N or F10"
            disabled={!steppable.value}
            onClick={step}
          />
        </>
      )}
      <span class="spacer" />
    </Outline>
  );
}

function Notices({ track }: { track: Track }) {
  const forgotten = growth.value >= 0 && source.value?.recording.forgotten;
  return (
    <>
      {track.superseded && <p class="muted note">This is from before the program restarted.</p>}
      {!!forgotten && <p class="muted note">The buffer is full, so the oldest {counted(forgotten, "record")} went.</p>}
    </>
  );
}
