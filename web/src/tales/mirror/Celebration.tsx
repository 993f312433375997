import { Star } from "../parts/Star.tsx";
import type { ShelvedBadge } from "../wire.ts";
import { Medal } from "./Badges.tsx";

const BURST_ANGLES = Array.from({ length: 36 }, (_, index) => 10 * index);

/** Each new cheer or badge plays once, over everything, and then is gone. */
export function Celebration({ cheers, badge }: { cheers: number; badge: ShelvedBadge | null }) {
  return (
    <div className="pointer-events-none absolute inset-0 z-20 grid place-items-center *:[grid-area:1/1]">
      {cheers > 0 && (
        <svg
          key={cheers}
          viewBox="-130 -130 260 260"
          aria-hidden
          className="size-[100vmin] overflow-visible text-amber-300"
        >
          {BURST_ANGLES.map((angle, index) => (
            <g key={angle} transform={`rotate(${angle}) scale(${1.15 - 0.22 * (index % 4)})`}>
              <Star className="tales-burst" stroke="#fef9c3" strokeWidth="1" />
            </g>
          ))}
        </svg>
      )}
      {badge && (
        <div key={badge.name} className="tales-passing flex flex-col items-center text-[8vmin] font-bold">
          <Medal picture={badge.picture} className="text-[3em] shadow-[0_0_12vmin_4vmin_#fde68a]" />
          <p className="-mt-[0.4em] rounded-full bg-indigo-950 px-[0.7em]">{badge.name}</p>
        </div>
      )}
    </div>
  );
}
