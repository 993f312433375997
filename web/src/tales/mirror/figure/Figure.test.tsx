import { act, render, screen } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import type { KeyPose } from "../../wire.ts";
import { Figure } from "./Figure.tsx";
import { poseAt } from "./motion.ts";
import { skeletonOf } from "./skeleton.ts";

const AT_EASE: KeyPose = {
  reach_s: 1,
  hold_s: 0,
  left_arm: [10, 10],
  right_arm: [10, 10],
  left_knee: 0,
  right_knee: 0,
  legs_apart_deg: 3,
  crouch: 0,
  bend: 0,
  lean_deg: 0,
  turn_deg: 0,
  hop: 0,
  telling: false,
};
const REACHING: KeyPose = { ...AT_EASE, hold_s: 1, left_arm: [170, 170], telling: true };
const demonstration = { key_poses: [REACHING, AT_EASE] };

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function drawingsOverTime(reducedMotion: boolean): Set<string> {
  vi.useFakeTimers();
  vi.stubGlobal("matchMedia", () => ({ matches: reducedMotion }));
  render(<Figure demonstration={demonstration} label="Reach!" />);
  const drawings = Array.from({ length: 6 }, () => {
    act(() => vi.advanceTimersByTime(450));
    return screen.getByRole("img", { name: "Reach!" }).innerHTML;
  });
  return new Set(drawings);
}

test("key poses are reached, held and looped", () => {
  const angles = [0, 0.5, 1.5, 2.5, 3.5].map((seconds) => Math.round(poseAt(demonstration, seconds)?.left_arm[0] ?? 0));
  expect(angles).toEqual([10, 90, 170, 90, 90]);
});

test("feet stay on the floor in a crouch, and leave it in a hop", () => {
  const footY = (pose: Partial<KeyPose>) => skeletonOf({ ...AT_EASE, ...pose }, false).sides[0]?.foot.y ?? Number.NaN;
  expect(footY({ crouch: 1 })).toBeCloseTo(footY({}));
  expect(footY({ hop: 0.1 })).toBeLessThan(footY({}) - 20);
});

test("the figure moves", () => {
  expect(drawingsOverTime(false).size).toBeGreaterThan(3);
});

test("with reduced motion it keeps still", () => {
  expect(drawingsOverTime(true).size).toBe(1);
});
