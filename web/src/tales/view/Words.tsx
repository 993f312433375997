import { ModelProgress } from "../../shared/ModelProgress.tsx";
import type { StoryState } from "../story/state.ts";

const SIGNS: Record<Exclude<StoryState["stage"], "telling">, { text: string; button?: string }> = {
  closed: { text: "Come and make a story with Puck!", button: "Open the Magic Mirror" },
  opening: { text: "Ask a grown-up to allow the microphone and camera." },
  waking: { text: "Shh, Puck is waking up…" },
  finished: { text: "The End", button: "Another story" },
  needs_grown_up: { text: "Please go and tell a grown-up you trust.", button: "Start a new story" },
  stopped: { text: "", button: "Try again" },
};
const LARGE = "text-[clamp(1.5rem,6vmin,5rem)] leading-tight font-medium text-balance";

/** The page of the storybook under the mirror: captions, and whatever else there is to read or press. */
export function Words({ state, onBegin }: { state: StoryState; onBegin: () => void }) {
  const sign = state.stage === "telling" ? null : SIGNS[state.stage];
  return (
    <section className="relative mx-auto flex min-h-[28dvh] w-full max-w-[140vmin] flex-col items-center justify-center gap-[1.5vmin] rounded-[4vmin] border-[0.6vmin] border-amber-300 bg-amber-50 px-[4vmin] py-[2vmin] text-center text-indigo-950 shadow-2xl">
      <Turn state={state} />
      {sign?.text && <p className={LARGE}>{sign.text}</p>}
      <p role="log" aria-label="Puck says" className={`${LARGE} empty:hidden`}>
        {sign ? "" : state.caption}
      </p>
      {state.stage === "waking" && <ModelProgress />}
      {state.trouble && (
        <p role="alert" className="rounded-2xl bg-rose-100 px-4 py-1 text-[clamp(1rem,2.8vmin,2rem)] text-rose-900">
          {state.trouble}
        </p>
      )}
      {sign?.button && (
        <button
          type="button"
          onClick={onBegin}
          className="rounded-full bg-emerald-700 px-[6vmin] py-[1.8vmin] text-[clamp(1.4rem,4.6vmin,4rem)] font-semibold text-white shadow-[0_0.8vmin_0_var(--color-emerald-950)] transition hover:bg-emerald-600 active:translate-y-1"
        >
          {sign.button}
        </button>
      )}
    </section>
  );
}

function Turn({ state }: { state: StoryState }) {
  const listening = state.stage === "telling" && state.doing === "listening";
  return (
    <div role="status" className="absolute inset-x-4 top-0 flex -translate-y-4/5 justify-center">
      {(listening || state.heard) && (
        <p className="flex min-w-0 items-center gap-3 rounded-full border-[0.5vmin] border-white bg-emerald-700 px-[3vmin] py-[0.6vmin] text-[clamp(1.1rem,4vmin,3rem)] font-semibold text-white shadow-lg">
          <svg viewBox="0 0 24 24" aria-hidden className={`h-[1.2em] shrink-0 ${listening ? "tales-pulse" : ""}`}>
            <rect x="8.5" y="2" width="7" height="13" rx="3.5" fill="currentColor" />
            <path
              d="M5 11a7 7 0 0 0 14 0M12 18v4"
              fill="none"
              stroke="currentColor"
              strokeWidth="2"
              strokeLinecap="round"
            />
          </svg>
          {listening ? "Your turn!" : <q className="truncate">{state.heard}</q>}
        </p>
      )}
    </div>
  );
}
