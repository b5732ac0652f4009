// The editor's entry point.
import { render } from "preact";
import { watchFocus } from "../page/focus";
import "../page/theme.css";
import { Editor } from "./Editor";
import "./editor.css";

watchFocus();
render(<Editor />, document.getElementById("page")!);
