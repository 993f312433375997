import { expect, test } from "vitest";
import { advance, CLOSED, type Happening, moodOf, musicLevelOf } from "./state.ts";

const VOICED: Happening = { type: "line_voiced", line_id: 1, text: "Hello.", sound: null };
const WATCHING: Happening = { type: "watching_began", challenge_id: "c" };
const OFFER: Happening = { type: "choices_offered", choices: [] };
const sounding = (text: string | null): Happening => ({ type: "line_sounding", text });
const after = (...happenings: Happening[]) =>
  happenings.reduce(advance, advance(advance(CLOSED, { type: "opening" }), { type: "connecting" }));

test("the caption follows the sound, and stays to be answered", () => {
  expect(after(VOICED).caption).toBe("");
  expect(after(VOICED, sounding("Who?"), sounding(null), { type: "listening_began" }).caption).toBe("Who?");
});

test("Puck's mood follows the story", () => {
  expect(moodOf(after())).toBe("asleep");
  expect(moodOf(after(VOICED, sounding("Hello.")))).toBe("speaking");
  expect(moodOf(after(VOICED, sounding("Hello."), sounding(null)))).toBe("thinking");
  expect(moodOf(after(VOICED, { type: "listening_began" }))).toBe("listening");
  expect(moodOf(after(VOICED, WATCHING, sounding("Higher!"), sounding(null)))).toBe("watching");
  expect(moodOf(after(VOICED, { type: "drafting_began" }))).toBe("asleep");
});

test("the child's words stay for the first line of the reply, and no longer", () => {
  const replying = after(VOICED, { type: "child_heard", text: "A cat." }, sounding("A cat came."));
  expect(replying.heard).toBe("A cat.");
  expect(advance(replying, sounding("She purred.")).heard).toBe("");
  expect([sounding(null), sounding("She purred.")].reduce(advance, replying).heard).toBe("");
});

test("energy that was stored earlier is shown but not cheered", () => {
  const stored: Happening = { type: "energy_changed", energy: 30, earned: false };
  expect(after(stored)).toMatchObject({ energy: 30, cheers: 0 });
  expect(after(stored, { type: "energy_changed", energy: 45, earned: true })).toMatchObject({ energy: 45, cheers: 1 });
});

test("a dropped connection takes away what can no longer be answered, and keeps a pause", () => {
  const dropped = after(VOICED, OFFER, { type: "pause_changed", reason: "button" }, { type: "connecting" });
  expect(dropped).toMatchObject({ stage: "waking", task: null, paused: "button" });
});

test("a device that comes back takes away its own trouble, and no other", () => {
  const camera = (trouble: string): Happening => ({ type: "device_changed", device: "camera", stream: null, trouble });
  const state = after({ type: "trouble_met", message: "The disk is full." }, camera("No camera."), camera(""));
  expect(Object.values(state.troubles).filter(Boolean)).toEqual(["The disk is full."]);
});

test("music ducks under both voices and stops for a pause", () => {
  const moments: Happening[] = [
    WATCHING,
    sounding("Hello."),
    { type: "listening_began" },
    { type: "pause_changed", reason: "asked" },
  ];
  expect(moments.map((moment) => musicLevelOf(after(VOICED, moment)))).toEqual(["full", "ducked", "ducked", "silent"]);
});
