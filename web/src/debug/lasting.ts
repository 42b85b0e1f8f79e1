import { regionOf } from "../outline/branch";
import type { TraceRecord } from "./format";
import type { TracedState } from "./moment";

/** The records that say something which still holds. It is never changed, so moments can share one. */
export class Lasting {
  /** Of the regions that are done. */
  done: TraceRecord[] = [];
  /** Of the events that are kept. The state of each is the region that keeps it, or the root. */
  deferred: TraceRecord[] = [];
  /** Of the transitions that wait for a way out. */
  waiting: TraceRecord[] = [];
  follower?: TraceRecord;

  /** What holds after one more record. */
  after(record: TraceRecord, states: Map<string, TracedState>): Lasting {
    const { kind, event, leaving } = record;
    const state = states.get(record.state ?? "");
    const region = () => state && regionOf(state).key;
    const isOther = (kept: TraceRecord) => kept.event?.id !== event?.id || (kind !== "dropped" && kept.state !== region());
    const waitingElsewhere = () => this.waiting.filter((other) => other.leaving !== leaving);
    switch (kind) {
      case "attached":
        return new Lasting();
      case "started":
      case "ended":
        return new Lasting().with({ follower: this.follower });
      case "entered":
      case "exited":
        return this.done.length === 0 ? this : this.with({ done: this.done.filter(({ state }) => state !== region()) });
      case "done":
        return this.with({ done: [...this.done.filter(({ state }) => state !== record.state), record] });
      case "deferred":
        return this.with({ deferred: [...this.deferred.filter(isOther), { ...record, state: region(), transition: undefined }] });
      case "recalled":
      case "let-go":
      case "dropped":
        return this.deferred.length === 0 ? this : this.with({ deferred: this.deferred.filter(isOther) });
      case "waiting":
        return this.with({ waiting: [...waitingElsewhere(), record] });
      case "waited":
      case "overtaken":
        return this.with({ waiting: waitingElsewhere() });
      case "follower":
      case "leader":
        return this.with({ follower: kind === "follower" ? record : undefined });
    }
    return this;
  }

  /** The records as they follow an "attached". */
  earlier(): TraceRecord[] {
    return [this.follower ?? [], this.done, this.deferred, this.waiting].flat().map((record) => ({ ...record, earlier: true }));
  }

  private with(changes: Partial<Lasting>): Lasting {
    return Object.assign(new Lasting(), this, changes);
  }
}
