// Calls ELK directly. Its own wrapper waits for two timers a call, and the page then paints between
// the few calls that an edit needs, which delays the new picture by about a fifth.
import type { ElkNode } from "elkjs/lib/elk-api.js";
import engine from "elkjs/lib/elk-worker.min.js";

/** A longer stretch of layouts stops now and then, so that the page answers. */
const busyMilliseconds = 120;

let worker: InstanceType<typeof engine.Worker> | undefined;
let busySince: number | null = null;

function command(data: object): ElkNode {
  let answer: { data?: ElkNode; error?: unknown } = {};
  worker!.onmessage = (message) => (answer = message.data);
  worker!.dispatcher.saveDispatch({ data });
  if (answer.error !== undefined) throw answer.error instanceof Error ? answer.error : new Error("ELK failed");
  return answer.data!;
}

export async function elkLayout(graph: ElkNode): Promise<ElkNode> {
  if (busySince !== null && performance.now() - busySince > busyMilliseconds) await new Promise((resume) => setTimeout(resume));
  if (busySince === null) {
    busySince = performance.now();
    setTimeout(() => (busySince = null));
  }
  if (!worker) {
    worker = new engine.Worker();
    command({ cmd: "register", algorithms: ["layered"] });
  }
  return command({ cmd: "layout", graph });
}
