// The viewer's entry point.
import { render } from "preact";
import { watchFocus } from "../page/focus";
import "../page/theme.css";
import { Viewer } from "./Viewer";
import "./viewer.css";

watchFocus();
render(<Viewer />, document.getElementById("page")!);
