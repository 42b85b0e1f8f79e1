// Records, put into words.
import { counted, lastName } from "../words";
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
    "no-room": "1,024 events are deferred already",
    behind: "another transition waits for a way out",
    "link-end": "nothing followed the completion, so its link ends",
    "way-out": "the way out is entered",
    forced: "Force was called",
    follower: "the tree is a follower",
    request: "a request won",
    root: "nothing followed the completion, so the root was selected",
    unclaimed: "no transition took it",
    delayed: "it set a timer",
    overtaken: "a younger event changed the path",
    "hold-overtaken": "the transition that it waited behind was overtaken",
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
  if (nanoseconds >= 9e18) return "never";
  const milliseconds = Math.round(nanoseconds / 1e6);
  const [minutes, seconds] = [Math.floor(milliseconds / 60_000), ((milliseconds % 60_000) / 1000).toFixed(3)];
  if (minutes <= 0) return `${seconds} s`;
  const rest = seconds.padStart(6, "0");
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

/** What won: a transition, or something that has none. */
export function winner(record: TraceRecord, tree: Tree): string {
  return (
    transitionText(tree, record.transition) || (record.reason === "request" ? `a request for ${record.to ?? ""}` : why(record))
  );
}

/** The name of the way out of the state that a record's winner is leaving. */
export function wayOutOf({ leaving = "" }: TraceRecord, tree: Tree): string {
  return tree.states.get(leaving)?.children.find(({ wayOut }) => wayOut)?.name ?? `the way out of ${lastName(leaving)}`;
}

function fieldsText({ fields = [] }: TraceRecord): string {
  return fields.map(({ name = "", value = "" }) => `${name}: ${value}`).join(", ");
}

function tuning(record: TraceRecord): [subject: string, detail: string] {
  if (record.event) return [eventName(record.event), "sent by a debugger"];
  if (record.state) return [record.state, `requested by a debugger, with priority ${record.priority ?? 0}`];
  return ["Parameters", `${fieldsText(record)}, set by a debugger`];
}

/** What a record is about, and what it says of that. */
export function describe(record: TraceRecord, tree: Tree): [subject: string, detail: string] {
  const { state = "", status = "Unset", event } = record;
  const outcome = record.error ? `${status}: ${record.error}` : status;
  const transition = transitionText(tree, record.transition);
  const step = record.step ? (tree.steps.get(record.step) ?? "") : "context";
  const leaves = record.leaves?.map(lastName).join(", ");
  switch (record.kind) {
    case "attached":
      return [state, leaves ? `${outcome} in ${leaves}` : outcome];
    case "settled":
      return [state, leaves ?? ""];
    case "completed":
    case "done":
    case "joined":
    case "ended":
      return [state, outcome];
    case "entered":
    case "exited":
      return [
        state,
        [record.sustained && "reselected", record.resumed && "resumed", record.restored && "restored"].filter(Boolean).join(", "),
      ];
    case "remembered":
      return [state, "it was active before, and is tried first"];
    case "waiting":
      return [record.leaving ?? "", `${winner(record, tree)}, until ${wayOutOf(record, tree)} finishes`];
    case "put-off":
      return [record.leaving ?? "", `${winner(record, tree)}, behind the one that waits`];
    case "waited":
    case "overtaken":
      return [record.leaving ?? "", winner(record, tree)];
    case "given-up":
      return [record.leaving ?? "", `${winner(record, tree)}, which can no longer be selected`];
    case "deferred":
    case "recalled":
    case "let-go":
      return [eventName(event), `in ${state}`];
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
      return [step, fieldsText(record)];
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
    case "gap":
      return ["Not recorded", "from here on, until it is attached again"];
    case "tuned": {
      const [subject, detail] = tuning(record);
      return [subject, record.error ? `${detail}, in vain: ${record.error}` : detail];
    }
  }
  return [state, ""];
}

export const filters = {
  All: undefined,
  Changes:
    /^(started|ended|taken|entered|exited|completed|finished|done|joined|waiting|waited|given-up|overtaken|follower|leader|limit|held|lost|gap|tuned)$/,
  Events: /^(received|handled|deferred|recalled|let-go|dropped)$/,
  Refusals: /^(refused|declined|put-off|given-up|dropped)$/,
};
