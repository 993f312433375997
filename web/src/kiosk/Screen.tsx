import { useEffect, useState } from "react";
import type { Snapshot } from "./wire";

export function Screen({ step, touching }: { step: Snapshot | undefined; touching: boolean }) {
  const shown = useLoaded(step);
  return (
    <figure className="mx-auto w-fit rounded-[2rem] bg-stone-800 p-3 shadow-xl">
      <div className="relative overflow-hidden rounded-[1.25rem] bg-stone-700">
        {shown?.screenshot_url ? (
          <img src={shown.screenshot_url} alt="The kiosk's screen" className="max-h-[calc(100dvh-9.5rem)]" />
        ) : (
          <p className="grid aspect-9/16 h-[calc(100dvh-9.5rem)] max-w-full place-items-center p-8 text-center text-stone-200 text-xl max-lg:h-auto max-lg:aspect-auto">
            The kiosk's screen appears here, with each touch marked.
          </p>
        )}
        {touching && shown?.box_2d && <Touch box={shown.box_2d} />}
      </div>
    </figure>
  );
}

function Touch({ box: [top, left, bottom, right] }: { box: NonNullable<Snapshot["box_2d"]> }) {
  const percent = (thousandths: number) => `${thousandths / 10}%`;
  return (
    <div
      role="img"
      aria-label="The next touch"
      className="absolute -m-3.5 box-content rounded-2xl border-4 border-sky-600 bg-sky-400/20 p-2.5 ring-3 ring-white"
      style={{ top: percent(top), left: percent(left), height: percent(bottom - top), width: percent(right - left) }}
    />
  );
}

/** The latest step whose picture has arrived, so that a touch is never marked on the screen before its own. */
function useLoaded(step: Snapshot | undefined): Snapshot | undefined {
  const [loaded, setLoaded] = useState<Snapshot>();
  useEffect(() => {
    if (!step) setLoaded(undefined);
    if (!step?.screenshot_url) return;
    const picture = new Image();
    picture.onload = () => setLoaded(step);
    picture.src = step.screenshot_url;
    return () => {
      picture.onload = null;
    };
  }, [step]);
  return loaded;
}
