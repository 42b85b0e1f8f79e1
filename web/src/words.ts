// The vocabulary of trees, put into words once for the editor and the debugger.
import { Ban, ChartNoAxesColumn, CircleDot, Dices, ListOrdered, type LucideIcon, Route, Shuffle } from "lucide-preact";
import { type Role, type Word, words } from "./model";

const byName = new Map(words.map((word) => [word.name, word]));

export function wordNamed(name: string | undefined): Word | undefined {
  return byName.get(name ?? "");
}

export function wordsOf(role: Role): Word[] {
  return words.filter((word) => word.role === role);
}

function table<T>(rows: Word[], valueOf: (word: Word) => T): Record<string, T | undefined> {
  return Object.fromEntries(rows.map((word) => [word.name, valueOf(word)]));
}

const selectionIcons: Record<string, LucideIcon | undefined> = {
  AtRandom: Shuffle,
  HighestUtility: ChartNoAxesColumn,
  WeightedRandom: Dices,
  Self: CircleDot,
  FollowTransitions: Route,
  Unselectable: Ban,
};

export const selections = table(wordsOf("selection"), ({ name, label = name }) => ({
  label,
  icon: selectionIcons[name] ?? ListOrdered,
}));

export const triggers = table(wordsOf("trigger"), ({ name, label = name }) => label);

/** The destinations that name no state. */
export const endings = table(
  wordsOf("destination").filter(({ namesState, namesParam }) => !namesState && !namesParam),
  ({ name, label = name }) => ({ label }),
);

/** What a kind of statement is called. */
export function nounOf(kind: string): string {
  return wordNamed(kind)?.label ?? "statement";
}

const units: Record<string, string> = { Millisecond: "ms", Second: "s", Minute: "min", Hour: "h" };

/** Shortens Go for the outline: Test(Wounded{}) becomes Wounded, and 2 * time.Second becomes 2s. */
export function brief(code: string): string {
  return code
    .replace(/(?:\w+\.)?\b(?:Test|Score)\(([\w.]+)(?:\{\}|(\{[^{}]*\}))\)/g, "$1$2")
    .replace(
      /(?:(?<![\w.]|[/%] ?)(\d+) ?\* ?)?\btime\.(Millisecond|Second|Minute|Hour)\b/g,
      (_, count: string | undefined, unit: string) => `${count ?? 1}${units[unit] ?? ""}`,
    )
    .replace(/\s+/g, " ");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

/** A steady hue for a state, so that it looks the same in the outline and on the timeline. Regions count back from their parent's. */
export function hueOf(branch: number, before?: number): number {
  const hues = [255, 160, 55, 320, 205, 20, 125, 290, 90];
  return hues.at((before === undefined ? branch : hues.indexOf(before) - 1 - branch) % hues.length) ?? 0;
}
