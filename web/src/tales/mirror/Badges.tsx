import { useFetched } from "../../shared/useFetched.ts";
import { Panel } from "../parts/Panel.tsx";
import { Picture } from "../parts/Picture.tsx";
import { usePlaying } from "../players/playing.ts";
import type { Shelf } from "../wire.ts";

export function Badges({ onClose }: { onClose: () => void }) {
  const shelf = useFetched<Shelf>(`/api/shelf/${usePlaying().player.id}`);
  return (
    <Panel title="My badges" onClose={onClose}>
      <ul className="grid grid-cols-2 gap-y-[1em] text-center sm:grid-cols-4">
        {shelf?.badges.map(({ name, picture, how, earned }) => (
          <li key={name} aria-label={`${name}, ${earned ? "earned" : "not yet earned"}`}>
            <div className="border-b-[0.5em] border-amber-700 pb-[0.3em]">
              <Medal picture={picture} className={`mx-auto text-[3em] ${earned ? "" : "opacity-30 grayscale"}`} />
            </div>
            <p className="font-semibold">{name}</p>
            <p className="px-1 text-[0.8em]">{how}</p>
          </li>
        ))}
      </ul>
      {shelf && (
        <p className="mt-[1em] text-center text-[1.2em]">
          <Picture of="🏃" /> Active minutes: <b>{shelf.active_minutes}</b>
        </p>
      )}
    </Panel>
  );
}

export function Medal({ picture, className }: { picture: string; className: string }) {
  return (
    <div
      className={`grid size-[1.8em] place-items-center rounded-full border-[0.12em] border-amber-500 bg-amber-200 ${className}`}
    >
      <Picture of={picture} />
    </div>
  );
}
