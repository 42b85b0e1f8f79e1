import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../api";
import type { Source, Value } from "../model";
import { focusOutline } from "../outline/Outline";
import { isFocusLost } from "../ui/focus";
import { handleKey } from "../ui/keys";
import { type Choice, Choices, matching, stepAmong } from "../ui/picker";
import { isClicking } from "../ui/pointer";
import { sentence } from "../words";
import { apply, discard, type Draft, drafts, fieldOf, keep, typing } from "./drafts";
import { isEditable } from "./edits";
import { find, type Subject } from "./subject";

export interface BindingProps {
  subject: Subject;
  label: string;
  value: Value;
}

/** A text field that takes any expression, and offers the sources that fit. */
export function Binding({ subject, label, value }: BindingProps) {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const [sources, setSources] = useState<Source[]>([]);
  const [open, setOpen] = useState(false);
  const [current, setCurrent] = useState(-1);
  const field = fieldOf(subject);
  const draft = drafts.value.get(field);
  const error = draft?.error;

  useLayoutEffect(() => {
    if (typing.field !== field || !isFocusLost()) return;
    input.current?.focus();
    if (draft) input.current?.setSelectionRange(draft.caret, draft.caret);
  });

  const commit = () => {
    setOpen(false);
    void apply(subject);
  };
  const type = (text: string, caret: number) => keep({ subject, label, text, caret, replaces: draft?.replaces ?? value.text });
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
      if (whole && source.fits && !source.text.startsWith("func(")) commit();
    },
  }));
  const showing = open && choices.length > 0 && (whole || !!word);

  const offer = () => {
    if (!isEditable(subject)) return;
    setOpen(true);
    setCurrent(-1);
    ask<Source[]>("sources", find(subject)?.place ?? {}).then(setSources, () => setSources([]));
  };
  const step = (by: number) => () => (showing ? setCurrent(stepAmong(choices, current, by)) : offer());
  const text = draft?.text ?? value.text;
  const arrows = text.includes("\n") && !(showing && draft) ? {} : { ArrowDown: step(1), ArrowUp: step(-1) };
  const escape = () => {
    if (showing) {
      setOpen(false);
    } else if (draft && !draft.sending) {
      discard(subject);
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
        readOnly={!isEditable(subject) && !draft}
        placeholder={value.required ? `needs a ${value.type}` : (value.fallback ?? value.type)}
        value={text}
        onFocus={(event) => {
          if (typing.field !== field && !draft && !text.includes("\n")) event.currentTarget.select();
          typing.field = field;
          offer();
        }}
        onBlur={({ relatedTarget }) => {
          setOpen(false);
          // It is also blurred when the window is left, or its card moves, and neither means that the text is finished.
          if (!relatedTarget && !isClicking()) return;
          typing.field = undefined;
          if (!error) commit();
        }}
        onInput={({ currentTarget }) => {
          type(currentTarget.value, currentTarget.selectionStart);
          setOpen(true);
          setCurrent(-1);
        }}
        onKeyDown={(event) =>
          handleKey(event, { ...arrows, Escape: escape, Enter: (showing && choices[current]?.choose) || commit })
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
