/** Where the figure's joints are in a pose. The floor is y = 0 and up is negative, as in SVG. */
import type { KeyPose } from "../../wire.ts";

export interface Spot {
  x: number;
  y: number;
}

export interface Side {
  /** 1 for the side that is drawn on the right when the figure faces the child. */
  sign: number;
  shoulder: Spot;
  elbow: Spot;
  hand: Spot;
  hip: Spot;
  knee: Spot;
  foot: Spot;
}

export interface Skeleton {
  head: Spot;
  headTiltDeg: number;
  neck: Spot;
  hips: Spot;
  sides: Side[];
  /** The sine and cosine of how far the figure has turned away from the child. */
  turn: { sin: number; cos: number };
}

const HEIGHT = 250;
const TORSO = 64;
const NECK = 33;
const UPPER_ARM = 40;
const FOREARM = 40;
const THIGH = 42;
const SHIN = 42;
const SHOE = 9;
/** A bow towards the child would only look like shrinking, so the figure turns to bend. */
const TURN_TO_BEND_DEG = 72;

/** x is across the body, and z is forwards. */
type Place = [x: number, y: number, z: number];

const radians = (degrees: number) => (degrees * Math.PI) / 180;

function swung([x, y, z]: Place, length: number, outDeg: number, forwardDeg = 0): Place {
  const [out, forward] = [radians(outDeg), radians(forwardDeg)];
  const inPlane = length * Math.cos(out);
  return [x + length * Math.sin(out), y + inPlane * Math.cos(forward), z + inPlane * Math.sin(forward)];
}

export function skeletonOf(pose: KeyPose, seated: boolean): Skeleton {
  const tiltDeg = (seated ? 48 : 82) * pose.bend + 22 * pose.crouch;
  const neck = swung([0, 0, 0], -TORSO, -pose.lean_deg, -tiltDeg);
  const head = swung(neck, -NECK, -pose.lean_deg, -0.8 * tiltDeg);
  const limbs = [
    { sign: -1, arm: pose.left_arm, lift: pose.left_knee },
    { sign: 1, arm: pose.right_arm, lift: pose.right_knee },
  ].map(({ sign, arm, lift }) => {
    const shoulder: Place = [neck[0] + 21 * sign, neck[1] + 11, neck[2]];
    const elbow = swung(shoulder, UPPER_ARM, sign * arm[0]);
    const hip: Place = [13 * sign, 0, 0];
    // Knees also open outwards, as a frog's do, because from the front that is what shows that they are bent.
    const kneeOutDeg = pose.legs_apart_deg + 44 * pose.crouch + 42 * lift + (seated ? 10 : 0);
    const knee = swung(hip, THIGH, sign * kneeOutDeg, seated ? 70 : 80 * pose.crouch + 95 * lift);
    const shinOutDeg = pose.legs_apart_deg - 34 * pose.crouch - 26 * lift;
    const foot = swung(knee, SHIN, sign * shinOutDeg, -30 * pose.crouch);
    return { sign, shoulder, elbow, hand: swung(elbow, FOREARM, sign * arm[1]), hip, knee, foot };
  });

  const angle = radians(pose.turn_deg + TURN_TO_BEND_DEG * Math.min(1, 2.5 * pose.bend));
  const turn = { sin: Math.sin(angle), cos: Math.cos(angle) };
  const raised = Math.max(...limbs.map(({ foot }) => foot[1])) + SHOE + HEIGHT * pose.hop;
  const behind = seated ? 0 : 24 * pose.bend;
  const spot = ([x, y, z]: Place): Spot => ({ x: x * turn.cos + (z - behind) * turn.sin, y: y - raised });
  return {
    head: spot(head),
    headTiltDeg: pose.lean_deg + 0.6 * tiltDeg * turn.sin,
    neck: spot(neck),
    hips: spot([0, 0, 0]),
    turn,
    sides: limbs.map(({ sign, shoulder, elbow, hand, hip, knee, foot }) => ({
      sign,
      shoulder: spot(shoulder),
      elbow: spot(elbow),
      hand: spot(hand),
      hip: spot(hip),
      knee: spot(knee),
      foot: spot(foot),
    })),
  };
}
