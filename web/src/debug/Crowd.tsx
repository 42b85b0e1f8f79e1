// How many of a live program's instances are in each state.
import { signal } from "@preact/signals";
import { Users } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { only } from "../outline/Row";
import { openPicker } from "../ui/picker";
import { counted } from "../words";
import { pickInstance } from "./live";
import { type Mention, poll } from "./program";

interface Crowd {
  count: number;
  unheard: number;
  states: Record<string, { count: number; instances: Mention[] } | undefined>;
}

const crowd = signal<Crowd | undefined>(undefined);

/** The size of a tree's crowd. The program is asked for counts only while this shows. */
export function CrowdSize({ tree }: { tree: string }) {
  useEffect(() => {
    const stop = poll(() => `trees/${encodeURIComponent(tree)}/crowd`, crowd);
    return () => {
      stop();
      crowd.value = undefined;
    };
  }, [tree]);
  const { count = 0, unheard = 0 } = crowd.value ?? {};
  return (
    count > 1 && (
      <span
        class="crowd-size muted"
        role="status"
        aria-label="Crowd"
        title={`${counted(count, "instance")} of ${tree}. Any that are not heard from count where they last were.`}
      >
        <Users size={13} aria-hidden />
        <span>
          {count.toLocaleString("en")}
          {unheard > 0 && `, ${unheard.toLocaleString("en")} not heard from`}
        </span>
      </span>
    )
  );
}

export function CrowdBadge({ tree, state }: { tree: string; state: string }) {
  const { count: all = 0, states = {} } = crowd.value ?? {};
  const here = Object.hasOwn(states, state) ? states[state] : undefined;
  if (!here || all < 2) return null;
  const { count, instances } = here;
  const choose = (beside: Element) =>
    openPicker(
      `${count > instances.length ? `The first ${instances.length} of ` : ""}${counted(count, "instance")} in ${state}`,
      beside,
      instances.map((one) => ({ label: one.name, choose: () => pickInstance({ ...one, tree }) })),
    );
  const label = `${counted(count, "instance")} in ${state} now`;
  return (
    <button
      type="button"
      class="badge crowd"
      style={{ "--share": count / all }}
      tabIndex={-1}
      aria-label={label}
      title={`${label}. Pick one (I)`}
      onClick={(event) => only(event, () => choose(event.currentTarget))}
    >
      {count.toLocaleString("en")}
    </button>
  );
}

/** Opens the count of the picked state, for the keyboard. */
export function chooseFromCrowd(): void {
  document.querySelector<HTMLElement>('.row[aria-selected="true"] .crowd')?.click();
}
