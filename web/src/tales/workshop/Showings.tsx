/** The hero's puppet, video and tune. Each moves or sounds only until it is stopped. */

import { type ReactNode, useEffect, useState } from "react";
import { RoundButton } from "../parts/buttons.tsx";
import { Picture } from "../parts/Picture.tsx";
import { keysOf, THEMES, type Theme } from "./choices.ts";
import { Tile } from "./Tile.tsx";
import type { ShownHero } from "./wire.ts";

const TURN_MS = 700;
const SIDES = ["front", "front right", "right", "back right", "back", "back left", "left", "front left"];

const THEME_PICTURES = { forest: "🌳", sorcerer: "🔮", march: "🥁" };

const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function PlayButton({ playing, what, onChange }: { playing: boolean; what: string; onChange: (on: boolean) => void }) {
  const label = `${playing ? "Pause" : "Play"} the ${what}`;
  return <RoundButton big icon={playing ? "pause" : "play"} label={label} onClick={() => onChange(!playing)} />;
}

export function Turntable({ urls, children }: { urls: string[]; children: ReactNode }) {
  const [turns, setTurns] = useState(0);
  const [turning, setTurning] = useState(likesMotion);
  useEffect(() => {
    if (!turning) return;
    const timer = setInterval(() => setTurns((count) => count + 1), TURN_MS);
    return () => clearInterval(timer);
  }, [turning]);

  return (
    <div className="workshop-pair">
      {urls.map((url, index) => (
        <img
          key={url}
          src={url}
          alt={`Your puppet, facing ${SIDES[index]}`}
          hidden={index !== turns % urls.length}
          className="tales-paper workshop-easel"
        />
      ))}
      <div className="workshop-tools">
        <Tile
          label="Turn"
          onClick={() => {
            setTurning(false);
            setTurns(turns + 1);
          }}
        >
          <Picture of="🔄" />
        </Tile>
        {children}
      </div>
    </div>
  );
}

function usePlayer(initially: boolean | (() => boolean)) {
  const [playing, setPlaying] = useState(initially);
  const [player, setPlayer] = useState<HTMLMediaElement | null>(null);
  useEffect(() => {
    if (playing) player?.play().catch((error: Error) => error.name === "AbortError" || setPlaying(false));
    return () => player?.pause();
  }, [playing, player]);
  return { playing, setPlaying, setPlayer };
}

export function Loop({ url }: { url: string }) {
  const { playing, setPlaying, setPlayer } = usePlayer(likesMotion);
  return (
    <div className="workshop-pair">
      <video
        ref={setPlayer}
        src={url}
        loop
        muted
        playsInline
        aria-label="Your hero, moving"
        className="tales-paper workshop-easel aspect-[auto_1/1]!"
      />
      <PlayButton playing={playing} what="video" onChange={setPlaying} />
    </div>
  );
}

/** Few devices have an emoji for it. */
function Harp() {
  return (
    <svg viewBox="0 0 48 48" aria-hidden className="size-[4.6em]" fill="none" strokeLinecap="round">
      <path d="M16 7v32M21 9v25M26 13v16M31 15v8" stroke="#7c6cb0" />
      <path d="M10 43V7q6-5 13 3t17 2L15 43" stroke="#e0a030" strokeWidth="4" strokeLinejoin="round" />
      <path d="M7 44h14" stroke="#9a5c30" strokeWidth="4" />
    </svg>
  );
}

export function Themes({ hero, onChoose }: { hero: ShownHero; onChoose: (theme: Theme) => void }) {
  const { playing, setPlaying, setPlayer } = usePlayer(false);
  function choose(theme: Theme) {
    setPlaying(true);
    if (theme !== hero.theme) onChoose(theme);
  }
  return (
    <>
      <div className="workshop-tiles">
        {keysOf(THEMES).map((theme) => (
          <Tile key={theme} label={THEMES[theme]} chosen={theme === hero.theme} onClick={() => choose(theme)}>
            {theme === "harp" ? <Harp /> : <Picture of={THEME_PICTURES[theme]} />}
          </Tile>
        ))}
      </div>
      {hero.tune_url && (
        <>
          {/* biome-ignore lint/a11y/useMediaCaption: the tune has no words. */}
          <audio key={hero.tune_url} ref={setPlayer} src={hero.tune_url} loop />
          <PlayButton playing={playing} what="tune" onChange={setPlaying} />
        </>
      )}
    </>
  );
}
