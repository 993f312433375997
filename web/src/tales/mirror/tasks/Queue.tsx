import { Picture } from "../../parts/Picture.tsx";
import { Star } from "../../parts/Star.tsx";

const MOST_STARS = 5;
const MEANWHILE = [
  ["🖐️", "Wiggle your fingers!"],
  ["🙆", "Stretch up tall!"],
  ["🐢", "Breathe as slowly as a turtle."],
] as const;

/** A star for each story that comes first, and something to do that suits any child. */
export function Queue({ place }: { place: number }) {
  const [picture, idea] = MEANWHILE[(place - 1) % MEANWHILE.length] ?? MEANWHILE[0];
  return (
    <div className="tales-task flex flex-col items-center justify-center gap-[4cqmin] text-center">
      <div role="status" className="tales-large rounded-[0.8em] bg-indigo-950/90 px-[0.8em] py-[0.4em]">
        <div aria-hidden className="tales-in-turn flex justify-center text-amber-300">
          {Array.from({ length: Math.min(place, MOST_STARS) }, (_, star) => star).map((star) => (
            <svg key={star} viewBox="-12 -12 24 24" aria-hidden className="size-[1.8em]">
              <Star />
            </svg>
          ))}
        </div>
        {place === 1 ? "You are next!" : `You are number ${place} in line.`}
      </div>
      <p className="tales-large tales-paper flex items-center gap-[0.4em] px-[0.8em] py-[0.3em]">
        <Picture of={picture} className="tales-busy text-[1.8em]" />
        {idea}
      </p>
    </div>
  );
}
