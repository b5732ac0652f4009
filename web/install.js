// Runs `npm ci` unless what is installed already fits the lock file. With --dev, that includes the
// linters and the browser driver, which bundling does not need.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const lock = readFileSync("package-lock.json", "utf8");
const stamp = (kind) => `node_modules/.installed-${kind}.json`;
const has = (kind) => existsSync(stamp(kind)) && readFileSync(stamp(kind), "utf8") === lock;

const kind = process.argv.includes("--dev") ? "dev" : "build";
if (!has(kind) && !has("dev")) {
  const scope = kind === "dev" ? "--include=dev" : "--omit=dev";
  // Through a shell, since on Windows npm is a batch file.
  execSync(`npm ci ${scope} --loglevel=error`, { stdio: ["ignore", 2, 2] });
  writeFileSync(stamp(kind), lock);
}
