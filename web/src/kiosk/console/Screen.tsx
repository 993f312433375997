import { useEffect, useState } from "react";
import type { Snapshot } from "../wire.ts";
import { useText } from "./text.ts";

export function Screen({ step, marked }: { step: Snapshot | undefined; marked: boolean }) {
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
