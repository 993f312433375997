import { useEffect, useState } from "react";
import { requestJson, within } from "./requests.ts";
import type { ModelStatus } from "./wire.ts";

const POLL_MS = 1000;
/** A server that is converting a model is slow to answer, and its progress must not blink out meanwhile. */
const DEADLINE_MS = 30_000;

export const HEARING = "Hearing speech";

const allReady = (models: ModelStatus[]) => models.length > 0 && models.every(({ state }) => state === "ready");

/** How the server's models stand, or only those with this purpose. It is asked until they are all ready. */
export function useModels(purpose?: string): ModelStatus[] {
  const [models, setModels] = useState<ModelStatus[]>([]);
  useEffect(() => {
    let watching = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function poll() {
      const latest = (await fetchModels()).filter((model) => !purpose || model.purpose === purpose);
      if (!watching) return;
      setModels(latest);
      if (!allReady(latest)) timer = setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      watching = false;
      clearTimeout(timer);
    };
  }, [purpose]);
  return models;
}

/** A server that does not answer is downloading nothing, and whatever needs it says so itself. */
function fetchModels(): Promise<ModelStatus[]> {
  return requestJson<ModelStatus[]>("/api/models", "GET", undefined, within(DEADLINE_MS)).catch(() => []);
}
