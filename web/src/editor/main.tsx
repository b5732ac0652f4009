// The editor's entry point.
import { render } from "preact";
import { watchFocus } from "../page/focus";
import "../page/theme.css";
import { Editor } from "./Editor";
import "./editor.css";

watchFocus();
// The address names the open file, and unsaved work comes back from its draft.
addEventListener("hashchange", () => location.reload());
render(<Editor />, document.getElementById("page")!);
