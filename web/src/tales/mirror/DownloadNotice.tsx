import { useModels } from "../../shared/useModels.ts";

/** The first story begins before its models have arrived, and a grown-up should know that it will get better. */
export function DownloadNotice() {
  const models = useModels();
  if (!models.some(({ state }) => state === "downloading" || state === "converting")) return null;
  const totalBytes = models.reduce((sum, { total_bytes }) => sum + total_bytes, 0);
  const doneBytes = models.reduce((sum, one) => sum + (one.state === "ready" ? one.total_bytes : one.done_bytes), 0);
  // Converting comes after the last byte.
  const percent = Math.min(99, Math.floor((100 * doneBytes) / Math.max(totalBytes, 1)));
  return (
    <p className="tales-small z-10 self-start rounded-full bg-indigo-950/85 px-[0.8em] py-[0.2em]">
      Puck is still unpacking, just this once: <b className="text-amber-200 tabular-nums">{percent}%</b>
    </p>
  );
}
