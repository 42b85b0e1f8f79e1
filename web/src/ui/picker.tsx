import { Search } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../numbers";
import { counted } from "../words";
import { handleKey } from "./keys";
import { closeDialog, openDialog } from "./overlays";

export interface Choice {
  label: string;
  aside?: string;
  detail?: string;
  choose: () => unknown;
}

const mostShown = 100;

/** Those whose label holds the text, with the ones that begin with it first. */
export function matching<T extends { label: string }>(choices: T[], text: string): T[] {
  const wanted = text.toLowerCase();
  const found = choices.filter(({ label }) => label.toLowerCase().includes(wanted));
  const late = ({ label }: T) => Number(!label.toLowerCase().startsWith(wanted));
  return found.sort((a, b) => late(a) - late(b));
}

export function Choices({ id, label, choices, current }: { id: string; label: string; choices: Choice[]; current: number }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    (list.current?.children[current] ?? list.current)?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <div
      ref={list}
      id={id}
      class="choices"
      role="listbox"
      aria-label={label}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {choices.slice(0, mostShown).map((choice, i) => (
        <div
          key={i}
          id={`${id}-${i}`}
          role="option"
          aria-label={choice.label}
          aria-selected={i === current}
          class="choice"
          onClick={() => void choice.choose()}
        >
          <span class="label">{choice.label}</span>
          <span class="aside">{choice.aside}</span>
          {choice.detail && <span class="detail">{choice.detail}</span>}
        </div>
      ))}
      {choices.length > mostShown && (
        <p class="muted">Type to narrow the other {counted(choices.length - mostShown, "choice")}.</p>
      )}
    </div>
  );
}

/** The choice that an arrow key leads to. */
export function stepAmong(choices: Choice[], current: number, by: number): number {
  return clamp(current + by, 0, Math.min(choices.length, mostShown) - 1);
}

export function openPicker(label: string, beside: Element, choices: Choice[], none = "Nothing fits."): void {
  const closing = choices.map((choice) => ({
    ...choice,
    choose: () => {
      closeDialog();
      return choice.choose();
    },
  }));
  openDialog(label, <Picker label={label} choices={closing} none={none} />, beside);
}

function Picker({ label, choices, none }: { label: string; choices: Choice[]; none: string }) {
  const [text, setText] = useState("");
  const [current, setCurrent] = useState(0);
  const found = matching(choices, text);
  const step = (by: number) => () => setCurrent(stepAmong(found, current, by));
  return (
    <div class="picker">
      <div class="search">
        <Search size={14} aria-hidden />
        <input
          type="text"
          role="combobox"
          aria-label={label}
          aria-expanded
          aria-controls="picker"
          aria-activedescendant={`picker-${current}`}
          placeholder={label}
          spellcheck={false}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setCurrent(0);
          }}
          onKeyDown={(event) => handleKey(event, { ArrowUp: step(-1), ArrowDown: step(1), Enter: found[current]?.choose })}
        />
      </div>
      <Choices id="picker" label={label} choices={found} current={current} />
      {found.length === 0 && <p class="muted">{choices.length > 0 ? "Nothing matches." : none}</p>}
    </div>
  );
}
