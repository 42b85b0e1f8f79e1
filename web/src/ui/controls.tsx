import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface ButtonProps {
  icon?: LucideIcon;
  label: string;
  /** Shows only the icon. */
  bare?: boolean;
  /** Shown in place of the label, which stays the name that is read out. */
  text?: string;
  keys?: string;
  tone?: "primary" | "danger" | "quiet";
  disabled?: boolean;
  pressed?: boolean;
  onClick: (button: HTMLElement) => unknown;
}

/** A disabled button keeps the focus, so that the keyboard is never thrown back to the top of the page. */
export function Button({ icon: Icon, label, bare, text, keys, tone, disabled, pressed, onClick }: ButtonProps) {
  return (
    <button
      type="button"
      class={classes("button", bare && "bare", tone)}
      title={keys ? `${label} (${keys})` : label}
      aria-label={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={(event) => {
        if (!disabled) void onClick(event.currentTarget);
      }}
    >
      {Icon && <Icon size={15} aria-hidden />}
      {!bare && <span>{text ?? label}</span>}
    </button>
  );
}

export function Check(props: {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (on: boolean) => unknown;
}) {
  return (
    <label class="check" title={props.hint}>
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        onChange={({ currentTarget }) => {
          currentTarget.checked = props.checked; // it shows what is so, not what was asked for
          props.onChange(!props.checked);
        }}
      />
      {props.label}
    </label>
  );
}

export function Tabs<T extends string>(props: {
  label: string;
  tabs: readonly T[];
  current: T;
  badges?: Partial<Record<T, number>>;
  onPick: (tab: T) => void;
}) {
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={props.label}
      onKeyDown={(event) => {
        const at = props.tabs.indexOf(props.current) + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN);
        const tab = props.tabs[at];
        if (!tab) return;
        props.onPick(tab);
        (event.currentTarget.children[at] as HTMLElement).focus();
      }}
    >
      {props.tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === props.current}
          tabIndex={tab === props.current ? 0 : -1}
          onClick={() => props.onPick(tab)}
        >
          {tab}
          {!!props.badges?.[tab] && <span class="count">{props.badges[tab]}</span>}
        </button>
      ))}
    </div>
  );
}

export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {actions}
      </header>
      {children}
    </section>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon size={28} strokeWidth={1.5} aria-hidden />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Banner({
  tone,
  icon: Icon,
  children,
}: {
  tone: "error" | "warning";
  icon: LucideIcon;
  children: ComponentChildren;
}) {
  return (
    <div class={`banner ${tone}`} role="status">
      <Icon size={15} aria-hidden />
      {children}
    </div>
  );
}

const tokens = /("(?:[^"\\]|\\.)*"|`[^`]*`)|\b(func|return|nil|true|false)\b|\b(\d[\w.]*)/;

/** A short piece of Go, coloured. */
export function Code({ text }: { text: string }) {
  const kinds = [undefined, "string", "keyword", "number"];
  const parts: (string | undefined)[] = text.slice(0, 1000).split(tokens);
  return <code>{parts.map((part, i) => part && (kinds[i % 4] ? <span class={kinds[i % 4]}>{part}</span> : part))}</code>;
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
