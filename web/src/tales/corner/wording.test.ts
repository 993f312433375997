import { expect, test } from "vitest";
import { periodOf, topicsIn, withPresent } from "./wording.ts";

test("topics are split however they were typed", () => {
  expect(topicsIn(" wolves,, wolves; thunder storms\r\nbees，cats ")).toEqual([
    "wolves",
    "thunder storms",
    "bees",
    "cats",
  ]);
});

test("a time that was set elsewhere is still offered, in its place", () => {
  expect(withPresent([1, 30, 730], 365).map(periodOf)).toEqual(["1 day", "30 days", "1 year", "2 years"]);
});
