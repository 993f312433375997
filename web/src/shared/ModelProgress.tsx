import { useModels } from "./useModels.ts";
import type { ModelStatus } from "./wire.ts";

/** The models that are on their way or have failed, or only those with this purpose. Shows nothing when there are none. */
export function ModelProgress({ purpose }: { purpose?: string }) {
  const notable = useModels(purpose).filter(({ state }) => state !== "ready" && state !== "missing");
  if (notable.length === 0) return null;
  return (
    <ul aria-label="Models" className="grid w-full gap-4 rounded-3xl bg-white p-5 text-left text-ink shadow-sm">
      {notable.map((model) => (
        <li key={model.name}>{model.state === "failed" ? <Failure {...model} /> : <Download {...model} />}</li>
      ))}
    </ul>
  );
}

function Download({ name, purpose, state, done_bytes, total_bytes }: ModelStatus) {
  const percent = state === "converting" ? 100 : Math.floor((100 * done_bytes) / Math.max(total_bytes, 1));
  return (
    <>
      <div className="flex flex-wrap justify-between gap-x-4">
        <span className="font-semibold first-letter:uppercase">
          {purpose} <span className="font-normal text-stone-600">({name})</span>
        </span>
        <span className="text-stone-600 tabular-nums">
          {state === "converting" ? "Preparing it, just this once" : `${mb(done_bytes)} of ${mb(total_bytes)} MB`}
        </span>
      </div>
      <div
        role="progressbar"
        aria-label={name}
        aria-valuenow={state === "converting" ? undefined : percent}
        className="mt-2 h-3 overflow-hidden rounded-full bg-stone-200"
      >
        <div
          className={`h-full bg-forest transition-[width] ${state === "converting" ? "motion-safe:animate-pulse" : ""}`}
          style={{ width: `${percent}%` }}
        />
      </div>
    </>
  );
}

function Failure({ name, purpose, error }: ModelStatus) {
  return (
    <div role="alert" className="text-red-900">
      <p className="font-semibold first-letter:uppercase">
        {purpose} <span className="font-normal">({name})</span>
      </p>
      <p>{error}</p>
    </div>
  );
}

function mb(bytes: number): string {
  return Math.round(bytes / 1e6).toLocaleString("en");
}
