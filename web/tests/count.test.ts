import assert from "node:assert/strict";
import { test } from "node:test";
import { countIn } from "../src/editor/count";

void test("a count is read as people type it", () => {
  for (const typed of ["1500", " 1500 ", "+1500", "01500", "1,500", "1 500", "1\u202f500", "1_500", "1'500", "1500.0", "1.5e3", "15E+2", "１５００"]) {
    assert.equal(countIn(typed), 1500, typed);
  }
  assert.equal(countIn("1,000,000,000"), 1e9);
});

void test("what is no count, or may be either of two, is refused", () => {
  for (const typed of ["", "0", "-3", "2.5", "1,5", "1.000", "1,000 000", "1e-2", "1e10", "0x10", "Infinity", "ten", "5 5"]) {
    assert.equal(countIn(typed), null, typed);
  }
});
