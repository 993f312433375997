import { useEffect, useEffectEvent, useState } from "react";

const WARNING_S = 20;
const LEAST_READING_S = 25;
/** About a third of an ordinary reader's pace. */
const READING_S_PER_CHARACTER = 0.3;
/** Each comes at the end of a press, so the warning does not vanish from under a finger. */
const SIGNS_OF_LIFE = ["click", "keyup", "wheel", "touchmove"];

/** Calls `clear` once there has been time to read, and a warning. Any touch starts the wait again. */
export function useClearing(due: boolean, characters: number, clear: () => void): number | null {
  const [idleS, setIdleS] = useState(0);
  const leftS = Math.ceil(Math.max(LEAST_READING_S, characters * READING_S_PER_CHARACTER)) + WARNING_S - idleS;

  useEffect(() => {
    if (!due) return;
    const restart = () => setIdleS(0);
    const timer = setInterval(() => setIdleS((before) => before + 1), 1000);
    for (const sign of SIGNS_OF_LIFE) addEventListener(sign, restart);
    return () => {
      clearInterval(timer);
      for (const sign of SIGNS_OF_LIFE) removeEventListener(sign, restart);
      restart();
    };
  }, [due]);

  const timeUp = useEffectEvent(clear);
  useEffect(() => {
    if (leftS <= 0) timeUp();
  }, [leftS]);

  return due && leftS <= WARNING_S ? leftS : null;
}
