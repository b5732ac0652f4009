// What elk.ts uses of the version of elkjs that package.json pins.
declare module "elkjs/lib/elk-worker.min.js" {
  import type { ElkNode } from "elkjs/lib/elk-api.js";

  const engine: {
    Worker: new () => {
      onmessage: (message: { data: { data?: ElkNode; error?: unknown } }) => unknown;
      dispatcher: { saveDispatch: (message: { data: object }) => void };
    };
  };
  export default engine;
}
