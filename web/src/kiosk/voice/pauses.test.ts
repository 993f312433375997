import { expect, test } from "vitest";
import { LONGEST_MS, PAUSE_MS, PauseFinder, WAIT_TO_BEGIN_MS } from "./pauses.ts";

const FRAME_MS = 50;

/** When the recording ends. Speech is loud in three frames of five, as syllables are. */
function endsAtMs(room: number, ...spoken: [fromMs: number, toMs: number, loudness: number][]): number {
  const pauses = new PauseFinder();
  for (let atMs = FRAME_MS; ; atMs += FRAME_MS) {
    const voice = spoken.find(([fromMs, toMs]) => fromMs < atMs && atMs <= toMs)?.[2] ?? 0;
    if (pauses.finished(atMs, room + ((atMs / FRAME_MS + 2) % 5 < 3 ? voice : 0))) return atMs;
  }
}

test.each([0, 0.002, 0.03])("a slow speaker's pauses do not end it, in a room at %f", (room) => {
  expect(endsAtMs(room, [3000, 4000, 0.15], [6000, 7000, 0.08])).toBe(7000 + PAUSE_MS);
});

test("one word is enough, even at the very start", () => {
  expect(endsAtMs(0.001, [0, 250, 0.1])).toBe(250 + PAUSE_MS);
});

test("a knock is not the start of speech", () => {
  expect(endsAtMs(0.001, [1200, 1250, 0.9])).toBe(WAIT_TO_BEGIN_MS);
});

test("voices at other tables do not keep it going", () => {
  expect(endsAtMs(0.001, [0, 2000, 0.2], [2000, 30_000, 0.015])).toBe(2000 + PAUSE_MS);
});

test("it gives up on a steady din, and stops endless talk", () => {
  expect(endsAtMs(0.1)).toBe(WAIT_TO_BEGIN_MS);
  expect(endsAtMs(0.001, [0, 100_000, 0.1])).toBe(LONGEST_MS);
});
