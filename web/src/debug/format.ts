// The trace format, as docs/trace-format.md gives it.

export interface Shape {
  name: string;
  states: ShapeState[];
}

export interface ShapeState {
  path: string;
  parent?: string;
  select?: string;
  traits?: string[];
  tags?: string[];
  enterOn?: string;
  enterIf?: string[];
  steps?: { id?: number; kind?: string; name?: string; global?: boolean }[];
  transitions?: ShapeTransition[];
}

export interface ShapeTransition {
  id?: number;
  text?: string;
  on?: string;
  event?: string;
  tag?: string;
  delegate?: string;
  if?: string[];
  with?: string[];
  to?: string;
  target?: string;
}

export interface TraceEvent {
  id?: number;
  type?: string;
  tag?: string;
  origin?: string;
  payload?: string;
}

export interface TraceRecord {
  kind: string;
  instance?: number;
  tick?: number;
  time?: number;
  at?: string;
  state?: string;
  leaves?: string[];
  leaving?: string;
  to?: string;
  status?: string;
  error?: string;
  reason?: string;
  condition?: string;
  utility?: number;
  priority?: number;
  transition?: number;
  step?: number;
  delay?: number;
  count?: number;
  sustained?: boolean;
  resumed?: boolean;
  restored?: boolean;
  earlier?: boolean;
  event?: TraceEvent;
  fields?: { name?: string; value?: string }[];
}

export type Line = TraceRecord &
  Partial<Shape> & { format?: string; version?: number; continues?: boolean; client?: string; run?: string; tree?: number };

type Form = "string" | "number" | "boolean" | [Form] | { [key: string]: Form };

function all(form: Form, keys: string): Record<string, Form> {
  return Object.fromEntries(keys.split(" ").map((key) => [key, form]));
}

const record: Form = {
  ...all("number", "instance tick time utility priority transition step delay count"),
  ...all("string", "at state leaving to status error reason condition"),
  ...all("boolean", "sustained resumed restored earlier"),
  leaves: ["string"],
  event: { id: "number", ...all("string", "type tag origin payload") },
  fields: [all("string", "name value")],
};

const state: Form = {
  ...all("string", "path parent select enterOn"),
  ...all(["string"], "traits tags enterIf"),
  steps: [{ id: "number", global: "boolean", ...all("string", "kind name") }],
  transitions: [{ id: "number", ...all("string", "text on event tag delegate to target"), ...all(["string"], "if with") }],
};

const forms = new Map<string, Form>(
  Object.entries<Form>({
    header: { version: "number", continues: "boolean", ...all("string", "format client run") },
    tree: { tree: "number", name: "string", states: [state] },
    instance: { name: "string", ...all("number", "instance tree") },
    ...all(
      record,
      "attached started ended settled refused scored selected followed requested declined timer taken exited entered",
    ),
    ...all(record, "finished completed data received handled dropped limit tuned lost held released removed gap"),
    ...all(record, "remembered done joined deferred recalled let-go waiting put-off waited given-up overtaken follower leader"),
  }),
);

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Unknown keys are ignored. */
function fits(value: unknown, form: Form): boolean {
  if (typeof form === "string") return typeof value === form;
  if (Array.isArray(form)) return Array.isArray(value) && value.every((element) => fits(element, form[0]));
  if (!isObject(value)) return false;
  for (const key in value) {
    const wanted = Object.hasOwn(form, key) ? form[key] : undefined;
    value[key] ??= undefined; // null says as little as a key that is left out
    if (wanted && value[key] !== undefined && !fits(value[key], wanted)) return false;
  }
  return true;
}

/** Returns nothing for a line of an unknown kind, and throws for one that is damaged. */
export function parseLine(text: string): Line | undefined {
  const value: unknown = JSON.parse(text);
  if (!isObject(value) || typeof value.kind !== "string") throw new Error("it is not an object with a kind");
  const form = forms.get(value.kind);
  if (form && !fits(value, form)) throw new Error("a key has a value of the wrong type");
  return form && (value as unknown as Line);
}

const longestLine = 64 << 20;

/** Yields the lines of a stream in batches, as they come. */
export async function* linesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<string[]> {
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [first = "", ...lines] = decoder.decode(chunk.value, { stream: true }).split("\n");
    lines.unshift(rest + first);
    rest = lines.pop() ?? "";
    if (rest.length > longestLine) throw new Error("a line is longer than 64 MiB");
    yield lines;
  }
  yield rest.split("\0", 1); // a crash can leave zeros at the end
}
