import { goLanguage } from "@codemirror/lang-go";
import { syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, lineNumbers, WidgetType } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../api";
import type { Problem } from "../model";
import { clamp } from "../numbers";
import { project } from "./store";

const mark = StateEffect.define<DecorationSet>();

/** The marks last until the text changes. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((effect): effect is StateEffect<DecorationSet> => effect.is(mark))?.value ??
    (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

class Message extends WidgetType {
  constructor(private readonly problem: Problem) {
    super();
  }

  toDOM(): HTMLElement {
    const element = document.createElement("div");
    element.className = `cm-problem ${this.problem.warning ? "warning" : "error"}`;
    element.textContent = this.problem.message;
    return element;
  }
}

/** A longer stretch is marked only at its start. */
const mostMarked = 200;

function decorations(doc: Text, [first, last]: [number, number], problems: Problem[]) {
  const line = (number: number) => doc.line(clamp(number, 1, doc.lines));
  const picked = Array.from({ length: Math.min(last - first + 1, mostMarked) }, (_, i) =>
    Decoration.line({ class: "cm-picked" }).range(line(first + i).from),
  );
  const messages = problems.map((problem) =>
    Decoration.widget({ widget: new Message(problem), block: true, side: 1 }).range(line(problem.line).to),
  );
  return Decoration.set([...picked, ...messages], true);
}

/** A file as it is on disk, with some lines marked and its problems in place. */
export function SourcePane({ file, lines }: { file: string; lines: [number, number] }) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [loaded, setLoaded] = useState({ file: "", text: "" });
  const { revision, problems = [] } = project.value ?? {};

  useEffect(() => {
    const label = EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0" });
    const extensions = [
      lineNumbers(),
      goLanguage,
      syntaxHighlighting(classHighlighter),
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      label,
      marks,
    ];
    view.current = new EditorView({ parent: host.current ?? undefined, extensions });
    return () => view.current?.destroy();
  }, []);

  useEffect(() => {
    let wanted = true;
    const show = (text: string) => wanted && setLoaded((old) => (old.file === file && old.text === text ? old : { file, text }));
    ask<string>(`source?file=${encodeURIComponent(file)}`).then(show, () => loaded.file !== file && show(""));
    return () => {
      wanted = false;
    };
  }, [file, revision]);

  useEffect(() => {
    view.current?.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: loaded.text },
    });
  }, [loaded]);

  useEffect(() => {
    if (!view.current || loaded.file !== file) return;
    const { doc } = view.current.state;
    const scroll = EditorView.scrollIntoView(doc.line(clamp(lines[0], 1, doc.lines)).from, { y: "start", yMargin: 24 });
    const own = problems.filter((problem) => problem.file === file);
    view.current.dispatch({ effects: [mark.of(decorations(doc, lines, own)), scroll] });
  }, [loaded, revision, ...lines]);

  return <div ref={host} class="source" role="tabpanel" aria-label={`Source of ${file}`} />;
}
