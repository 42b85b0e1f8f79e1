import { useSignalEffect } from "@preact/signals";
import { Bug, FolderOpen, Hourglass, LoaderCircle, Pause, Play, Plug, StepForward } from "lucide-preact";
import { Outline } from "../outline/Outline";
import { type Decoration, only } from "../outline/Row";
import { Banner, Button, classes, Empty } from "../ui/controls";
import { Splitter } from "../ui/Splitter";
import { counted, sentence } from "../words";
import { askProgram, chooseTrace } from "./DebuggerTools";
import { describe, utility, why } from "./describe";
import { Inspector, isFresh } from "./Inspector";
import { Instances, nameOf } from "./Instances";
import * as live from "./live";
import type { TracedState } from "./moment";
import { Records } from "./Records";
import { activePath, cursor, growth, moment, opening, outline, source, track } from "./store";
import { Timeline, Transport } from "./Timeline";
import type { Track } from "./track";

export function Debugger() {
  const picked = track.value;
  if (opening.value || !picked) {
    return (
      <main class="pane outline">
        <Waiting />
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
      <aside class="pane inspector" aria-label="This moment">
        <Splitter side="right" />
        <Inspector tree={picked.tree} />
      </aside>
    </div>
  );
}

function Waiting() {
  if (opening.value) return <Empty icon={LoaderCircle} title={`Reading ${opening.value}`} />;
  if (source.value) {
    return (
      <Empty icon={Hourglass} title="No instances">
        <p>{live.program.value ? "The program has added none to its handler yet." : "This trace has none."}</p>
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
  const { refused, scored, declined } = moment.value;
  const [refusal, score, record] = [refused.get(state.key), scored.get(state.key), of.at(cursor.value)];
  const active = activePath.value.includes(state);
  const at = { tree: of.tree.shape.name, state: state.key };
  const any = live.breakpoints.value.some((breakpoint) => breakpoint.tree === at.tree && breakpoint.state === at.state);
  return {
    tone: active ? "active" : "idle",
    attributes: { "aria-current": active },
    gutter: live.program.value && (
      <span
        class={classes("dot", any && "set")}
        title="Break on entry (B)"
        onClick={(event) => only(event, () => live.toggle({ ...at, on: "entered" }))}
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
      </>
    ),
    exitTone: ({ id }) =>
      classes(
        record?.transition === id && record.kind !== "declined" && "taken",
        active && isFresh(declined.get(id)) && "declined",
        live.isSet({ ...at, on: "taken", transition: id }) && "breaks",
      ),
  };
}

function States({ track }: { track: Track }) {
  // The active path is never folded away, and stays in view.
  useSignalEffect(() => {
    const path = activePath.value;
    queueMicrotask(() => outline.setOpen(path, true));
  });
  const toggle = (on: "entered" | "exited") => () =>
    live.program.value && live.toggle({ on, tree: track.tree.shape.name, state: outline.picked.value?.key });
  const held = live.held.value;
  return (
    <Outline
      view={outline}
      decorate={(state) => decorate(track, state)}
      keys={{ b: toggle("entered"), "Shift+b": toggle("exited") }}
      watched={activePath.value.at(-1)}
      banner={<Notices track={track} />}
    >
      <h1>{nameOf(track)}</h1>
      {live.program.value && (
        <>
          <Button
            icon={Play}
            label="Continue"
            keys="C or F8"
            tone={held && "primary"}
            disabled={!held}
            onClick={() => live.proceed("continue")}
          />
          <Button
            icon={held ? StepForward : Pause}
            label={held ? "Step" : "Pause"}
            keys="N or F10"
            disabled={!live.isRecording.value}
            onClick={() => live.proceed("step")}
          />
        </>
      )}
      <span class="spacer" />
    </Outline>
  );
}

function Notices({ track }: { track: Track }) {
  const held = live.held.value;
  const forgotten = growth.value >= 0 && source.value?.recording.forgotten;
  const cause = held && track.at(track.find(track.end, -1, ({ kind }) => /^(entered|exited|taken|settled)$/.test(kind)));
  return (
    <>
      {held && (
        <Banner tone="warning" icon={Pause}>
          <span>
            <b>Held {why(held)}.</b> {cause && sentence(`${cause.kind} ${describe(cause, track.tree).join(" ")}`)}
          </span>
        </Banner>
      )}
      {!!forgotten && <p class="muted note">The buffer is full, so the oldest {counted(forgotten, "record")} went.</p>}
    </>
  );
}
