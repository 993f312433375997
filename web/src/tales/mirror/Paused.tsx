import { focusOnArrival } from "../../shared/focus.ts";
import { Icon } from "../../shared/Icon.tsx";
import { Picture } from "../parts/Picture.tsx";
import { Puck } from "../parts/Puck.tsx";
import type { PauseChanged } from "../wire.ts";

interface Props {
  reason: NonNullable<PauseChanged["reason"]>;
  onResume: () => void;
  onLeave: () => void;
}

const PLAIN = "tales-small rounded-full bg-indigo-950 border-2 border-amber-100 px-[1em] py-[0.6em]";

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
              ref={focusOnArrival}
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
