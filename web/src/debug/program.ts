// A running program, reached through the studio's server.
import { computed, effect, type Signal, signal } from "@preact/signals";
import { type Options, request } from "../api";

export interface Program {
  address: string;
  token: string;
}

/** An instance, as the program names it in an answer. */
export interface Mention {
  instance: number;
  name: string;
}

export const program = signal<Program | undefined>(undefined);

/** The program's name for the stream, once that has begun. */
export const client = signal("");
export const isRecording = computed(() => client.value !== "");

/** The one instance that is recorded, if not all are. */
export const only = signal<(Mention & { tree: string }) | undefined>(undefined);

/** Whether the program allows tuning, and what other debuggers hold. */
export const report = signal<{ tuning: boolean; held: Mention[] } | undefined>(undefined);

export function call(path: string, options: Options = {}, to = program.value): Promise<Response> {
  return request(`live/${path}`, {
    ...options,
    headers: { "Inspect-Address": to?.address ?? "", "Inspect-Token": to?.token ?? "" },
  });
}

let commands: Promise<unknown> = Promise.resolve();

/** Runs an action once those before it are done, so that the program gets commands in the order that they were given. */
export function inTurn<T>(action: () => Promise<T>): Promise<T> {
  const done = commands.then(action);
  commands = done.catch(() => undefined);
  return done;
}

export function command(name: string, options: Options): Promise<Response> {
  return call(`clients/${encodeURIComponent(client.value)}/${name}`, options);
}

const askEvery = 700;

/** Keeps a signal filled with a route's latest answer. A program that has gone is left alone until it is recorded again. */
export function poll<T>(path: () => string, into: Signal<T | undefined>): () => void {
  return effect(() => {
    const [to, route, persistent] = [program.value, path(), isRecording.value];
    const asking = new AbortController();
    let next: ReturnType<typeof setTimeout> | undefined;
    const ask = async () => {
      const answer = await call(route, { signal: asking.signal }, to)
        .then((response) => response.json() as Promise<T>)
        .catch(() => undefined);
      if (asking.signal.aborted) return;
      into.value = answer;
      if (answer || persistent) next = setTimeout(() => void ask(), askEvery);
    };
    if (to) void ask();
    else into.value = undefined;
    return () => {
      asking.abort();
      clearTimeout(next);
    };
  });
}

poll(() => `program?client=${encodeURIComponent(client.value)}`, report);
