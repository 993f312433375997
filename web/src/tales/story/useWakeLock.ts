import { useEffect } from "react";

/** Nobody touches the screen during a story, so it would go dark. A browser may refuse, or lack the means. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    const lock = wanted ? navigator.wakeLock?.request().catch(() => null) : null;
    return () => void lock?.then((held) => held?.release());
  }, [wanted]);
}
