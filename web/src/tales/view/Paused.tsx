import type { PauseChanged } from "../wire.ts";
import { Icon, Picture } from "./buttons.tsx";
import { Puck } from "./Puck.tsx";

interface Props {
  reason: NonNullable<PauseChanged["reason"]>;
  onResume: () => void;
  onLeave: () => void;
}

const PLAIN = "tales-small rounded-full bg-indigo-950 border-2 border-amber-100 px-[1em] py-[0.6em]";
const focus = (button: HTMLButtonElement | null) => button?.focus();

export function Paused({ reason, onResume, onLeave }: Props) {
  return (
    <section
      aria-label="Paused"
      className="absolute inset-0 z-30 flex flex-col items-center justify-center gap-[4vmin] bg-indigo-950/80 p-[5vmin] text-center"
    >
      {reason === "needs_grown_up" ? (
        <>
          <Picture of="🧸" className="text-[28vmin]" />
          <p role="alert" className="tales-large">
            Please go and tell a grown-up you trust.
          </p>
          <button type="button" onClick={onResume} className={PLAIN}>
            A grown-up is here: carry on
          </button>
        </>
      ) : (
        <>
          <div className="flex items-center gap-[4vmin]">
            <Puck mood={reason === "asked" ? "listening" : "asleep"} className="h-[50vmin]" />
            <button
              type="button"
              ref={focus}
              aria-label="Carry on"
              onClick={onResume}
              className="tales-raised grid size-[42vmin] place-items-center rounded-full bg-emerald-700"
            >
              <Icon name="play" className="size-3/5" />
            </button>
          </div>
          <p className="tales-large">{reason === "asked" ? "Say “go on”, or press play." : "Puck is having a rest."}</p>
        </>
      )}
      <button type="button" onClick={onLeave} className={PLAIN}>
        Close the mirror
      </button>
    </section>
  );
}
