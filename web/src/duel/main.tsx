// The entry point of a duel's page.
import { render } from "preact";
import { watchFocus } from "../page/focus";
import "../page/theme.css";
import { Duel } from "./Duel";
import "./duel.css";

watchFocus();
render(<Duel />, document.getElementById("page")!);
