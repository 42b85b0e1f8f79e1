import { Button } from "./ui/controls";
import { closeDialog, openDialog } from "./ui/overlays";

const groups = {
  Everywhere: [
    ["1 2", "Edit, Debug"],
    ["/", "Search"],
    ["↑ ↓", "Pick a state"],
    ["← →", "Fold, unfold"],
    ["Enter", "Go to the details"],
    ["Esc", "Back to the outline"],
  ],
  Edit: [
    ["A S R", "Add a child, a sibling, a region"],
    ["F2", "Rename"],
    ["Alt+↑ Alt+↓", "Move up, down"],
    ["Alt+← Alt+→", "Move out, in"],
    ["M", "Move into any state"],
    ["Delete", "Delete"],
    ["Ctrl+Z Ctrl+Y", "Undo, redo"],
  ],
  Debug: [
    [", .", "Previous, next record"],
    ["[ ]", "Previous, next change"],
    ["- +", "Zoom the timeline"],
    ["B Shift+B", "Break on entry, exit"],
    ["I", "Pick an instance in this state"],
    ["N F10", "Step, or pause"],
    ["C F8", "Continue"],
  ],
} as const;

export function showShortcuts(): void {
  openDialog(
    "Keyboard shortcuts",
    <div class="shortcuts">
      <h2>Keyboard shortcuts</h2>
      {Object.entries(groups).map(([title, rows]) => (
        <dl key={title}>
          <h3>{title}</h3>
          {rows.map(([keys, meaning]) => (
            <div key={keys}>
              <dt>{meaning}</dt>
              <dd>
                {keys.split(" ").map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      ))}
      <footer>
        <Button label="Close" onClick={closeDialog} />
      </footer>
    </div>,
  );
}
