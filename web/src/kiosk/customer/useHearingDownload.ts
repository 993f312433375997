import { HEARING, useModels } from "../../shared/useModels.ts";

/** How much of the hearing model has arrived, from 0 to 1, or null when it is not on its way. */
export function useHearingDownload(): number | null {
  const [model] = useModels(HEARING);
  const coming = model?.state === "downloading" || model?.state === "converting";
  return coming ? model.done_bytes / Math.max(model.total_bytes, 1) : null;
}
