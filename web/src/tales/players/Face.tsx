import { useFetched } from "../../shared/useFetched.ts";
import type { Workbench } from "../workshop/wire.ts";

const COLOURS = ["bg-amber-200", "bg-sky-200", "bg-rose-200", "bg-emerald-200", "bg-violet-200", "bg-orange-200"];

/** A child who cannot read knows their hero's portrait, or else their letter and its colour. */
export function Face({ id, nickname, className }: { id: string; nickname: string; className: string }) {
  const hero = useFetched<Workbench>(`/api/heroes/${id}`)?.hero;
  const colour = COLOURS[[...id].reduce((sum, char) => sum + char.charCodeAt(0), 0) % COLOURS.length];
  return (
    <span
      aria-hidden
      className={`grid size-[1.7em] shrink-0 place-items-center overflow-hidden rounded-full font-bold text-indigo-950 ${colour} ${className}`}
    >
      {hero ? (
        <img src={hero.portrait_url} alt="" className="size-full object-cover" />
      ) : (
        [...nickname][0]?.toUpperCase()
      )}
    </span>
  );
}
