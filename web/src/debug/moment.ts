import type { Branch } from "../outline/branch";
import type { ShapeState, TraceRecord } from "./format";
import { Lasting } from "./lasting";

export type TracedState = Branch<ShapeState>;

/** How many of the latest events, and of the latest that were dropped, a moment keeps. */
const mostEvents = 16;

/** How an instance stands after some of its records. Each map holds the last word on its key. */
export class Moment {
  last?: TraceRecord;
  /** The active states that have no active child. The list is replaced when they change. */
  leaves: string[] = [];
  /** The state that was entered last, or left for its parent. */
  newest?: string;
  lasting = new Lasting();
  status = "Unset";
  error?: string;
  data = new Map<number, TraceRecord>();
  finished = new Map<number, TraceRecord>();
  refused = new Map<string, TraceRecord>();
  scored = new Map<string, TraceRecord>();
  declined = new Map<number, TraceRecord>();
  events: TraceRecord[] = [];
  dropped: TraceRecord[] = [];
  /** The latest tick in which anything was refused, weighed or selected. */
  judged = -1;
  /** The records break off here, so all the rest is only how it last stood. */
  stale = false;

  copy(): Moment {
    const { data, finished, refused, scored, declined } = this;
    const maps = {
      data: new Map(data),
      finished: new Map(finished),
      refused: new Map(refused),
      scored: new Map(scored),
      declined: new Map(declined),
    };
    return Object.assign(new Moment(), this, maps);
  }

  apply(record: TraceRecord, states: Map<string, TracedState>): void {
    const { state = "", step = 0, transition = 0, tick = 0 } = record;
    if (record.tick !== undefined || record.kind === "attached") this.last = record;
    if (/^(refused|scored|declined|selected|taken)$/.test(record.kind)) this.judged = tick;
    this.stale = /^(gap|lost|removed)$/.test(record.kind);
    const lasting = (this.lasting = this.lasting.after(record, states));
    switch (record.kind) {
      case "attached":
      case "started":
        Object.assign(this, new Moment(), { last: record, lasting, events: this.events, dropped: this.dropped });
        this.status = record.kind === "started" ? "Running" : (record.status ?? "Unset");
        if (record.kind === "attached") this.reach(record, record.state);
        break;
      case "ended":
        [this.leaves, this.status, this.error] = [[], record.status ?? "Unset", record.error];
        this.data.clear();
        break;
      case "entered":
        this.reach(record, state);
        this.refused.delete(state);
        for (const { id = 0 } of states.get(state)?.of.transitions ?? []) this.declined.delete(id);
        break;
      case "exited":
        this.reach(record, states.get(state)?.parent?.key);
        this.exit(states.get(state), !!record.sustained);
        break;
      case "settled":
        this.reach(record, record.state, this.newest);
        break;
      case "selected":
        this.refused.delete(state);
        break;
      case "taken":
      case "timer":
      case "waiting":
        this.declined.delete(transition);
        break;
      case "declined":
        this.declined.set(transition, record);
        break;
      case "refused":
      case "scored":
        this[record.kind].set(state, record);
        break;
      case "data":
      case "finished":
        this[record.kind].set(step, record);
        break;
      case "dropped":
      case "received":
      case "handled":
      case "deferred":
      case "recalled":
        this.events = [record, ...this.events.filter(({ event }) => event?.id !== record.event?.id)].slice(0, mostEvents);
        if (record.kind === "dropped") this.dropped = [record, ...this.dropped].slice(0, mostEvents);
    }
  }

  /** A record lists the leaves only while a region is active. */
  private reach({ leaves }: TraceRecord, leaf: string | undefined, newest = leaf): void {
    [this.leaves, this.newest] = [leaves ?? (leaf ? [leaf] : []), newest];
  }

  /** A sustained state's task may be kept, and then no new record brings its data. */
  private exit(state: TracedState | undefined, sustained: boolean): void {
    for (const { id = 0, global } of state?.of.steps ?? []) {
      if (global && (sustained || !state?.parent)) continue;
      this.finished.delete(id);
      if (!sustained) this.data.delete(id);
    }
  }
}
