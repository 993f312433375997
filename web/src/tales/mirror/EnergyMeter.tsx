import { Star } from "../parts/Star.tsx";

export function EnergyMeter({ energy }: { energy: number }) {
  return (
    <div className="flex w-[max(60vmin,14rem)] min-w-0 items-center gap-[1.5vmin] rounded-full bg-indigo-950/85 px-[2vmin] py-[1vmin] text-[max(0.75rem,2.6vmin)] font-semibold">
      <svg viewBox="-10 -11 20 20" aria-hidden className="w-[2.2em] shrink-0 text-amber-300">
        <Star />
      </svg>
      <label className="min-w-0 flex-1 whitespace-nowrap">
        Heroic Energy
        <progress className="tales-energy block h-[0.9em] w-full" max={100} value={energy} />
      </label>
      <span aria-hidden className="shrink-0 px-[0.2em] text-[1.9em] text-amber-300">
        {energy}
      </span>
    </div>
  );
}
