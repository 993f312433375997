import { afterEach, expect, test } from "vitest";
import type { PageConfig } from "../wire.ts";
import { loadPreferences, savePreferences, topicsIn } from "./preferences.ts";

const CONFIG: PageConfig = {
  modes: ["live", "agent"],
  exercise_modes: ["sky", "earth", "solar"],
  ways: ["any", "no_jumping", "seated"],
  youngest: 4,
  oldest: 12,
  max_typed_chars: 8,
  max_banned_topics: 3,
};
const USUAL = loadPreferences(CONFIG);

afterEach(() => {
  localStorage.clear();
  history.replaceState(null, "", "/");
});

test("what was chosen is remembered, and the address has the last word on the mode", () => {
  const rules = { age: 9, ways: "seated" as const, bedtime: true, banned_topics: ["wolves"] };
  savePreferences({ ...USUAL, focus: "sky", rules });
  history.replaceState(null, "", "?mode=Agent");
  expect(loadPreferences(CONFIG)).toMatchObject({ mode: "agent", focus: "sky", rules });
});

test.each(["{", "null", "7", '{"mode": 1, "rules": {"age": 99, "ways": "flying", "banned_topics": 4}}'])(
  "%s in storage gives the defaults",
  (kept) => {
    localStorage.setItem("goodfellow.tales", kept);
    expect(loadPreferences(CONFIG)).toEqual(USUAL);
  },
);

test("banned topics are kept within the server's limits", () => {
  expect(topicsIn(" wolves,, wolves; thunderstorms\nbees, cats", CONFIG)).toEqual(["wolves", "thunders", "bees"]);
});
