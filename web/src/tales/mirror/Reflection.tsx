import { useEffect, useRef } from "react";
import { Star } from "../parts/Star.tsx";
import type { Pose } from "../wire.ts";

const SPARKLING = ["left_wrist", "right_wrist", "left_ankle", "right_ankle"];

/** The child as the camera sees them, in a gilt frame. */
export function Reflection({ camera, poses, watching }: { camera: MediaStream; poses: Pose[]; watching: boolean }) {
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    if (video.current) video.current.srcObject = camera;
  }, [camera]);

  return (
    <div className="tales-mirror relative" data-watching={watching}>
      <div className="tales-glass relative size-full -scale-x-100 overflow-hidden">
        <video
          ref={video}
          autoPlay
          muted
          playsInline
          aria-label="You, in the mirror"
          className="size-full object-cover"
        />
        {[...poses.entries()].map(([person, pose]) => (
          <Sparkles key={person} pose={pose} />
        ))}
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
    </div>
  );
}

/** Cropped just as the video is, so that the stars land on the hands and feet. */
function Sparkles({ pose }: { pose: Pose }) {
  return (
    <svg
      viewBox={`0 0 ${100 * pose.aspect} 100`}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden
      className="absolute inset-0 size-full text-amber-300"
    >
      {SPARKLING.map((joint) => {
        const [x, y, visibility] = pose.landmarks[joint] ?? [0, 0, 0];
        const place = `translate(${100 * pose.aspect * x} ${100 * y}) rotate(${(200 * pose.t) % 360})`;
        return (
          visibility > 0.5 && (
            <g key={joint} transform={place}>
              <Star transform="scale(0.5)" stroke="#fff" />
              <Star transform="translate(7 0) scale(0.18)" className="text-white" />
              <Star transform="translate(-4 6) scale(0.14)" />
              <Star transform="translate(-4 -7) scale(0.2)" className="text-amber-100" />
            </g>
          )
        );
      })}
    </svg>
  );
}
