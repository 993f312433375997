import type { ReactNode } from "react";
import { useFetched } from "../../shared/useFetched.ts";
import { Picture } from "../parts/Picture.tsx";
import { usePlaying } from "../players/playing.ts";
import type { Workbench } from "../workshop/wire.ts";

const DOOR = "tales-small group flex flex-col items-center rounded-[2vmin] leading-tight font-semibold";

/** Where else a child can go before a story: the workshop, their books and their badges. */
export function Doors({ onBadges }: { onBadges: () => void }) {
  const hero = useFetched<Workbench>(`/api/heroes/${usePlaying().player.id}`)?.hero;
  return (
    <nav aria-label="My things" className="flex justify-center gap-[5vmin] [grid-area:doors]">
      <a href="/tales/workshop" className={DOOR}>
        <Door label={hero ? "My hero" : "Make a hero"} colour="bg-violet-200">
          {hero ? <img src={hero.portrait_url} alt="" className="size-full object-cover" /> : <Picture of="🧙" />}
        </Door>
      </a>
      <a href="/tales/books" className={DOOR}>
        <Door label="My books" colour="bg-sky-200">
          <Picture of="📚" />
        </Door>
      </a>
      <button type="button" onClick={onBadges} className={DOOR}>
        <Door label="My badges" colour="bg-rose-200">
          <Picture of="🏆" />
        </Door>
      </button>
    </nav>
  );
}

function Door({ label, colour, children }: { label: string; colour: string; children: ReactNode }) {
  return (
    <>
      <span
        className={`tales-raised grid size-[1.7em] place-items-center overflow-hidden rounded-full text-[max(2rem,8.5vmin)] ${colour}`}
      >
        {children}
      </span>
      <span className="-mt-[0.3em] rounded-full bg-indigo-950 px-[0.6em] py-[0.15em] whitespace-nowrap">{label}</span>
    </>
  );
}
