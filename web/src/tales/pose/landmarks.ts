import type { Pose } from "../wire.ts";

/** The server refuses a frame with more. */
export const MAX_PEOPLE = 3;

/** The joints that moves are judged by, and their places among MediaPipe's 33. */
const JOINTS = {
  nose: 0,
  left_shoulder: 11,
  right_shoulder: 12,
  left_elbow: 13,
  right_elbow: 14,
  left_wrist: 15,
  right_wrist: 16,
  left_hip: 23,
  right_hip: 24,
  left_knee: 25,
  right_knee: 26,
  left_ankle: 27,
  right_ankle: 28,
};

export function nameLandmarks(found: readonly { x: number; y: number; visibility: number }[]): Pose["landmarks"] {
  const named: Pose["landmarks"] = {};
  for (const [joint, index] of Object.entries(JOINTS)) {
    const point = found[index];
    // JSON has no NaN, and the server would end the story over one.
    if (point && Number.isFinite(point.x + point.y + point.visibility)) {
      named[joint] = [point.x, point.y, point.visibility];
    }
  }
  return named;
}

/** The mean luma of RGBA pixels, from 0 for black to 1 for white. */
export function brightnessOf(pixels: Uint8ClampedArray): number {
  const weights = [299, 587, 114, 0];
  const luma = pixels.reduce((sum, value, index) => sum + value * (weights[index % 4] ?? 0), 0);
  return luma / (255_000 * (pixels.length / 4));
}
