import { render } from "preact";
import { App } from "./App";
import { outlastReloads } from "./debug/reload";
import { follow } from "./edit/store";
import "./style/theme.css";
import "./style/controls.css";
import "./style/layout.css";
import "./style/outline.css";
import "./style/details.css";
import "./style/debugger.css";
import "./style/live.css";

render(<App />, document.body);
void follow();
void outlastReloads();
