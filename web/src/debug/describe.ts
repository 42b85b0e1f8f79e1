// Records, put into words.
import { counted } from "../words";
import type { TraceEvent, TraceRecord } from "./format";
import type { Tree } from "./shape";

const reasons = new Map(
  Object.entries({
    disabled: "it is disabled",
    unselectable: "it is unselectable",
    "needs-event": "its event did not come",
    cooldown: "it is cooling down",
    "no-utility": "its utility is 0",
    "no-child": "no child could be selected",
    "nothing-to-follow": "none of its transitions led anywhere",
    unreachable: "its destination could not be selected",
    "already-there": "its target is already active",
    "not-held": "its conditions have not held long enough",
    "timer-set": "its timer is already set",
    request: "a request won",
    root: "nothing followed the completion, so the root was selected",
    unclaimed: "no transition took it",
    delayed: "it set a timer",
    overtaken: "a younger event changed the path",
    stuck: "it was carried over twice",
    ended: "the tree ended",
    "queue-full": "the queue was full",
    breakpoint: "at a breakpoint",
    step: "after a step",
  }),
);

export function why({ reason = "", condition }: TraceRecord): string {
  return reason === "condition" ? `${condition ?? "a condition"} is false` : (reasons.get(reason) ?? reason);
}

export function duration(nanoseconds = 0): string {
  const seconds = nanoseconds / 1e9;
  if (seconds >= 9e9) return "never";
  if (seconds < 60) return `${seconds.toFixed(3)} s`;
  const [minutes, rest] = [Math.floor(seconds / 60), (Math.floor((seconds % 60) * 1000) / 1000).toFixed(3).padStart(6, "0")];
  return minutes < 60 ? `${minutes}:${rest}` : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

export function utility({ utility = 0 }: TraceRecord): string {
  return utility === Number.MAX_VALUE ? "∞" : String(Number(utility.toPrecision(3)));
}

export function eventName(event: TraceEvent | undefined): string {
  return [event?.type, event?.tag && `#${event.tag}`].filter(Boolean).join(" ") || "event";
}

export function transitionText(tree: Tree, id = 0): string {
  const exit = tree.exits.get(id);
  return exit ? `on ${[exit.trigger, exit.code].join(" ").trim()} → ${exit.label}` : "";
}

/** What a record is about, and what it says of that. */
export function describe(record: TraceRecord, tree: Tree): [subject: string, detail: string] {
  const { state = "", status = "Unset", event } = record;
  const outcome = record.error ? `${status}: ${record.error}` : status;
  const transition = transitionText(tree, record.transition);
  const step = record.step ? (tree.steps.get(record.step) ?? "") : "context";
  switch (record.kind) {
    case "attached":
    case "completed":
    case "ended":
      return [state, outcome];
    case "entered":
    case "exited":
      if (record.restored) return [state, "restored"];
      return [state, record.sustained ? "reselected" : ""];
    case "refused":
    case "held":
      return [state, why(record)];
    case "scored":
      return [state, `utility ${utility(record)}`];
    case "requested":
      return [state, `priority ${record.priority ?? 0}`];
    case "declined":
      return [state, `${why(record)} (${transition})`];
    case "timer":
      return [state, `${duration(record.delay)} (${transition})`];
    case "taken":
    case "followed":
      return [state || (record.to ?? ""), transition || why(record)];
    case "finished":
      return [step, outcome];
    case "data":
      return [step, record.fields?.map(({ name = "", value = "" }) => `${name}: ${value}`).join(", ") ?? ""];
    case "received":
      return [eventName(event), event?.payload ?? ""];
    case "handled":
      return [eventName(event), `by ${state}, ${transition}`];
    case "dropped":
      return [eventName(event), why(record)];
    case "limit":
      return [state, "the tick ended at the limit of five transitions"];
    case "lost":
      return [counted(record.count ?? 0, "record"), "are missing here"];
  }
  return [state, ""];
}

export const filters = {
  All: undefined,
  Changes: /^(started|ended|taken|entered|exited|completed|finished|limit|held|lost)$/,
  Events: /^(received|handled|dropped)$/,
  Refusals: /^(refused|declined|dropped)$/,
};
