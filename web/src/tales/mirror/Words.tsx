import { type FormEvent, useState } from "react";
import { focusOnArrival } from "../../shared/focus.ts";
import { Icon } from "../../shared/Icon.tsx";
import { RoundButton } from "../parts/buttons.tsx";
import { Caption, type Progress } from "../parts/Caption.tsx";
import type { StoryState } from "../story/state.ts";

interface Props {
  state: StoryState;
  /** Given while Puck speaks. */
  progress?: Progress;
  maxTypedChars: number;
  onTyped: (text: string) => void;
}

const SIGNS: Partial<Record<StoryState["stage"], string>> = {
  opening: "Ask a grown-up to allow the microphone and camera.",
  waking: "Shh, Puck is waking up…",
};

/** The page of the storybook under the stage: captions, whose turn it is, and a place to type. */
export function Words({ state, progress, maxTypedChars, onTyped }: Props) {
  const [typing, setTyping] = useState(false);
  const sign =
    state.task?.type === "queue_changed" ? "Puck is telling another story, and will come soon." : SIGNS[state.stage];

  function send(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget).get("words")).trim();
    if (text) onTyped(text);
    event.currentTarget.reset();
  }

  return (
    <section className="tales-words tales-paper relative flex min-h-[18dvh] flex-col items-center justify-center gap-[1.5vmin] px-[3.5vmin] pt-[max(1.2rem,2.6vmin)] pb-[max(0.6rem,2vmin)] text-center">
      <Turn state={state} />
      {sign && <p className="tales-large">{sign}</p>}
      <p role="log" aria-label="Puck says" className="tales-large empty:hidden">
        {!sign && state.caption && <Caption text={state.caption} progress={progress} />}
      </p>
      {typing && (
        <form onSubmit={send} className="tales-small flex w-full max-w-[36em] gap-2">
          <input
            ref={focusOnArrival}
            name="words"
            aria-label="Your words"
            autoComplete="off"
            maxLength={maxTypedChars}
            className="min-w-0 flex-1 rounded-full border-2 border-indigo-900 bg-white px-[1em] py-[0.4em]"
          />
          <button type="submit" aria-label="Send" className="rounded-full bg-emerald-700 px-[1em] text-white">
            <Icon name="send" />
          </button>
        </form>
      )}
      <div className="absolute top-0 right-[2vmin] -translate-y-3/5">
        <RoundButton icon="keyboard" label="Type to Puck" onClick={() => setTyping(!typing)} />
      </div>
    </section>
  );
}

function Turn({ state }: { state: StoryState }) {
  const listening = state.doing === "listening" && !state.speaking && !state.heard;
  return (
    <div role="status" className="absolute inset-x-16 top-0 z-10 flex -translate-y-3/5 justify-center">
      {(listening || state.heard) && (
        <p className="flex min-w-0 items-center gap-[0.3em] rounded-full border-[0.5vmin] border-white bg-emerald-700 px-[0.8em] text-[max(1.1rem,4vmin)] font-semibold text-white shadow-lg">
          <Icon name="microphone" className={`size-[1.1em] ${listening ? "tales-pulse" : ""}`} />
          {listening ? "Your turn!" : <q className="truncate">{state.heard}</q>}
        </p>
      )}
    </div>
  );
}
