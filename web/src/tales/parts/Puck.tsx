import { useEffect, useRef } from "react";
import type { Mood } from "../story/state.ts";

interface Props {
  mood: Mood;
  className?: string;
  loudness?: () => number;
}

const SKIN = "#f6c79b";
const INK = "#3b2417";
const GREEN = "url(#puck-green)";
/** As the painted figures have. */
const OUTLINE = { stroke: "#4a2c1a", strokeOpacity: 0.6, strokeWidth: 2.2, strokeLinejoin: "round" } as const;
const SIDES = [1, -1];
const LIP_INTERVAL_MS = 70;

/** Drawn about x = 0, so each side is the other's reflection. puck.css poses the parts by mood. */
export function Puck({ mood, className = "", loudness }: Props) {
  return (
    <div className={`tales-puck ${className}`} data-mood={mood}>
      <svg viewBox="-150 0 300 400" role="img" aria-label={`Puck is ${mood}`} className="size-full overflow-visible">
        <radialGradient id="puck-glow">
          <stop stopColor="#fde68a" stopOpacity="0.6" />
          <stop offset="1" stopColor="#fde68a" stopOpacity="0" />
        </radialGradient>
        <circle cy="220" r="170" fill="url(#puck-glow)" />
        <radialGradient id="puck-skin" cx="0.45" cy="0.42" r="0.62">
          <stop offset="0.55" stopColor="#fbd7b2" />
          <stop offset="1" stopColor="#eeb283" />
        </radialGradient>
        <linearGradient id="puck-green" x2="1" y2="0.7">
          <stop stopColor="#6cc46f" />
          <stop offset="1" stopColor="#238a55" />
        </linearGradient>
        {SIDES.map((side) => (
          <g key={side} transform={`scale(${side} 1)`}>
            <path
              className="puck-wing"
              d="M14 250C50 170 140 150 136 205 132 245 80 262 14 262 70 262 112 290 96 316 76 340 30 300 14 262Z"
              fill="#cffafe"
              fillOpacity="0.8"
              stroke="#7dbfd6"
              strokeWidth="2.5"
            />
            <path d="M18 310 21 362" stroke="#a16207" strokeWidth="19" strokeLinecap="round" />
            <path d="M9 358H32Q42 370 58 358 60 384 30 384H16Q6 382 9 358Z" fill="#15803d" {...OUTLINE} />
            <circle cx="59" cy="356" r="5.5" fill="#fde047" {...OUTLINE} />
          </g>
        ))}
        <path d="M-33 222H33L55 326 33 315 21 336 0 319-21 336-33 315-55 326Z" fill={GREEN} {...OUTLINE} />
        <path d="M-44 284H44" stroke="#7c4a1e" strokeWidth="12" />
        <circle cy="284" r="9" fill="#fde047" />
        <path d="M-36 222H36L28 250 12 240 0 258-12 240-28 250Z" fill="#a3e635" {...OUTLINE} />
        {SIDES.map((side) => (
          <g key={side} transform={`scale(${side} 1)`}>
            <g className={side === 1 ? "puck-arm puck-near-arm" : "puck-arm"}>
              <path d="M34 240V300" stroke="#1b9049" strokeWidth="18" strokeLinecap="round" />
              <circle cx="34" cy="308" r="13" fill={SKIN} {...OUTLINE} />
            </g>
          </g>
        ))}
        <g className="puck-head">
          <Head mood={mood} loudness={loudness} />
        </g>
        <Signs mood={mood} />
      </svg>
    </div>
  );
}

function Head({ mood, loudness }: Props) {
  return (
    <>
      <ellipse cy="142" rx="78" ry="66" fill="#c2551f" {...OUTLINE} />
      {SIDES.map((side) => (
        <g key={side} transform={`scale(${side} 1)`}>
          <path d="M62 146Q90 138 116 116 112 178 62 186Z" fill={SKIN} {...OUTLINE} />
          <path d="M72 156Q88 151 102 139 96 168 72 174Z" fill="#f0a088" />
        </g>
      ))}
      <ellipse cy="162" rx="71" ry="66" fill="url(#puck-skin)" {...OUTLINE} />
      <path
        d="M-72 146Q-70 90 0 90T72 146Q52 138 44 120 30 138 8 120-8 140-28 122-44 142-72 146Z"
        fill="#d9662a"
        {...OUTLINE}
      />
      <path d="M-70 112Q-52 26 30 16 76 12 92 48 62 36 52 54 66 82 70 112 0 84-70 112Z" fill={GREEN} {...OUTLINE} />
      <path d="M-72 114Q0 82 72 114" fill="none" stroke="#a3e635" strokeWidth="14" strokeLinecap="round" />
      <circle cx="93" cy="52" r="10" fill="#fde047" {...OUTLINE} />
      {SIDES.map((side) => (
        <g key={side} transform={`translate(${28 * side} 163)`}>
          <ellipse cx={19 * side} cy="25" rx="13" ry="9" fill="#f4848a" opacity="0.65" />
          {mood === "asleep" ? (
            <path d="M-13 0Q0 12 13 0" fill="none" stroke={INK} strokeWidth="4" strokeLinecap="round" />
          ) : (
            <g className="puck-eye">
              <ellipse rx="15" ry="17" fill="#fff" {...OUTLINE} />
              <g className="puck-pupil">
                <ellipse rx="10.5" ry="12.5" fill={INK} />
                <circle cx="3.5" cy="-5" r="4" fill="#fff" />
              </g>
            </g>
          )}
        </g>
      ))}
      <path d="M-5 182Q0 187 5 182" fill="none" stroke="#d48f5c" strokeWidth="3.5" strokeLinecap="round" />
      <Mouth mood={mood} loudness={loudness} />
    </>
  );
}

function Mouth({ mood, loudness }: Props) {
  const lips = useRef<SVGGElement>(null);
  useEffect(() => {
    const shape = lips.current;
    if (mood !== "speaking" || !loudness || !shape) return;
    const timer = setInterval(() => shape.style.setProperty("scale", `1 ${0.3 + loudness()}`), LIP_INTERVAL_MS);
    return () => {
      clearInterval(timer);
      shape.style.removeProperty("scale");
    };
  }, [mood, loudness]);

  return (
    <g transform="translate(0 196)">
      {mood === "asleep" || mood === "thinking" ? (
        <ellipse cy="6" rx="6" ry="5" fill="#7f1d1d" />
      ) : mood === "listening" || mood === "watching" ? (
        <path d="M-16 1Q0 16 16 1" fill="none" stroke="#7f1d1d" strokeWidth="4.5" strokeLinecap="round" />
      ) : (
        <g ref={lips}>
          <path d="M-19 0Q0 4 19 0 16 22 0 22T-19 0Z" fill="#7f1d1d" />
          <path d="M-10 18Q0 9 10 18 0 25-10 18Z" fill="#fb7185" />
        </g>
      )}
    </g>
  );
}

/** What a child who cannot read goes by: sound coming to an ear, a thought, or a snore. */
function Signs({ mood }: { mood: Mood }) {
  switch (mood) {
    case "listening":
      return (
        <g className="tales-in-turn" fill="none" stroke="#fde047" strokeWidth="8" strokeLinecap="round">
          <path d="M150 62Q186 108 162 164" />
          <path d="M136 76Q164 110 146 152" />
          <path d="M123 90Q141 112 130 140" />
        </g>
      );
    case "thinking":
      return (
        <g>
          <circle cx="-78" cy="78" r="7" fill="#fff" {...OUTLINE} />
          <rect x="-152" y="16" width="94" height="50" rx="25" fill="#fff" {...OUTLINE} />
          <g className="tales-in-turn" fill="#7c3aed">
            {[-129, -105, -81].map((x) => (
              <circle key={x} cx={x} cy="41" r="8" />
            ))}
          </g>
        </g>
      );
    case "asleep":
      return (
        <g
          className="tales-in-turn"
          fill="none"
          stroke="#fff"
          strokeWidth="5"
          strokeLinejoin="round"
          strokeLinecap="round"
        >
          <path d="M-92 84h14l-14 16h14" />
          <path d="M-118 52h18l-18 21h18" />
          <path d="M-146 14h24l-24 27h24" />
        </g>
      );
    default:
      return null;
  }
}
