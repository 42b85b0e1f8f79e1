// The vocabulary of trees, put into words once for the editor and the debugger.
import { Ban, ChartNoAxesColumn, CircleDot, Dices, ListOrdered, type LucideIcon, Route, Shuffle } from "lucide-preact";

export const selections: Record<string, { label: string; icon: LucideIcon } | undefined> = {
  InOrder: { label: "Children in order", icon: ListOrdered },
  AtRandom: { label: "Children at random", icon: Shuffle },
  HighestUtility: { label: "Children by highest utility", icon: ChartNoAxesColumn },
  WeightedRandom: { label: "Children at random, by utility", icon: Dices },
  Self: { label: "Itself", icon: CircleDot },
  FollowTransitions: { label: "Where its transitions lead", icon: Route },
  Unselectable: { label: "Nothing: it is unselectable", icon: Ban },
};

export const triggers: Record<string, string | undefined> = {
  OnCompleted: "completed",
  OnSucceeded: "succeeded",
  OnFailed: "failed",
  OnTick: "tick",
  OnTimeout: "timeout",
  OnEvent: "event",
  OnTag: "tag",
  OnDelegate: "delegate",
};

/** The destinations other than Goto. */
export const endings: Record<string, { label: string; meaning: string } | undefined> = {
  Next: { label: "next", meaning: "The next sibling" },
  NextSelectable: { label: "next selectable", meaning: "The first later sibling that can be selected" },
  Back: { label: "back", meaning: "The leaf that was active before this state" },
  SucceedTree: { label: "succeed", meaning: "End this tree or subtree as Succeeded" },
  FailTree: { label: "fail", meaning: "End this tree or subtree as Failed" },
  FailTreeWith: { label: "fail", meaning: "End this tree or subtree as Failed, and name the cause" },
  Stay: { label: "stay", meaning: "Change no state; only run the Do" },
};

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

/** A steady hue for a state, so that it looks the same in the outline and on the timeline. */
export function hueOf(branch: number): number {
  const hues = [255, 160, 55, 320, 205, 20, 125, 290, 90];
  return hues[branch % hues.length] ?? 0;
}
