// The reader of traces, which needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { duration } from "../src/debug/describe";
import { type Bounds, fileBounds, Recording } from "../src/debug/recording";

const opening = [
  { kind: "header", format: "stgen-trace", version: 1 },
  {
    kind: "tree",
    tree: 1,
    name: "Door",
    states: [
      { path: "Root", steps: [{ id: 1, global: true }] },
      { path: "Shut", parent: "Root", steps: [{ id: 2 }] },
      { path: "Open", parent: "Root" },
    ],
  },
  { kind: "instance", instance: 1, name: "front", tree: 1 },
  { kind: "attached", instance: 1, state: "Shut", status: "Running" },
  { kind: "data", instance: 1, state: "Root", step: 1, fields: [{ name: "Colour", value: "rouge é" }] },
  { kind: "data", instance: 1, state: "Shut", step: 2 },
].map((line) => JSON.stringify(line));

function swings(count: number): string[] {
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = i % 2 ? ["Open", "Shut"] : ["Shut", "Open"];
    return [
      JSON.stringify({ kind: "exited", instance: 1, tick: i + 1, state: from }),
      JSON.stringify({ kind: "entered", instance: 1, tick: i + 1, state: to }),
    ];
  }).flat();
}

async function read(content: string | Blob, bounds: Bounds = fileBounds): Promise<Recording> {
  const recording = new Recording(bounds);
  await recording.read(new Blob([content]).stream());
  return recording;
}

test("any moment is as the records before it leave the tree", async () => {
  const [track] = (await read([...opening, ...swings(3000)].join("\n"))).tracks;
  assert.ok(track);
  assert.deepEqual([...track.momentAt(2).data.keys()], [1, 2]);
  assert.deepEqual([...track.momentAt(3).data.keys()], [1]);
  for (const index of [3, 4, 2046, 2047, 2048, 2049, 4095, 4096, 6002]) {
    assert.equal(track.momentAt(index).leaves[0], ["Open", "Root", "Shut", "Root"][index % 4], `after record ${index}`);
  }
});

test("CRLF, a byte order mark, blank lines, what is unknown and a torn last line are accepted", async () => {
  const lines = [
    ...opening,
    "",
    '{"kind":"novel","state":7}',
    '{"state":"Shut","novel":[1],"instance":1,"kind":"exited"}',
    '{"kind":"entered","inst',
  ];
  const recording = await read(`\uFEFF${lines.join("\r\n")}`);
  assert.deepEqual([recording.count, recording.tracks[0]?.now.leaves[0]], [4, "Root"]);
});

test("zeros after a cut change nothing", async () => {
  const whole = `${opening.join("\n")}\n`;
  for (let end = whole.length - 5; end <= whole.length; end++) {
    const cut = whole.slice(0, end);
    assert.equal((await read(cut + "\0".repeat(512))).count, (await read(cut)).count);
  }
});

test("damage is refused, with its line", async () => {
  const refused = (lines: string[], message: RegExp) => assert.rejects(read(lines.join("\n")), message);
  await refused([], /not an stgen trace/);
  await refused(opening.slice(1), /not an stgen trace/);
  await refused(['{"kind":"header","format":"stgen-trace","version":3}'], /line 1: the trace has version 3/);
  await refused([...opening, "{oops", ...swings(1)], /line 7: it is not JSON/);
  await refused([...opening, "oops"], /line 7: it is not JSON/);
  await refused([...opening, '{"kind":"entered","instance":2}'], /line 7: no line describes instance 2/);
  await refused(
    [...opening, '{"kind":"data","instance":1,"fields":[{"value":{}}]}'],
    /line 7: a key has a value of the wrong type/,
  );
  await refused([...opening, '{"kind":"tree","states":[{"path":"A","parent":"A"}]}'], /line 7: its states do not form a tree/);
});

test("a full buffer forgets its oldest records, but not how they left the tree", async () => {
  const content = [...opening, ...swings(3001)].join("\n");
  const recording = await read(content, { records: 1000, characters: Infinity });
  assert.ok(recording.count <= 1000);
  assert.equal(recording.count + recording.forgotten, 6005);
  assert.ok((recording.tracks[0]?.lanes[1]?.length ?? Infinity) <= 501);
  for (const [track] of [recording.tracks, (await read(new Blob(recording.saved()))).tracks]) {
    const last = track?.momentAt(track.end - 1);
    assert.deepEqual([last?.leaves[0], last?.data.get(1)?.fields?.[0]?.value], ["Open", "rouge é"]);
  }
  assert.ok((await read(content, { records: Infinity, characters: 10_000 })).saved().join("").length < 11_000);
});

test("what a full buffer forgets is lost, and what is cleared is not", async () => {
  const recording = await read([...opening, ...swings(10)].join("\n"));
  recording.forget(0.5);
  assert.match(recording.saved().join(""), /"kind":"lost","count":12/);
  recording.clear();
  const [track] = (await read(recording.saved().join(""))).tracks;
  assert.deepEqual([track?.at(0)?.kind, track?.now.leaves[0]], ["attached", "Shut"]);
});

test("two traces in one file are two runs", async () => {
  const { tracks } = await read([...opening, ...swings(1), ...opening].join("\n"));
  assert.deepEqual(
    tracks.map(({ name, now }) => `${name}: ${now.leaves[0]}`),
    ["front (run 1): Open", "front: Shut"],
  );
});

test("each region keeps its own events and is done by itself, also in a file that begins later", async () => {
  const region = (name: string) => [
    { path: name, parent: "Root", traits: ["Region"] },
    { path: `${name}.In`, parent: name },
  ];
  const [leaves, event] = [["A.In", "B.In"], { id: 7 }];
  const lines = [
    { kind: "header", format: "stgen-trace", version: 2, continues: true },
    { kind: "tree", tree: 2, name: "Pair", states: [{ path: "Root" }, ...region("A"), ...region("B")] },
    { kind: "instance", tree: 2 },
    { kind: "attached", state: "Root", leaves },
    ...leaves.map((state) => ({ kind: "deferred", state, event })),
    ...["A", "B"].map((state) => ({ kind: "done", state })),
    { kind: "let-go", state: "A", event },
    { kind: "entered", state: "B.In", leaves },
  ].map((line) => JSON.stringify({ ...line, instance: 2 }));
  const recording = await read([...opening, ...lines].join("\n"));
  assert.deepEqual(
    recording.tracks[1]?.lanes.map((lane) => lane.map(({ state }) => state.key).join()),
    ["Root", "A", "A.In", "B", "B.In"],
  );
  recording.clear();
  const saved = recording.saved().join("");
  assert.match(saved, /"version":2/);
  for (const { tracks, runs } of [recording, await read(saved)]) {
    const now = tracks[1]?.now;
    const holding = now?.lasting.earlier().map(({ kind, state = "" }) => `${kind} ${state}`);
    assert.deepEqual([runs.length, now?.leaves, holding], [1, leaves, ["done A", "deferred B"]]);
  }
});

test("a time is rounded to the millisecond", () => {
  const seconds = [0.25, 59.9996, 101.1, 119.9999, 3600.3];
  assert.deepEqual(
    seconds.map((s) => duration(Math.round(s * 1e9))),
    ["0.250 s", "1:00.000", "1:41.100", "2:00.000", "1:00:00.300"],
  );
});
