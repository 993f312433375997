import { Star } from "./Star.tsx";

export function EnergyMeter({ energy, gained }: { energy: number; gained: number }) {
  return (
    <div className="relative flex w-[max(60vmin,15rem)] items-center gap-[1.5vmin] rounded-full bg-indigo-950/60 px-[2vmin] py-[1vmin] text-[clamp(0.9rem,2.6vmin,2rem)] font-semibold">
      <svg viewBox="-10 -11 20 20" aria-hidden className="w-[2.2em] shrink-0 text-amber-300">
        <Star />
      </svg>
      <label className="flex-1">
        Heroic Energy
        <progress className="tales-energy block h-[0.9em] w-full" max={100} value={energy} />
      </label>
      <span aria-hidden className="min-w-[1.7em] text-center text-[1.9em] text-amber-300">
        {energy}
      </span>
      {gained > 0 && (
        <span key={energy} aria-hidden className="tales-gain absolute top-full right-0 z-10 text-[4em] text-amber-200">
          +{gained}
        </span>
      )}
    </div>
  );
}
