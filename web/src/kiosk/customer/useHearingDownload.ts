import { useEffect, useState } from "react";
import type { ModelStatus } from "../../shared/wire";
import { call } from "../agent";

const POLL_MS = 2000;

/** How much of the hearing model has arrived, from 0 to 1, or null when it is not on its way. */
export function useHearingDownload(): number | null {
  const [share, setShare] = useState<number | null>(null);
  useEffect(() => {
    const timer = setInterval(async () => {
      const models = await call<ModelStatus[]>("GET", "/api/models").catch(() => []);
      const model = models.find(({ purpose }) => purpose === "Hearing speech");
      const coming = model?.state === "downloading" || model?.state === "converting";
      setShare(coming ? model.done_bytes / Math.max(model.total_bytes, 1) : null);
      if (model?.state === "ready") clearInterval(timer);
    }, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return share;
}
