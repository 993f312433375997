import { useEffect, useRef } from "react";
import type { Pose } from "../../shared/wire.ts";
import { Star } from "./Star.tsx";

interface Props {
  camera: MediaStream | null;
  pose: Pose | null;
  challenge: string;
  cheering: boolean;
}

const BURST_ANGLES = Array.from({ length: 18 }, (_, index) => 20 * index);

export function Mirror({ camera, pose, challenge, cheering }: Props) {
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    if (video.current) video.current.srcObject = camera;
  }, [camera]);

  return (
    <div className="tales-mirror relative" data-watching={Boolean(challenge)}>
      <div className="tales-glass relative size-full overflow-hidden">
        {camera ? (
          <div className="size-full -scale-x-100">
            <video
              ref={video}
              autoPlay
              muted
              playsInline
              aria-label="You, in the mirror"
              className="size-full object-cover"
            />
            {pose && <HandSparkles pose={pose} />}
          </div>
        ) : (
          <svg viewBox="-60 -45 120 90" aria-hidden className="size-full text-amber-100">
            <path d="M-60 10-5-45H10L-60 25ZM-60 33 18-45H22L-60 37Z" fill="#fff" opacity="0.1" />
            <Star transform="scale(1.7)" className="text-amber-200" />
            <Star transform="translate(30 -18) rotate(20) scale(0.5)" />
            <Star transform="translate(-28 17) rotate(-15) scale(0.6)" />
            <Star transform="translate(24 22) scale(0.3)" />
          </svg>
        )}
      </div>
      <svg viewBox="-60 -13 120 26" aria-hidden className="absolute top-0 left-1/4 w-1/2 -translate-y-2/5">
        {[1, -1].map((side) => (
          <g key={side} transform={`scale(${side} 1)`} stroke="#14532d" strokeWidth="0.6">
            <path d="M28 2Q42-7 58 2Q42 10 28 2Z" fill="#4ade80" />
            <path d="M14 0Q26-15 42-10Q32 4 14 0ZM14 1Q28 1 36 12Q20 13 14 1Z" fill="#22c55e" />
            <path d="M4 0Q14-9 30-1Q16 8 4 0Z" fill="#86efac" />
          </g>
        ))}
        <circle r="11" fill="#b45309" stroke="#fde68a" strokeWidth="1.5" />
        <Star transform="scale(0.8)" className="text-amber-200" />
      </svg>
      {challenge && (
        <p className="absolute inset-x-0 bottom-[6%] mx-auto w-fit rounded-full bg-amber-300 px-[3vmin] text-[clamp(1.2rem,5.5vmin,4rem)] font-bold text-indigo-950 shadow-lg">
          {challenge}
        </p>
      )}
      {cheering && (
        <svg
          viewBox="-100 -75 200 150"
          aria-hidden
          className="absolute inset-0 size-full overflow-visible text-amber-300"
        >
          {BURST_ANGLES.map((angle, index) => (
            <g key={angle} transform={`rotate(${angle}) scale(${1 - 0.22 * (index % 3)})`}>
              <Star className="tales-burst" />
            </g>
          ))}
        </svg>
      )}
    </div>
  );
}

/** Cropped just as the video is, so that the stars land on the hands. */
function HandSparkles({ pose }: { pose: Pose }) {
  return (
    <svg
      viewBox={`0 0 ${100 * pose.aspect} 100`}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden
      className="absolute inset-0 size-full text-amber-300"
    >
      {["left_wrist", "right_wrist"].map((joint) => {
        const [x, y, visibility] = pose.landmarks[joint] ?? [0, 0, 0];
        const place = `translate(${100 * pose.aspect * x} ${100 * y}) scale(0.55)`;
        return visibility > 0.5 && <Star key={joint} transform={place} stroke="#fff" />;
      })}
    </svg>
  );
}
