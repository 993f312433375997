import { Button } from "./controls.tsx";
import { useText } from "./text.ts";

/** `at` counts from 0. */
export function Stepper({ at, steps, onStep }: { at: number; steps: number; onStep: (at: number) => void }) {
  const text = useText();
  const go = (to: number) => onStep(Math.max(0, Math.min(to, steps - 1)));
  return (
    <div className="flex items-center gap-2">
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
      <Button
        icon="last"
        aria-label={text.latest}
        title={text.latest}
        disabled={!steps}
        onClick={() => go(steps - 1)}
      />
    </div>
  );
}
