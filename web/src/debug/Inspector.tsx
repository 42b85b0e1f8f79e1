import { Ban, ChevronRight } from "lucide-preact";
import { pathTo } from "../outline/branch";
import { focusOutline } from "../outline/Outline";
import { entryIcons, ExitLine, Pill } from "../outline/Row";
import { Check, Code, Section } from "../ui/controls";
import { handleKey } from "../ui/keys";
import { type Breakpoint, isSet, onState, onTransition, toggle } from "./breakpoints";
import { duration, eventName, transitionText, utility, why } from "./describe";
import type { TraceRecord } from "./format";
import { held, isProgramHeld, isRecorded } from "./holds";
import type { TracedState } from "./moment";
import { program } from "./program";
import { stepKind, type Tree } from "./shape";
import { activeStates, following, moment, outline } from "./store";
import type { Track } from "./track";
import { Waiting } from "./Waiting";

const mostListed = 40;

/** Says whether a verdict is from the latest tick that had any. */
export function isFresh(record: TraceRecord | undefined): boolean {
  return !!record && (record.tick ?? 0) === moment.value.judged;
}

function statusOf(track: Track): string {
  const { last, status, stale } = moment.value;
  if (stale) return last?.kind === "removed" ? "Removed" : "Not recorded";
  if (following.value && held.value.includes(track)) return "Held";
  if (following.value && status === "Running" && isRecorded(track) && isProgramHeld.value) return "Program held";
  return status === "Unset" ? "Not started" : status;
}

/** All that is known of the instance at the cursor. */
export function Inspector({ track }: { track: Track }) {
  const { last, stale, error, lasting } = moment.value;
  const [{ tree }, status] = [track, statusOf(track)];
  const picked = outline.picked.value;
  return (
    <div class="details" tabIndex={-1} onKeyDown={(event) => handleKey(event, { Escape: focusOutline })}>
      <header class="heading">
        <h2>Tick {(last?.tick ?? 0).toLocaleString("en")}</h2>
        <span class="muted" title={last?.at}>
          {duration(last?.time)}
        </span>
        <span class="spacer" />
        {lasting.follower && (
          <span class="status" title="It takes no transitions; only Force moves it">
            Follower
          </span>
        )}
        <span class="status" data-status={status}>
          {status}
        </span>
      </header>
      {error && <p class="fault note">{error}</p>}
      <Section title="Active path" actions={stale && <span class="muted">when last recorded</span>}>
        <Paths />
      </Section>
      <Waiting tree={tree} />
      {picked && (program.value || picked.parent) && <Picked tree={tree} state={picked} />}
      <Refusals tree={tree} />
      <Utilities />
      <Data />
      <Events />
    </div>
  );
}

/** Each region begins a line of its own. */
function Paths() {
  const lines: TracedState[][] = [];
  for (const state of activeStates.value) {
    if (state.region || !state.parent) lines.push([]);
    lines.at(-1)?.push(state);
  }
  if (lines.length === 0) return <p class="muted">No state is active.</p>;
  return lines.map((line) => (
    <div key={line[0]?.key} class="path" style={{ "--depth": pathTo(line[0]).filter(({ region }) => region).length }}>
      {line.map((state, i) => (
        <button key={state.key} type="button" onClick={() => outline.pick(state.key)}>
          {i > 0 && <ChevronRight size={13} aria-hidden />}
          <Pill branch={state} />
        </button>
      ))}
    </div>
  ));
}

function Verdict({ record }: { record: TraceRecord }) {
  return (
    <div class="verdict">
      <Ban size={12} aria-hidden />
      <span>
        {record.condition ? (
          <>
            <Code text={record.condition} /> is false
          </>
        ) : (
          why(record)
        )}
        {!isFresh(record) && <span class="muted"> in tick {record.tick ?? 0}</span>}
      </span>
    </div>
  );
}

function Picked({ tree, state }: { tree: Tree; state: TracedState }) {
  const { refused, declined } = moment.value;
  const refusal = refused.get(state.key);
  const box = (label: string, breakpoint: Breakpoint) =>
    program.value && <Check label={label} checked={isSet(breakpoint)} onChange={() => toggle(breakpoint)} />;
  return (
    <Section title="Picked state">
      <div class="picked">
        <Pill branch={state} />
        <span class="muted">{activeStates.value.has(state) ? "active" : refusal ? "last refused:" : "not active"}</span>
      </div>
      {refusal && <Verdict record={refusal} />}
      <div class="flags">
        {box("Break on entry", onState(tree, state.key, "entered"))}
        {box("Break on exit", onState(tree, state.key, "exited"))}
      </div>
      {state.exits.map((exit) => {
        const verdict = declined.get(exit.id);
        return (
          <div key={exit.id} class="fact" role="group" aria-label={transitionText(tree, exit.id)}>
            <div class="between">
              <ExitLine exit={exit} />
              {box("Break", onTransition(tree, state.key, exit.id))}
            </div>
            {verdict && <Verdict record={verdict} />}
          </div>
        );
      })}
    </Section>
  );
}

function Refusals({ tree }: { tree: Tree }) {
  const { refused, declined, judged, last } = moment.value;
  const records = [...declined.values(), ...refused.values()].filter(isFresh);
  return (
    <Section title="Refused" actions={records.length > 0 && judged !== last?.tick && <span class="muted">in tick {judged}</span>}>
      {records.slice(0, mostListed).map((record, i) => {
        const exit = tree.exits.get(record.transition ?? 0);
        return (
          <button key={i} type="button" class="fact" onClick={() => outline.pick(record.state ?? "")}>
            <div class="line">
              <b>{record.state}</b>
              {exit && <ExitLine exit={{ ...exit, code: "" }} />}
            </div>
            <Verdict record={record} />
          </button>
        );
      })}
      {records.length > mostListed && <p class="muted">And {records.length - mostListed} more, in the outline.</p>}
      {records.length === 0 && <p class="muted">Nothing was refused.</p>}
    </Section>
  );
}

function Utilities() {
  const all = [...moment.value.scored.values()];
  const latest = all.reduce((most, { tick = 0 }) => Math.max(most, tick), 0);
  const records = all.filter(({ tick = 0 }) => tick === latest).sort((a, b) => (b.utility ?? 0) - (a.utility ?? 0));
  return (
    records.length > 0 && (
      <Section title="Utilities" actions={latest !== moment.value.last?.tick && <span class="muted">in tick {latest}</span>}>
        {records.slice(0, mostListed).map((record) => (
          <div key={record.state} class="score">
            <span title={record.state}>{record.state}</span>
            <span class="bar" style={{ "--share": (record.utility ?? 0) / Math.max(1, records[0]?.utility ?? 0) }} />
            <code>{utility(record)}</code>
          </div>
        ))}
      </Section>
    )
  );
}

function Events() {
  const { events, dropped } = moment.value;
  const list = (records: TraceRecord[]) =>
    records.slice(0, 5).map((record, i) => (
      <div key={i} class="fact">
        <div class="line">
          <b>{eventName(record.event)}</b>
          <span class="spacer" />
          <span class="muted">
            {[record.event?.origin && `from ${record.event.origin}`, `tick ${record.tick ?? 0}`].filter(Boolean).join(", ")}
          </span>
        </div>
        {record.event?.payload && <Code text={record.event.payload} />}
        <div class={`kind ${record.kind}`}>
          {record.kind === "handled" ? `handled by ${record.state ?? ""}` : record.kind === "dropped" ? why(record) : record.kind}
        </div>
      </div>
    ));
  const kept = events.filter(({ kind }) => kind !== "dropped");
  return (
    <>
      {kept.length > 0 && <Section title="Latest events">{list(kept)}</Section>}
      {dropped.length > 0 && <Section title="Dropped events">{list(dropped)}</Section>}
    </>
  );
}

function Data() {
  const { data, finished } = moment.value;
  const states = activeStates.value.size > 0 ? [...activeStates.value] : [outline.all.value.get("Root")];
  const steps = states.flatMap(
    (state) => state?.of.steps?.map((step) => ({ ...step, state: step.global ? "global" : state.name })) ?? [],
  );
  const shown = [...steps.reverse(), { id: 0, kind: "", name: "Context and parameters", state: "" }].filter(({ id = 0 }) =>
    data.has(id),
  );
  return (
    <Section title="Node data">
      {shown.map(({ id = 0, kind, name, state }) => {
        const [Icon, end] = [entryIcons[stepKind(kind)], finished.get(id)];
        return (
          <article key={id} class="card" aria-label={name}>
            <header>
              <div class={`line ${stepKind(kind)}`}>
                <Icon size={14} aria-hidden />
                <span class="title">{name}</span>
                <span class="muted">{state}</span>
              </div>
              {end && (
                <span class="status" data-status={end.status} title={end.error}>
                  {end.status}
                </span>
              )}
            </header>
            {data.get(id)?.fields?.map((field, i) => (
              <div key={i} class="field datum">
                <span class="name">{field.name}</span>
                <Code text={field.value ?? ""} />
              </div>
            ))}
          </article>
        );
      })}
      {shown.length === 0 && <p class="muted">None is recorded at this moment.</p>}
    </Section>
  );
}
