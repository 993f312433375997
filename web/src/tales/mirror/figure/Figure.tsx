import { useEffect, useState } from "react";
import type { Demonstration } from "../../wire.ts";
import { poseAt, tellingPose } from "./motion.ts";
import { Sprite } from "./Sprite.tsx";

interface Props {
  demonstration: Demonstration;
  /** The move's name, for those who cannot see the figure. */
  label: string;
  seated?: boolean;
  className?: string;
}

/** A puppet's pace. Redrawing 60 times a second would take cores that the models need. */
const FRAME_MS = 66;

/** Plays a move over and over, or holds its most telling pose for someone who has asked for reduced motion. */
export function Figure({ demonstration, label, seated = false, className }: Props) {
  const [seconds, setSeconds] = useState<number | null>(null);
  useEffect(() => {
    const reduced = window.matchMedia?.("(prefers-reduced-motion: reduce)");
    const startMs = performance.now();
    const draw = () => setSeconds(reduced?.matches ? null : (performance.now() - startMs) / 1000);
    const timer = setInterval(draw, FRAME_MS);
    return () => clearInterval(timer);
  }, []);

  const pose = seconds === null ? tellingPose(demonstration) : poseAt(demonstration, seconds);
  return (
    <svg viewBox="-140 -308 280 322" role="img" aria-label={label} className={className}>
      {pose && <Sprite pose={pose} seated={seated} />}
    </svg>
  );
}
