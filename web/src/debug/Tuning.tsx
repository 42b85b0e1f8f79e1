// Changes a running program: its instances' parameters, events and states.
import { useSignal } from "@preact/signals";
import { Lock } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api";
import { Pill } from "../outline/Row";
import { Check, Code, Empty, Section } from "../ui/controls";
import { counted, sentence } from "../words";
import { call, poll, report } from "./program";
import { outline } from "./store";
import type { Track } from "./track";

interface Param {
  name: string;
  type: string;
  value?: string;
}

const priorities = { Normal: 0, High: 10, Critical: 20 };

export function Tuning({ track }: { track: Track }) {
  if (!report.value) return <Empty icon={Lock} title="The program cannot be tuned now" />;
  if (!report.value.tuning) {
    return (
      <Empty icon={Lock} title="Tuning is off">
        <p>A program turns it on by calling AllowTuning on its inspect handler.</p>
      </Empty>
    );
  }
  if (track.removed || track.superseded) return <Empty icon={Lock} title={`${track.name} is no longer in the program`} />;
  return <Orders key={track.instance} track={track} />;
}

function Orders({ track: { instance, name, tree } }: { track: Track }) {
  const [all, setAll] = useState(false);
  const answer = useSignal<{ params: Param[] } | undefined>(undefined);
  useEffect(() => poll(() => `instances/${instance}/params`, answer), []);
  const route = `${all ? `trees/${encodeURIComponent(tree.shape.name)}` : `instances/${instance}`}/tune`;
  const send = async (body: unknown) => {
    const { count } = (await (await call(route, { body })).json()) as { count: number };
    return `Sent to ${all ? counted(count, "instance") : name}.`;
  };
  const picked = outline.picked.value;
  return (
    <div class="details tuning">
      <header class="heading">
        <h2>{all ? `Every ${tree.shape.name}` : name}</h2>
        <span class="spacer" />
        <Check label="All of this tree" checked={all} onChange={setAll} />
      </header>
      <p class="muted note">A change is made between two ticks, and is marked in the trace.</p>
      <Section title="Parameters" actions={all && <span class="muted">as {name} has them</span>}>
        {answer.value?.params.map(({ name, type, value }) => (
          <Order key={name} label={name} action="Set" send={(text) => send({ params: { [name]: text } })}>
            <span class="name" title={name}>
              {name}
            </span>
            <output title={value ?? "The instance does not say what it is now"}>
              <Code text={value ?? "?"} />
            </output>
            <input type="text" name="given" aria-label={name} placeholder={type} autocomplete="off" spellcheck={false} />
          </Order>
        ))}
        {answer.value?.params.length === 0 && <p class="muted">It has none that can be tuned.</p>}
      </Section>
      <Section title="Send a tag">
        <Order label="Send a tag" action="Send" send={(tag) => send({ tag })}>
          <input type="text" name="given" aria-label="Tag" placeholder="alarm.east" list="tags" required autocomplete="off" />
          <datalist id="tags">
            {[...new Set(tree.shape.states.flatMap((s) => s.transitions?.flatMap((t) => t.tag ?? []) ?? []))].map((tag) => (
              <option key={tag} value={tag} />
            ))}
          </datalist>
        </Order>
      </Section>
      {picked && (
        <Section title="Request the picked state">
          <Order
            key={picked.key}
            label="Request the picked state"
            action="Request"
            send={(priority) => send({ state: picked.key, priority: Number(priority) })}
          >
            <Pill branch={picked} />
            <select name="given" aria-label="Priority">
              {Object.entries(priorities).map(([label, value]) => (
                <option key={label} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </Order>
        </Section>
      )}
    </div>
  );
}

/** A line with one control, named "given", and what the program said to it. */
function Order(props: { label: string; action: string; send: (given: string) => Promise<string>; children: ComponentChildren }) {
  const [said, setSaid] = useState<{ text: string; refused?: boolean }>();
  return (
    <form
      class="order"
      aria-label={props.label}
      onInput={() => setSaid(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        props.send(new FormData(event.currentTarget).get("given") as string).then(
          (text) => setSaid({ text }),
          (cause: unknown) => setSaid({ text: sentence(messageOf(cause)), refused: true }),
        );
      }}
    >
      {props.children}
      <button type="submit" class="button">
        {props.action}
      </button>
      {said && (
        <p class={said.refused ? "fault" : "muted"} role={said.refused ? "alert" : "status"}>
          {said.text}
        </p>
      )}
    </form>
  );
}
