/** From a demonstration's key poses to the pose at any moment. */
import type { Demonstration, KeyPose } from "../../wire.ts";

type Arm = KeyPose["left_arm"];

export function tellingPose({ key_poses }: Demonstration): KeyPose | undefined {
  return key_poses.find((pose) => pose.telling) ?? key_poses[0];
}

/** The key poses loop, so the first is reached from the last. */
export function poseAt({ key_poses }: Demonstration, seconds: number): KeyPose | undefined {
  let left = seconds % key_poses.reduce((sum, pose) => sum + pose.reach_s + pose.hold_s, 0);
  for (const [index, pose] of key_poses.entries()) {
    if (left < pose.reach_s) return between(key_poses.at(index - 1) ?? pose, pose, left / pose.reach_s);
    left -= pose.reach_s + pose.hold_s;
    if (left < 0) return pose;
  }
  return key_poses.at(-1);
}

function between(from: KeyPose, to: KeyPose, progress: number): KeyPose {
  const eased = (1 - Math.cos(Math.PI * progress)) / 2;
  const mix = (start: number, end: number) => start + eased * (end - start);
  const arm = (start: Arm, end: Arm): Arm => [mix(start[0], end[0]), mix(start[1], end[1])];
  return {
    ...to,
    left_arm: arm(from.left_arm, to.left_arm),
    right_arm: arm(from.right_arm, to.right_arm),
    left_knee: mix(from.left_knee, to.left_knee),
    right_knee: mix(from.right_knee, to.right_knee),
    legs_apart_deg: mix(from.legs_apart_deg, to.legs_apart_deg),
    crouch: mix(from.crouch, to.crouch),
    bend: mix(from.bend, to.bend),
    lean_deg: mix(from.lean_deg, to.lean_deg),
    turn_deg: mix(from.turn_deg, to.turn_deg),
    hop: mix(from.hop, to.hop),
    telling: (to.telling && eased > 0.8) || (from.telling && eased < 0.2),
  };
}
