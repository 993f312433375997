import { useEffect, useEffectEvent, useState } from "react";

const WARNING_S = 20;
const LEAST_READING_S = 25;
/** A fraction of an ordinary reader's pace. */
const READING_S_PER_CHARACTER = 0.4;
/** Each comes at the end of a press, so the warning does not vanish from under a finger. */
const SIGNS_OF_LIFE = ["click", "keyup", "input", "wheel", "touchmove"];

export function readingTimeS(words: string): number {
  return Math.ceil(Math.max(LEAST_READING_S, words.length * READING_S_PER_CHARACTER));
}

/** Calls `clear` after `quietS`, if given, and then a warning, whose seconds left it gives. A touch starts again. */
export function useClearing(quietS: number | null, clear: () => void): number | null {
  const [leftS, setLeftS] = useState<number | null>(null);
  const timeUp = useEffectEvent(clear);

  useEffect(() => {
    if (quietS === null) return;
    let idleS = 0;
    function restart() {
      idleS = 0;
      setLeftS(null);
    }
    const timer = setInterval(() => {
      const left = quietS + WARNING_S - ++idleS;
      if (left <= 0) timeUp();
      else if (left <= WARNING_S) setLeftS(left);
    }, 1000);
    for (const sign of SIGNS_OF_LIFE) addEventListener(sign, restart);
    return () => {
      clearInterval(timer);
      for (const sign of SIGNS_OF_LIFE) removeEventListener(sign, restart);
      restart();
    };
  }, [quietS]);

  return leftS;
}
