import { useEffect, useState } from "react";
import { requestJson, within } from "./requests.ts";

const DEADLINE_MS = 10_000;
const RETRY_MS = 2000;

/** The JSON at one of the server's paths, which is asked for until it answers, and again for each new `version`. */
export function useFetched<T>(path: string, version = 0): T | null {
  const [value, setValue] = useState<T | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version is only a reason to ask again.
  useEffect(() => {
    let wanted = true;
    async function ask() {
      const body = await requestJson<T>(path, "GET", undefined, within(DEADLINE_MS)).catch(() => null);
      if (wanted && body) setValue(body);
      else if (wanted) setTimeout(ask, RETRY_MS);
    }
    void ask();
    return () => {
      wanted = false;
    };
  }, [path, version]);
  return value;
}
