import { useId, useRef, useState } from "preact/hooks";
import { ask, messageOf, Refusal } from "../api";
import type { Place, Source, Value } from "../model";
import { focusOutline } from "../outline/Outline";
import { handleKey } from "../ui/keys";
import { tell } from "../ui/overlays";
import { type Choice, Choices, matching, stepAmong } from "../ui/picker";
import { sentence } from "../words";
import { edit, isEditable } from "./edits";
import type { Written } from "./expand";

export interface BindingProps {
  written: Written;
  place: Place;
  label: string;
  value: Value;
}

/** What is being typed, and the state as it was when that began. */
interface Draft {
  text: string;
  caret: number;
  written: Written;
}

/** A text field that takes any expression, and offers the sources that fit. */
export function Binding({ written, place, label, value }: BindingProps) {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const sending = useRef(false);
  const [draft, setDraft] = useState<Draft>();
  const [sources, setSources] = useState<Source[]>([]);
  const [open, setOpen] = useState(false);
  const [current, setCurrent] = useState(-1);
  const [error, setError] = useState("");

  // Once the user has been told of a refusal, the next try is meant for the file as it is now.
  const seen = error ? written : (draft?.written ?? written);

  const commit = async (text: string) => {
    setOpen(false);
    if (sending.current) return;
    try {
      sending.current = true;
      if (text.trim() !== value.text) await edit(seen, `set ${label}`, { ...place, action: "set", text });
      setDraft((now) => (now?.text === text ? undefined : now));
      setError("");
    } catch (cause) {
      const conflict = cause instanceof Refusal && cause.status === 409;
      setError(messageOf(cause) + (conflict ? ". Press Enter to apply this to the file as it is now" : ""));
      if (!input.current) tell(`${label} was not set to ${text}: ${messageOf(cause)}`);
    } finally {
      sending.current = false;
    }
  };

  const type = (text: string, caret: number) => setDraft({ text, caret, written: seen });
  const [before, word, after] = aroundCaret(draft);
  const whole = !before && !after;
  const offered = sources.filter(({ fits }) => fits || (word && (!whole || value.type === "bool")));
  const choices: Choice[] = matching(
    offered.map((source) => ({ ...source, label: source.text })),
    word,
  ).map((source) => ({
    label: source.text,
    aside: source.fits ? source.origin : source.type,
    choose: () => {
      type(before + source.text + after, before.length + source.text.length);
      setOpen(false);
      setCurrent(-1);
      if (whole && source.fits && !source.text.startsWith("func(")) void commit(source.text);
    },
  }));
  const showing = open && choices.length > 0 && (whole || !!word);

  const offer = () => {
    if (!isEditable(written)) return;
    setOpen(true);
    setCurrent(-1);
    const where = { ...place, definition: written.definition.id, state: written.state.id };
    ask<Source[]>("sources", where).then(setSources, () => setSources([]));
  };
  const step = (by: number) => () => (showing ? setCurrent(stepAmong(choices, current, by)) : offer());
  const text = draft?.text ?? value.text;
  const arrows = text.includes("\n") && !(showing && draft) ? {} : { ArrowDown: step(1), ArrowUp: step(-1) };
  const escape = () => {
    if (showing) {
      setOpen(false);
    } else if (draft) {
      setDraft(undefined);
      setError("");
    } else {
      focusOutline();
    }
  };

  return (
    <div class="binding">
      <textarea
        ref={input}
        rows={text.split("\n").length}
        aria-autocomplete="list"
        aria-haspopup="listbox"
        aria-label={label}
        aria-controls={id}
        aria-activedescendant={showing && current >= 0 ? `${id}-${current}` : undefined}
        aria-invalid={!!error}
        spellcheck={false}
        readOnly={!isEditable(written)}
        placeholder={value.required ? `needs a ${value.type}` : (value.fallback ?? value.type)}
        value={text}
        onFocus={(event) => {
          if (!text.includes("\n")) event.currentTarget.select();
          offer();
        }}
        onBlur={() => (draft && !error ? void commit(draft.text) : setOpen(false))}
        onInput={({ currentTarget }) => {
          type(currentTarget.value, currentTarget.selectionStart);
          setOpen(true);
          setCurrent(-1);
        }}
        onKeyDown={(event) =>
          handleKey(event, { ...arrows, Escape: escape, Enter: (showing && choices[current]?.choose) || (() => commit(text)) })
        }
      />
      {showing && <Choices id={id} label={`Sources for ${label}`} choices={choices} current={current} />}
      {error && (
        <p class="fault" role="alert">
          {sentence(error)}.
        </p>
      )}
    </div>
  );
}

/** Splits a draft at the name that ends at the caret. */
function aroundCaret(draft: Draft | undefined): [before: string, word: string, after: string] {
  const head = draft?.text.slice(0, draft.caret) ?? "";
  const word = /&?[\p{L}_][\p{L}\d_.]*$|\d+$/u.exec(head)?.[0] ?? "";
  return [head.slice(0, head.length - word.length), word, draft?.text.slice(draft.caret) ?? ""];
}
