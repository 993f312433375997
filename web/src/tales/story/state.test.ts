import { expect, test } from "vitest";
import { advance, CLOSED, type Happening, moodOf } from "./state.ts";

const VOICED: Happening = { type: "line_voiced", line_id: 1, text: "Hello.", sample_rate_hz: 8000, pcm16_base64: "" };
const WATCHING: Happening = { type: "watching_began", challenge_id: "c", move: "arms_up", label: "Up!" };
const sounding = (text: string | null): Happening => ({ type: "line_sounding", text });
const after = (...happenings: Happening[]) =>
  happenings.reduce(advance, advance(advance(CLOSED, { type: "opening" }), { type: "connected" }));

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
});

test("the child's words stay for the first line of the reply, and no longer", () => {
  const replying = after(VOICED, { type: "child_heard", text: "A cat." }, sounding("A cat came."));
  expect(replying.heard).toBe("A cat.");
  expect(advance(replying, sounding("She purred.")).heard).toBe("");
});

test("energy stored before the story began is shown but not cheered", () => {
  const stored: Happening = { type: "energy_changed", energy: 30 };
  expect(after(stored)).toMatchObject({ energy: 30, gained: 0 });
  expect(after(stored, VOICED, { type: "energy_changed", energy: 45 })).toMatchObject({ energy: 45, gained: 15 });
});

test("trouble lets the story go on, a stop ends the challenge, and a new story forgets both", () => {
  const troubled = after(VOICED, WATCHING, { type: "trouble_met", message: "The disk is full." });
  expect(troubled).toMatchObject({ stage: "telling", trouble: "The disk is full." });
  const stopped = advance(troubled, { type: "stopped", message: "Lost." });
  expect(stopped).toMatchObject({ stage: "stopped", trouble: "Lost.", challenge: "" });
  expect(advance(stopped, { type: "opening" })).toEqual({ ...CLOSED, stage: "opening" });
});
