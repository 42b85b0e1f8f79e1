import { effect, signal } from "@preact/signals";
import { Keyboard, SunMoon, Unplug } from "lucide-preact";
import { Debugger } from "./debug/Debugger";
import { DebuggerTools, openTrace } from "./debug/DebuggerTools";
import { ProgramBar } from "./debug/ProgramBar";
import { Editor } from "./edit/Editor";
import { EditorTools } from "./edit/EditorTools";
import { disconnected } from "./edit/store";
import { showShortcuts } from "./Shortcuts";
import { Banner, Button, Tabs } from "./ui/controls";
import { usePageKeys } from "./ui/keys";
import { Overlays } from "./ui/overlays";
import { sentence } from "./words";

const mode = signal<"Edit" | "Debug">(sessionStorage.getItem("mode") === "Debug" ? "Debug" : "Edit");
effect(() => sessionStorage.setItem("mode", mode.value));

/** "light" or "dark", or "" to follow the system. */
const theme = signal(localStorage.getItem("theme") ?? "");

effect(() => {
  document.documentElement.style.colorScheme = theme.value;
  localStorage.setItem("theme", theme.value);
});

function switchTheme(): void {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  theme.value = theme.value === other ? "" : other;
}

function dropFile(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  mode.value = "Debug";
  void openTrace(event.dataTransfer.files[0]);
}

export function App() {
  usePageKeys({ "1": () => (mode.value = "Edit"), "2": () => (mode.value = "Debug"), "?": showShortcuts });
  return (
    <div class="app" onDragOver={dropFile} onDrop={dropFile}>
      <header class="toolbar top">
        <span class="brand">
          <img src="/icon.svg" alt="" width={22} height={22} />
          stgen <span class="muted">studio</span>
        </span>
        <Tabs label="Mode" tabs={["Edit", "Debug"] as const} current={mode.value} onPick={(picked) => (mode.value = picked)} />
        <span class="rule" />
        {mode.value === "Edit" ? <EditorTools /> : <DebuggerTools />}
        <span class="rule" />
        <Button icon={SunMoon} label="Switch between light and dark" bare onClick={switchTheme} />
        <Button icon={Keyboard} label="Keyboard shortcuts" keys="?" bare onClick={showShortcuts} />
      </header>
      {disconnected.value && (
        <Banner tone="error" icon={Unplug}>
          {disconnected.value.startsWith("stgen") ? disconnected.value : sentence(disconnected.value)}.
        </Banner>
      )}
      <ProgramBar onShow={() => (mode.value = "Debug")} />
      {mode.value === "Edit" ? <Editor /> : <Debugger />}
      <Overlays />
    </div>
  );
}
