// What has been typed in a field and is not yet in the file. It belongs to its value, wherever that goes, and lasts
// until it is applied or discarded.
import { signal } from "@preact/signals";
import { messageOf } from "../api";
import { inTurn, write } from "./edits";
import { find, type Subject } from "./subject";

export interface Draft {
  subject: Subject;
  label: string;
  text: string;
  caret: number;
  /** The value that it is meant to replace. */
  replaces: string;
  /** Which request is applying this very text, if one is. */
  sending?: number;
  /** Why this very text was refused. */
  error?: string;
}

export const drafts = signal<ReadonlyMap<string, Draft>>(new Map());

/** The field that has the keyboard, and should have it again if it is drawn anew or the window comes back. */
export const typing: { field?: string } = {};

let requests = 0;

addEventListener("beforeunload", (event) => drafts.value.size > 0 && event.preventDefault());

export function fieldOf({ call, arg, node, field }: Subject): string {
  return `${(call ?? node)?.key ?? ""} ${arg ?? field ?? ""}`;
}

export function keep(draft: Draft): void {
  drafts.value = new Map(drafts.value).set(fieldOf(draft.subject), draft);
}

export function discard(subject: Subject): void {
  drafts.value = new Map([...drafts.value].filter(([field]) => field !== fieldOf(subject)));
}

/** Writes a field's draft, if it has one. More may be typed meanwhile. */
export async function apply(subject: Subject): Promise<void> {
  const draft = drafts.value.get(fieldOf(subject));
  if (!draft || draft.sending) return;
  const [{ text, label }, sending] = [draft, ++requests];
  const latest = () => drafts.value.get(fieldOf(subject)) ?? { ...draft, sending };
  keep({ ...draft, sending, error: undefined });
  await inTurn(async () => {
    try {
      await write(subject, `set ${label}`, ({ value }) => {
        const now = value?.text ?? "";
        if (now === text.trim()) return undefined;
        if (now === latest().replaces) return { action: "set", text };
        keep({ ...latest(), replaces: now });
        throw new Error(`meanwhile this was ${now ? `set to ${now}` : "unset"} in the file. Press Enter to replace that`);
      });
      if (latest().sending === sending) discard(subject);
      else keep({ ...latest(), replaces: find(subject)?.value?.text ?? "" });
    } catch (cause) {
      if (latest().sending === sending) keep({ ...latest(), sending: undefined, error: messageOf(cause) });
    }
  });
}
