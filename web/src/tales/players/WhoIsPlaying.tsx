import { type ReactNode, useCallback, useEffect, useState } from "react";
import { useFetched } from "../../shared/useFetched.ts";
import { ChildsPage } from "../parts/ChildsPage.tsx";
import { Puck } from "../parts/Puck.tsx";
import type { Player, Players } from "../wire.ts";
import { Face } from "./Face.tsx";
import { chosen, lockTheCorner, PlayingContext } from "./playing.ts";

const ASK_AGAIN_MS = 10_000;

interface Props {
  children: ReactNode;
  /** For a page that neither hears nor sees the child. */
  withoutConsent?: boolean;
}

/** It is the whole page until a grown-up has set things up, and one child is chosen. */
export function WhoIsPlaying({ children, withoutConsent = false }: Props) {
  const [askings, setAskings] = useState(0);
  const household = useFetched<Players>("/api/players", askings);
  const [chosenId, setChosenId] = useState(chosen.get);
  const refresh = useCallback(() => setAskings((count) => count + 1), []);
  // However a grown-up left their corner, a child who sits down here must not find it open.
  useEffect(() => {
    const lockIfRestored = ({ persisted }: PageTransitionEvent) => persisted && lockTheCorner();
    void lockTheCorner();
    addEventListener("pageshow", lockIfRestored);
    return () => removeEventListener("pageshow", lockIfRestored);
  }, []);
  // Midnight comes, or a grown-up says yes on another device, and nobody reloads a child's tablet.
  const isHeldUp = household && (!household.consented || household.players.every(({ out_of_time }) => out_of_time));
  const isWaiting = isHeldUp || household?.players.find(({ id }) => id === chosenId)?.out_of_time;
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(() => document.hidden || refresh(), ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [isWaiting, refresh]);
  // An only child's story goes on when a brother or sister is added.
  const onlyId = household?.players.length === 1 && household.players[0]?.id;
  if (onlyId && onlyId !== chosenId) setChosenId(onlyId);

  function choose(id: string) {
    chosen.set(id);
    setChosenId(id);
  }

  if (!household) return null;
  const { players, consented } = household;
  if (players.length === 0 || !(consented || withoutConsent)) return <Welcome />;
  const player = players.find(({ id }) => id === chosenId);
  if (!player) return <Chooser players={players} onChoose={choose} />;
  return (
    <PlayingContext key={player.id} value={{ player, refresh, swap: onlyId ? undefined : () => choose("") }}>
      {children}
    </PlayingContext>
  );
}

function Clearing({ title, children }: { title: string; children: ReactNode }) {
  return (
    <ChildsPage layout="centred">
      <h1 className="rounded-full bg-indigo-950/85 px-[0.7em] text-[max(1.8rem,8vmin)] font-bold text-amber-200">
        {title}
      </h1>
      {children}
    </ChildsPage>
  );
}

function Welcome() {
  return (
    <Clearing title="Hello! I'm Puck.">
      <Puck mood="happy" className="h-[40dvh] max-w-[80vw]" />
      <p className="tales-large tales-paper px-[1em] py-[0.4em]">Before we play, please fetch a grown-up.</p>
      <a
        href="/tales/grown-ups"
        className="tales-raised rounded-full bg-emerald-700 px-[0.9em] py-[0.4em] text-[max(1.3rem,4.5vmin)] font-semibold text-white"
      >
        Grown-ups, start here
      </a>
    </Clearing>
  );
}

function Chooser({ players, onChoose }: { players: Player[]; onChoose: (id: string) => void }) {
  return (
    <Clearing title="Who is playing?">
      <div className="flex flex-wrap justify-center gap-[5vmin]">
        {players.map((player) => (
          <button
            key={player.id}
            type="button"
            onClick={() => onChoose(player.id)}
            className="flex flex-col items-center rounded-[3vmin]"
          >
            <Face {...player} className="tales-raised text-[max(3.6rem,17vmin)]" />
            <span className="tales-large -mt-[0.3em] max-w-[9em] rounded-[0.8em] bg-indigo-950 px-[0.7em] py-[0.15em]">
              {player.nickname}
            </span>
          </button>
        ))}
      </div>
      <a href="/tales/grown-ups" className="tales-small rounded-full bg-indigo-950/85 px-[1em] py-[0.6em]">
        For grown-ups
      </a>
    </Clearing>
  );
}
