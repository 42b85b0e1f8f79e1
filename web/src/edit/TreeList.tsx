import { Link2, ListTree, Lock, Plus } from "lucide-preact";
import { Button } from "../ui/controls";
import { openForm } from "../ui/overlays";
import { Splitter } from "../ui/Splitter";
import { newTree } from "./edits";
import { Severity } from "./Problems";
import { definition, openDefinition, project } from "./store";

export function askNewTree(): void {
  const current = definition.value?.package;
  const packages = (project.value?.packages ?? []).toSorted((a, b) => Number(b === current) - Number(a === current));
  openForm({
    title: "New tree",
    action: "Create",
    questions: [
      { name: "name", label: "Name", placeholder: "Guard" },
      { name: "kind", label: "Kind", options: ["Tree", "Subtree"] },
      { name: "package", label: "Package", options: packages },
      { name: "context", label: "Context type", placeholder: "optional, such as *Actor" },
      { name: "params", label: "Parameters type", placeholder: "optional, such as Tuning" },
    ],
    submit: (answer) =>
      newTree({
        name: answer("name"),
        subtree: answer("kind") === "Subtree",
        package: answer("package"),
        context: answer("context"),
        params: answer("params"),
      }),
  });
}

export function TreeList() {
  const { trees = [], problems = [], packages = [] } = project.value ?? {};
  return (
    <nav class="pane sidebar" aria-label="Trees">
      <div class="toolbar">
        <h2>Trees</h2>
        <Button icon={Plus} label="New tree" bare disabled={packages.length === 0} onClick={askNewTree} />
      </div>
      <div class="scroll">
        {[...new Set(trees.map((tree) => tree.package))].map((path) => (
          <div key={path}>
            <h3 title={path}>{path.split("/").slice(-2).join("/")}</h3>
            {trees
              .filter((tree) => tree.package === path)
              .map((tree) => (
                <button
                  key={tree.id}
                  type="button"
                  class="entry"
                  aria-current={tree === definition.value}
                  title={tree.signature}
                  onClick={() => openDefinition(tree.id)}
                >
                  {tree.subtree ? <Link2 size={14} aria-hidden /> : <ListTree size={14} aria-hidden />}
                  <span class="label">{tree.name}</span>
                  {tree.readOnly && <Lock size={12} aria-label="Read-only" />}
                  <Severity problems={problems.filter((problem) => problem.definition === tree.id)} />
                  <span class="aside" aria-hidden>
                    {tree.states.length}
                  </span>
                </button>
              ))}
          </div>
        ))}
      </div>
      <Splitter side="left" />
    </nav>
  );
}
