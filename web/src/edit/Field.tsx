import { CornerDownRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { classes } from "../ui/controls";
import { Binding, type BindingProps } from "./Binding";
import { reveal } from "./store";

/** A value with its name and its sources. */
export function Field({ subject, label, value, children }: BindingProps & { children?: ComponentChildren }) {
  const settable = value.role !== "output" && value.role !== "external";
  return (
    <div class={classes("field", value.required && !value.text && "missing")} data-key={subject.call?.key}>
      <span class="name" title={[value.role, value.name, value.type].filter(Boolean).join(" ")}>
        {label}
      </span>
      <div class="value">
        {settable ? (
          <Binding subject={subject} label={label} value={value} />
        ) : (
          <span class="fixed">
            {value.role} <code>{value.type}</code>
          </span>
        )}
        {children}
      </div>
      {!value.text && value.fallback && !value.reads && (
        <span class="read">
          <CornerDownRight size={11} aria-hidden /> its default
        </span>
      )}
      {value.reads?.map(({ text, origin, at }) => (
        <button
          key={text}
          type="button"
          class="read"
          tabIndex={at ? 0 : -1}
          title={at && `${origin}: ${at.file}:${at.line}`}
          onClick={() => at && reveal(at)}
        >
          <CornerDownRight size={11} aria-hidden />
          {text !== (value.text || value.fallback) || !settable ? <code>{text}</code> : null}
          <span>{origin}</span>
        </button>
      ))}
    </div>
  );
}
