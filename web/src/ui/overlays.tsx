import { signal } from "@preact/signals";
import { CircleAlert, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api";
import { clamp } from "../numbers";
import { sentence } from "../words";
import { Button } from "./controls";

const overlay = signal<VNode | undefined>(undefined);
const notice = signal("");
let opened = 0;

export function Overlays() {
  return (
    <>
      {overlay.value}
      {notice.value && (
        <div class="toast" role="alert">
          <CircleAlert size={16} aria-hidden />
          <span>{sentence(notice.value)}</span>
          <Button icon={X} label="Dismiss" bare onClick={() => tell("")} />
        </div>
      )}
    </>
  );
}

/** Shows what went wrong, until it is dismissed or something goes right. */
export function tell(problem: unknown): void {
  notice.value = messageOf(problem);
}

/** Opens a modal dialog: beside an element if one is given, and otherwise in the middle. */
export function openDialog(label: string, content: ComponentChildren, beside?: Element): void {
  overlay.value = (
    <Dialog key={opened++} label={label} beside={beside}>
      {content}
    </Dialog>
  );
}

export function closeDialog(): void {
  document.querySelector("dialog")?.close(); // this gives the focus back
  overlay.value = undefined;
}

function Dialog({ label, beside, children }: { label: string; beside?: Element; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector("input")?.select();
    if (!element || !beside) return;
    const anchor = beside.getBoundingClientRect();
    element.style.left = `${clamp(anchor.left, 8, innerWidth - element.offsetWidth - 8)}px`;
    element.style.top = `${clamp(anchor.bottom + 4, 8, innerHeight - element.offsetHeight - 8)}px`;
  }, []);
  return (
    <dialog
      ref={dialog}
      class={beside ? "popover" : "modal"}
      aria-label={label}
      onCancel={closeDialog}
      onMouseDown={(event) => event.target === dialog.current && closeDialog()}
    >
      {children}
    </dialog>
  );
}

export interface Question {
  name: string;
  label: string;
  value?: string;
  placeholder?: string;
  options?: string[];
  suggestions?: string[];
  secret?: boolean;
}

interface FormProps {
  title: string;
  note?: string;
  action: string;
  questions: Question[];
  /** If it throws, the form stays open, with what was typed. */
  submit: (answer: (name: string) => string) => Promise<unknown>;
}

export function openForm(props: FormProps): void {
  openDialog(props.title, <Form {...props} />);
}

function Form({ title, note, action, questions, submit }: FormProps) {
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const send = (form: HTMLFormElement) => {
    const [answers, own] = [new FormData(form), opened];
    setBusy(true);
    submit((name) => ((answers.get(name) ?? "") as string).trim())
      .then(
        () => own === opened && closeDialog(),
        (cause: unknown) => (form.isConnected ? setError(messageOf(cause)) : tell(cause)),
      )
      .finally(() => setBusy(false));
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) send(event.currentTarget);
      }}
    >
      <h2>{title}</h2>
      {note && <p class="muted">{note}</p>}
      {questions.map(({ name, label, value, placeholder, options, suggestions, secret }) => (
        <label key={name}>
          <span>{label}</span>
          {options ? (
            <select name={name} aria-label={label}>
              {options.map((option) => (
                <option key={option}>{option}</option>
              ))}
            </select>
          ) : (
            <input
              {...(secret ? { type: "password" } : { type: "text", list: suggestions && `suggested-${name}` })}
              name={name}
              defaultValue={value}
              placeholder={placeholder}
              autocomplete="off"
              spellcheck={false}
            />
          )}
        </label>
      ))}
      {questions.map(
        ({ name, suggestions }) =>
          suggestions && (
            <datalist key={name} id={`suggested-${name}`}>
              {suggestions.map((text) => (
                <option key={text} value={text} />
              ))}
            </datalist>
          ),
      )}
      {error && (
        <p class="fault" role="alert">
          {sentence(error)}
        </p>
      )}
      <footer>
        <Button label="Cancel" onClick={closeDialog} />
        <button type="submit" class="button primary" aria-disabled={busy}>
          {action}
        </button>
      </footer>
    </form>
  );
}
