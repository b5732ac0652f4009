// The Node half of harness.hpp: reads the jobs that a test wrote, and writes back their results.
import { readFileSync, writeFileSync } from "node:fs";

const TRUTHY = [true, 500, 0.5, {}, "yes", -1];
const FALSY = [false, 0, undefined, null, "", NaN];

/** A job's guards, each with another of the values that JavaScript takes as true or as false. */
export function looseGuards({ guards }) {
  const loose = ([name, on], i) => [name, (on ? TRUTHY : FALSY)[i % TRUTHY.length]];
  return Object.entries(guards).map(loose);
}

/** Calls `play`, which may be async, on each job in turn. A throw becomes that job's `{error}`. */
export async function serve(play) {
  const [jobsFile, resultsFile] = process.argv.slice(2);
  const results = [];
  for (const job of JSON.parse(readFileSync(jobsFile, "utf8"))) {
    try {
      results.push(await play(job));
    } catch (error) {
      results.push({ error: String(error?.stack ?? error) });
    }
  }
  writeFileSync(resultsFile, JSON.stringify(results));
}
