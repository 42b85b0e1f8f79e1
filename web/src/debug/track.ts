import { firstWhere } from "../numbers";
import { isParallel } from "../outline/branch";
import type { TraceRecord } from "./format";
import { Moment, type TracedState } from "./moment";
import type { Tree } from "./shape";

/** A stretch of records during which a state was active. */
export interface Span {
  state: TracedState;
  from: number;
  to: number;
}

/** A moment is kept after every so many records, so that any other is quick to reach. */
const stride = 1024;

/** The records of one instance. They are numbered from the first that came, though the oldest may be forgotten. */
export class Track {
  /** The number of the oldest record that is kept. */
  first = 0;
  /** The spans of each lane, in order. */
  readonly lanes: Span[][] = [];
  /** While the tree waits: the record that says why, and the one at which it stopped. */
  hold?: { record: TraceRecord; cause?: TraceRecord };
  /** It is to be held at the next chance. */
  pausing = false;
  removed = false;
  /** It is of a run of the program that a later one has followed. */
  superseded = false;
  /** The length of all the lines that are kept. */
  size = 0;
  /** How it stands after the last record. */
  readonly now = new Moment();

  private readonly records: TraceRecord[] = [];
  private readonly lines: string[] = [];
  private readonly moments = new Map<number, Moment>();
  private before = new Moment();
  private readonly open = new Map<TracedState, Span>();
  /** How many records were forgotten for want of room, and not at the user's wish. */
  private lost = 0;

  constructor(
    readonly instance: number,
    readonly nameInProgram: string,
    readonly tree: Tree,
    /** Which run of the program it is of, from 1. */
    readonly run: number,
  ) {}

  get name(): string {
    const name = this.nameInProgram || `${this.tree.shape.name} ${this.instance}`;
    return this.superseded && !/ \(run \d+\)$/.test(name) ? `${name} (run ${this.run})` : name;
  }

  /** One past the number of the last record. */
  get end(): number {
    return this.first + this.records.length;
  }

  at(index: number): TraceRecord | undefined {
    return this.records[index - this.first];
  }

  add(record: TraceRecord, line: string): void {
    const index = this.end;
    this.records.push(record);
    this.lines.push(line);
    this.size += line.length;
    const { leaves, stale } = this.now;
    this.now.apply(record, this.tree.states);
    if (index % stride === stride - 1) this.moments.set(index, this.now.copy());
    if (leaves !== this.now.leaves || stale !== this.now.stale) this.shift(index, this.now.stale ? [] : this.now.leaves);
    if (record.kind === "held") this.hold = { record, cause: this.at(index - 1) };
    if (/^(released|removed|gap)$/.test(record.kind)) this.hold = undefined;
    if (/^(held|ended|removed|gap)$/.test(record.kind)) this.pausing = false;
    this.removed = record.kind === "removed";
  }

  /** A record of the page's own making, at the time of the last one. */
  stamped(record: TraceRecord, { last } = this.now): TraceRecord {
    return { ...record, instance: this.instance, tick: last?.tick, time: last?.time, at: last?.at };
  }

  private shift(index: number, leaves: string[]): void {
    const active = this.tree.activeStates(leaves);
    for (const [state, span] of this.open) {
      if (active.has(state)) continue;
      span.to = index;
      this.open.delete(state);
    }
    for (const state of active) {
      if (this.open.has(state)) continue;
      const [span, lane] = [{ state, from: index, to: Infinity }, this.tree.lanes.get(state) ?? 0];
      while (this.lanes.length <= lane) this.lanes.push([]);
      this.lanes[lane]?.push(span);
      this.open.set(state, span);
    }
  }

  /** How the instance stood just after a record. */
  momentAt(index: number): Moment {
    const mark = Math.floor((index + 1) / stride) * stride - 1;
    const near = this.moments.get(mark);
    const moment = (near ?? this.before).copy();
    for (const record of this.records.slice(near ? mark + 1 - this.first : 0, Math.max(0, index + 1 - this.first)))
      moment.apply(record, this.tree.states);
    return moment;
  }

  /** The nearest record in a direction that passes a test, or else the last that way. */
  find(from: number, by: 1 | -1, test: (record: TraceRecord) => boolean): number {
    let index = from + by;
    for (let record = this.at(index); record && !test(record); record = this.at(index)) index += by;
    return Math.max(this.first, Math.min(this.end - 1, index));
  }

  /** Forgets the oldest records, but not how they left the instance. */
  forget(count: number): void {
    this.before = this.momentAt(this.first + count - 1);
    this.lost += count;
    this.first += this.records.splice(0, count).length;
    for (const line of this.lines.splice(0, count)) this.size -= line.length;
    for (const index of this.moments.keys()) if (index < this.first) this.moments.delete(index);
    for (const lane of this.lanes)
      lane.splice(
        0,
        firstWhere(lane.length, (i) => (lane[i]?.to ?? 0) > this.first),
      );
  }

  clear(): void {
    this.forget(this.records.length);
    this.lost = 0;
  }

  /** The lines as they came. If some are gone, records that say how many were lost, and how the instance stood, come first. */
  saved(): string[] {
    const { last, stale, leaves, status, lasting, data } = this.before;
    const active = [...this.tree.activeStates(leaves)];
    const where = active.some(({ region }) => region) ? { state: active.find(isParallel)?.key, leaves } : { state: leaves[0] };
    const opening = [
      ...(this.lost > 0 ? [{ kind: "lost", count: this.lost }] : []),
      ...(last && !stale ? [{ kind: "attached", ...where, status }, ...lasting.earlier(), ...data.values()] : []),
    ];
    return opening.map((record) => JSON.stringify(this.stamped(record, this.before))).concat(this.lines);
  }
}
