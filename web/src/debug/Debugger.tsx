import { useSignalEffect } from "@preact/signals";
import {
  Bug,
  Circle,
  Download,
  Eraser,
  FolderOpen,
  Hourglass,
  LoaderCircle,
  Pause,
  Play,
  Plug,
  Square,
  StepForward,
  Unplug,
} from "lucide-preact";
import { Outline } from "../outline/Outline";
import { type Decoration, only } from "../outline/Row";
import { Banner, Button, classes, Empty } from "../ui/controls";
import { usePageKeys } from "../ui/keys";
import { openForm } from "../ui/overlays";
import { Splitter } from "../ui/Splitter";
import { counted, sentence } from "../words";
import { describe, utility, why } from "./describe";
import { Inspector, isFresh } from "./Inspector";
import { Instances, nameOf } from "./Instances";
import * as live from "./live";
import type { TracedState } from "./moment";
import { Records } from "./Records";
import { activePath, begin, clear, cursor, growth, moment, opening, outline, readFile, save, source, track } from "./store";
import { Timeline, Transport } from "./Timeline";
import type { Track } from "./track";

export async function openTrace(file: File | undefined): Promise<void> {
  const recording = file && (await readFile(file));
  if (!recording) return;
  live.detach();
  begin(file.name, recording);
}

function chooseTrace(): void {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => void openTrace(input.files?.[0]);
  input.click();
}

function askProgram(): void {
  openForm({
    title: "Attach to a program",
    note: "Give the address at which it mounts runtime/inspect, and that handler's token.",
    action: "Attach",
    questions: [
      {
        name: "address",
        label: "Address",
        placeholder: "127.0.0.1:6060/debug/stgen",
        value: sessionStorage.getItem("program") ?? "",
      },
      { name: "token", label: "Token", secret: true, value: live.program.value?.token },
    ],
    submit: async (answer) => {
      await live.attach(answer("address"), answer("token"));
      sessionStorage.setItem("program", answer("address"));
    },
  });
}

export function DebuggerTools() {
  usePageKeys({
    F8: () => live.proceed("continue"),
    c: () => live.proceed("continue"),
    F10: () => live.proceed("step"),
    n: () => live.proceed("step"),
  });
  const recording = live.isRecording.value;
  return (
    <>
      <Button icon={FolderOpen} label="Open trace" onClick={chooseTrace} />
      {live.program.value ? (
        <Button icon={Unplug} label="Detach" onClick={live.detach} />
      ) : (
        <Button icon={Plug} label="Attach" onClick={askProgram} />
      )}
      {source.value && <span class="rule" />}
      {live.program.value && (
        <Button
          icon={recording ? Square : Circle}
          label={recording ? "Stop recording" : "Start recording"}
          text={recording ? "Stop" : "Record"}
          onClick={recording ? live.stop : live.record}
        />
      )}
      {source.value && <Button icon={Download} label="Save recording" bare onClick={save} />}
      {source.value && <Button icon={Eraser} label="Clear recording" bare onClick={clear} />}
      <span class="spacer" />
      {source.value && (
        <span class="origin" role="status">
          {recording && <span class="dot set recording" role="img" aria-label="Recording" />}
          <code>{source.value.name}</code>
          <span class="muted">{growth.value >= 0 && counted(source.value.recording.count, "record")}</span>
        </span>
      )}
    </>
  );
}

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
