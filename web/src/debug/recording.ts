import { type Line, linesOf, parseLine, type TraceRecord } from "./format";
import { Tree } from "./shape";
import { Track } from "./track";

/** Past either bound, the oldest fifth of every instance's records is forgotten. */
export interface Bounds {
  records: number;
  characters: number;
}

export const liveBounds: Bounds = { records: 200_000, characters: 64 << 20 };
export const fileBounds: Bounds = { records: 500_000, characters: 256 << 20 };

const notATrace = "this is not an stgen trace: it does not begin with a trace's header";

/** The instances of a file, or of a program over all the runs that the studio has been attached to. */
export class Recording {
  tracks: Track[] = [];
  count = 0;
  /** How many records the bounds have pushed out. */
  forgotten = 0;
  /** The length of all the lines that are kept. */
  size = 0;
  /** What the program called each of its runs. */
  readonly runs: (string | undefined)[] = [];

  private readonly trees = new Map<number, Tree>();
  private readonly shapes = new Map<string, Tree>();
  private readonly instances = new Map<number, Track>();

  constructor(private readonly bounds: Bounds) {}

  /** Reads a trace to its end. It tells of each line that it takes, and of the end of each batch. */
  async read(
    stream: ReadableStream<Uint8Array>,
    taken?: (line: Line, track?: Track) => void,
    batched?: () => void,
  ): Promise<void> {
    let number = 0;
    let begun = false;
    let damage: Error | undefined; // it is only a torn last line, unless another follows
    for await (const texts of linesOf(stream)) {
      for (const text of texts) {
        number++;
        if (!text.trim()) continue;
        if (damage) throw damage;
        try {
          const line = parseLine(text);
          if (!begun && (line?.kind !== "header" || line.format !== "stgen-trace")) throw new Error(notATrace);
          begun = true;
          const track = line && this.take(line, text.trim());
          if (line) taken?.(line, track);
        } catch (cause) {
          if (!begun) throw new Error(notATrace, { cause });
          damage = new Error(`line ${number}: ${cause instanceof SyntaxError ? "it is not JSON" : (cause as Error).message}`, {
            cause,
          });
          if (!(cause instanceof SyntaxError && text.trimStart().startsWith("{"))) throw damage;
        }
      }
      batched?.();
    }
    if (!begun) throw new Error(notATrace);
  }

  private take(line: Line, text: string): Track | undefined {
    const { instance = 0, tree = 0, name = "", version = 0 } = line;
    switch (line.kind) {
      case "header":
        if (version !== 1 && version !== 2) throw new Error(`the trace has version ${version}, and this studio reads 1 and 2`);
        if (line.continues && this.runs.length > 0) return undefined;
        // A file's header always begins a run, unless it names the one before.
        if (this.runs.length === 0 || line.run !== this.runs.at(-1) || !(line.run ?? line.client)) this.beginRun(line.run);
        return undefined;
      case "tree": {
        const shape = { name, states: line.states ?? [] };
        const key = JSON.stringify(shape);
        const known = this.shapes.get(key) ?? new Tree(shape);
        this.shapes.set(key, known);
        this.trees.set(tree, known);
        return undefined;
      }
      case "instance":
        return this.describe(instance, name, this.trees.get(tree));
    }
    const track = this.instances.get(instance);
    if (!track) throw new Error(`no line describes instance ${instance}`);
    this.add(track, line, text);
    return track;
  }

  private add(track: Track, record: TraceRecord, text = JSON.stringify(record)): void {
    track.add(record, text);
    this.size += text.length;
    if (++this.count > this.bounds.records || this.size > this.bounds.characters) this.forget(0.2);
  }

  private beginRun(run: string | undefined): void {
    for (const track of this.tracks) track.superseded = true;
    this.instances.clear();
    this.runs.push(run);
  }

  /** Marks in each instance that its records break off. */
  breakOff(): void {
    for (const track of this.instances.values()) if (!track.now.stale) this.add(track, track.stamped({ kind: "gap" }));
  }

  /** Marks as removed the instances that went while they were not recorded, given those that are left. */
  keepOnly(listed: { instance: number }[]): void {
    const left = new Set(listed.map(({ instance }) => instance));
    for (const [instance, track] of this.instances)
      if (track.now.stale && !track.removed && !left.has(instance)) this.add(track, track.stamped({ kind: "removed" }));
  }

  /** An instance that is described as it was before goes on in the same track. */
  private describe(instance: number, name: string, tree: Tree | undefined): Track {
    if (!tree) throw new Error(`no line describes the tree of instance ${instance}`);
    const known = this.instances.get(instance);
    if (known?.nameInProgram === name && known.tree === tree) return known;
    if (known) known.removed = true;
    const track = new Track(instance, name, tree, this.runs.length);
    this.instances.set(instance, track);
    this.tracks.push(track);
    return track;
  }

  /** Forgets a share of each instance's records, for want of room. */
  forget(share: number): void {
    const before = this.count;
    this.shrink((track) => track.forget(Math.ceil((track.end - track.first) * share)));
    this.forgotten += before - this.count;
  }

  clear(): void {
    this.shrink((track) => track.clear());
    this.forgotten = 0;
  }

  /** An instance that is no longer in the program goes with its last record. */
  private shrink(drop: (track: Track) => void): void {
    this.count = this.size = 0;
    for (const track of this.tracks) {
      drop(track);
      this.count += track.end - track.first;
      this.size += track.size;
    }
    const gone = (track: Track) => (track.removed || track.superseded) && track.first === track.end;
    for (const [instance, track] of this.instances) if (gone(track)) this.instances.delete(instance);
    this.tracks = this.tracks.filter((track) => !gone(track));
  }

  /** The recording as the pieces of a trace file. Each run has its own header. */
  saved(): string[] {
    const runs = this.runs.length > 0 ? this.runs : [undefined];
    return runs.flatMap((run, i) => {
      const tracks = this.tracks.filter((track) => track.run === i + 1);
      const trees = [...new Set(tracks.map(({ tree }) => tree))];
      const opening = [
        { kind: "header", format: "stgen-trace", version: trees.some(({ hasRegions }) => hasRegions) ? 2 : 1, run },
        ...trees.map(({ shape }, i) => ({ kind: "tree", tree: i + 1, ...shape })),
      ];
      const parts = tracks.map((track) => {
        const { instance, name, tree } = track;
        const described = JSON.stringify({ kind: "instance", instance, name, tree: trees.indexOf(tree) + 1 });
        return [described].concat(track.saved()).join("\n");
      });
      return [...opening.map((line) => JSON.stringify(line)), ...parts].map((part) => `${part}\n`);
    });
  }
}
