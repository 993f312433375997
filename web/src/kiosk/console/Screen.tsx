import { type ReactNode, useEffect, useState } from "react";
import type { Snapshot } from "../wire.ts";
import { Button } from "./controls.tsx";
import { useText } from "./text.ts";

export function Screen({
  step,
  marked,
  children,
}: {
  step: Snapshot | undefined;
  marked: boolean;
  children: ReactNode;
}) {
  const text = useText();
  const shown = useLoaded(step);
  return (
    <div className="relative grid min-h-0 grow place-items-center rounded-2xl bg-stone-800 p-3 shadow-sm lg:@container-size">
      {shown?.screenshot_url ? (
        <div className="relative overflow-hidden rounded-lg">
          <img src={shown.screenshot_url} alt={text.screen} className="max-h-[70dvh] lg:max-h-[100cqh]" />
          {marked && shown.box_2d && <Touch box={shown.box_2d} />}
        </div>
      ) : (
        <p className="p-8 text-center text-lg text-stone-300">{text.noScreen}</p>
      )}
      {children}
    </div>
  );
}

function Touch({ box: [top, left, bottom, right] }: { box: NonNullable<Snapshot["box_2d"]> }) {
  const percent = (thousandths: number) => `${thousandths / 10}%`;
  return (
    <div
      role="img"
      aria-label={useText().nextTouch}
      className="absolute -m-2 box-content rounded-xl border-4 border-sky-600 bg-sky-400/20 p-1 ring-3 ring-white"
      style={{ top: percent(top), left: percent(left), height: percent(bottom - top), width: percent(right - left) }}
    />
  );
}

/** `at` counts from 0. */
export function Stepper({ at, steps, onStep }: { at: number; steps: number; onStep: (at: number) => void }) {
  const text = useText();
  const go = (to: number) => onStep(Math.max(0, Math.min(to, steps - 1)));
  return (
    <div className="flex items-center gap-3">
      <Button icon="back" aria-label={text.previous} disabled={!steps} onClick={() => go(at - 1)} />
      <label className="grid min-w-0 grow text-center text-sm text-stone-700 tabular-nums">
        {steps ? text.stepOf(at + 1, steps) : text.step}
        <input
          type="range"
          min={1}
          max={Math.max(steps, 1)}
          value={at + 1}
          disabled={!steps}
          onChange={(event) => go(event.target.valueAsNumber - 1)}
          className="h-6 w-full accent-forest"
        />
      </label>
      <Button icon="forward" aria-label={text.next} disabled={!steps} onClick={() => go(at + 1)} />
    </div>
  );
}

/** The latest step whose picture has arrived, so that a touch is never marked on the screen before its own. */
function useLoaded(step: Snapshot | undefined): Snapshot | undefined {
  const [loaded, setLoaded] = useState<Snapshot>();
  useEffect(() => {
    if (!step?.screenshot_url) return setLoaded(undefined);
    const picture = new Image();
    picture.onload = () => setLoaded(step);
    picture.src = step.screenshot_url;
    return () => {
      picture.onload = null;
    };
  }, [step]);
  return loaded;
}
