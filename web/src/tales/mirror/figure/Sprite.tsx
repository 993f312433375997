import type { KeyPose } from "../../wire.ts";
import { type Side, type Skeleton, type Spot, skeletonOf } from "./skeleton.ts";

const SKIN = "#f6c79b";
const HAIR = "#d9662a";
const INK = "#3b2417";
const TUNIC = "#22a559";
const TRIM = "#a3e635";
const GOLD = "#fde047";
const TWINKLE = "M0-11Q2-2 11 0 2 2 0 11-2 2-11 0-2-2 0-11Z";

const through = (...spots: Spot[]) => `M${spots.map(({ x, y }) => `${x} ${y}`).join("L")}`;
const at = ({ x, y }: Spot) => `translate(${x} ${y})`;

/** A little Puck in one pose. */
export function Sprite({ pose, seated }: { pose: KeyPose; seated: boolean }) {
  const body = skeletonOf(pose, seated);
  const { sin, cos } = body.turn;
  const behind = ({ sign }: Side) => sign * sin > 0.3;
  return (
    <g strokeLinecap="round" strokeLinejoin="round" fill="none">
      <ellipse rx={58 - 130 * pose.hop} ry="9" fill="#000" opacity="0.25" />
      {seated && <Toadstool top={body.hips.y + 6} />}
      {cos >= 0 && <Wings {...body} />}
      {body.sides.filter(behind).map((side) => (
        <Arm key={side.sign} {...side} />
      ))}
      {body.sides.map((side) => (
        <Leg key={side.sign} side={side} toes={Math.max(-1, Math.min(1, side.sign * cos + 2 * sin))} />
      ))}
      <Tunic {...body} />
      {cos < 0 && <Wings {...body} />}
      <g transform={`${at(body.head)} rotate(${body.headTiltDeg})`}>
        <Head sin={sin} cos={cos} beaming={pose.telling} />
      </g>
      {body.sides.map((side) => behind(side) || <Arm key={side.sign} {...side} />)}
      {pose.telling &&
        body.sides.map(({ sign, hand }) => (
          <g key={sign} transform={`${at(hand)} scale(${sign} 1)`} fill={GOLD}>
            <path d={TWINKLE} transform="translate(21 -14)" />
            <path d={TWINKLE} transform="translate(23 12) scale(0.55)" />
          </g>
        ))}
    </g>
  );
}

function Arm({ shoulder, elbow, hand }: Side) {
  return (
    <>
      <path d={through(shoulder, elbow, hand)} stroke="#14532d" strokeWidth="17" />
      <path d={through(shoulder, elbow, hand)} stroke="#4ade80" strokeWidth="13" />
      <circle transform={at(hand)} r="10.5" fill={SKIN} stroke="#d48f5c" strokeWidth="1.5" />
    </>
  );
}

/** `toes` is which way the shoe points, from -1 for left to 1 for right. */
function Leg({ side: { hip, knee, foot }, toes }: { side: Side; toes: number }) {
  return (
    <>
      <path d={through(hip, knee, foot)} stroke="#f59e0b" strokeWidth="16" />
      <g transform={at(foot)}>
        <path d={`M0 1H${9 * toes}`} stroke="#15803d" strokeWidth="18" />
        <path d={`M${10 * toes} 4Q${22 * toes} 4 ${24 * toes} -6`} stroke="#15803d" strokeWidth="8" />
        <circle cx={24 * toes} cy="-9" r="4.5" fill={GOLD} />
      </g>
    </>
  );
}

function Tunic({ neck, hips, turn }: Skeleton) {
  const [across, up] = [neck.x - hips.x, hips.y - neck.y];
  const lengthwise = Math.max(0.5, Math.hypot(across, up) / 64);
  const widthwise = 0.75 + 0.25 * Math.abs(turn.cos);
  const tiltDeg = (Math.atan2(across, up) * 180) / Math.PI;
  return (
    <g transform={`${at(hips)} rotate(${tiltDeg}) scale(${widthwise} ${lengthwise})`}>
      <path d="M-19-62H19L29 9 17 3 10 14 0 5-10 14-17 3-29 9Z" fill={TUNIC} stroke={TUNIC} strokeWidth="6" />
      <path d="M-26-14H26" stroke="#7c4a1e" strokeWidth="8" />
      {turn.cos > 0 && <circle cx={22 * turn.sin} cy="-14" r="6" fill={GOLD} />}
      <path d="M-22-63H22L17-44 7-51 0-39-7-51-17-44Z" fill={TRIM} />
    </g>
  );
}

function Wings({ neck, headTiltDeg, turn }: Skeleton) {
  return [-1, 1].map((sign) => (
    <path
      key={sign}
      transform={`${at(neck)} rotate(${headTiltDeg}) translate(0 24) scale(${sign * turn.cos - 0.7 * turn.sin} 1)`}
      d="M4 0C22-42 66-50 64-22 62-2 36 6 4 6 32 6 52 20 44 32 34 44 12 24 4 6Z"
      fill="#cffafe"
      fillOpacity="0.45"
      stroke="#ecfeff"
      strokeWidth="1.5"
    />
  ));
}

function Head({ sin, cos, beaming }: Skeleton["turn"] & { beaming: boolean }) {
  return (
    <>
      {[-1, 1].map((sign) => (
        <path key={sign} transform={`scale(${sign * cos} 1)`} d="M30-6Q44-10 56-22 54 8 30 14Z" fill={SKIN} />
      ))}
      <ellipse rx="37" ry="34" fill={HAIR} />
      {cos > -0.2 && (
        <g transform={`translate(${11 * sin} 2) scale(${0.7 + 0.3 * cos} 1)`}>
          <ellipse rx="35" ry="32" fill={SKIN} />
          {[-1, 1].map((sign) => (
            <g key={sign} transform={`translate(${14 * sign + 6 * sin} 2)`}>
              <ellipse cx={8 * sign} cy="12" rx="6.5" ry="4.5" fill="#f4848a" opacity="0.65" />
              <ellipse rx="5.5" ry="7" fill={INK} />
              <circle cx="2" cy="-3" r="2.2" fill="#fff" />
            </g>
          ))}
          <g transform={`translate(${7 * sin} 16)`} stroke="#7f1d1d" strokeWidth="2.5">
            {beaming ? <path d="M-8 0H8Q7 10 0 10T-8 0Z" fill="#7f1d1d" /> : <path d="M-8 1Q0 9 8 1" />}
          </g>
        </g>
      )}
      <path d="M-36-6Q-35-34 0-34T36-6Q26-9 22-17 15-9 4-17-4-8-14-16-22-8-36-6Z" fill={HAIR} />
      <g transform={`scale(${cos < 0 ? -1 : 1} 1)`}>
        <path d="M-34-22Q-26-62 14-67 36-69 44-52 30-57 25-49 32-37 34-22 0-36-34-22Z" fill={TUNIC} />
        <circle cx="45" cy="-50" r="5.5" fill={GOLD} />
      </g>
      <path d="M-35-22Q0-37 35-22" stroke={TRIM} strokeWidth="7.5" />
    </>
  );
}

function Toadstool({ top }: { top: number }) {
  return (
    <>
      <path d={`M0 ${top + 20}V-14`} stroke="#fef3c7" strokeWidth="30" />
      <g transform={`translate(0 ${top})`}>
        <path d="M-62 26Q-60-4 0-4T62 26Q0 36-62 26Z" fill="#ef4444" />
        {[-46, 0, 46].map((x) => (
          <ellipse key={x} cx={x} cy="17" rx="7" ry="5" fill="#fff" />
        ))}
      </g>
    </>
  );
}
