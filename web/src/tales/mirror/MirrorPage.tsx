import { useEffect, useRef, useState } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { useFetched } from "../../shared/useFetched.ts";
import { RoundButton } from "../parts/buttons.tsx";
import { ChildsPage } from "../parts/ChildsPage.tsx";
import { usePlaying } from "../players/playing.ts";
import { SwapPlayer } from "../players/SwapPlayer.tsx";
import { WhoIsPlaying } from "../players/WhoIsPlaying.tsx";
import { useStory } from "../story/useStory.ts";
import { useWakeLock } from "../story/useWakeLock.ts";
import type { PageConfig } from "../wire.ts";
import { Backdrop } from "./Backdrop.tsx";
import { Badges } from "./Badges.tsx";
import { Celebration } from "./Celebration.tsx";
import { Doorway } from "./Doorway.tsx";
import { DownloadNotice } from "./DownloadNotice.tsx";
import { EnergyMeter } from "./EnergyMeter.tsx";
import { Paused } from "./Paused.tsx";
import { Settings } from "./Settings.tsx";
import { Stage } from "./Stage.tsx";
import { Trace } from "./Trace.tsx";
import { Troubles } from "./Troubles.tsx";
import "./stage.css";

export default function MirrorPage() {
  return (
    <WhoIsPlaying>
      <Configured />
    </WhoIsPlaying>
  );
}

function Configured() {
  const config = useFetched<PageConfig>("/api/config");
  return (
    <ChildsPage layout="stage">
      <h1 className="sr-only">The Magic Mirror</h1>
      {config && <MagicMirror config={config} />}
    </ChildsPage>
  );
}

function MagicMirror({ config }: { config: PageConfig }) {
  const { player, refresh } = usePlaying();
  const { state, story, sessionId, preferences, prefer, begin, carryOn, leave, forgetTroubles } = useStory(
    config,
    player.id,
  );
  const [panel, setPanel] = useState<"settings" | "badges" | "trace" | null>(null);
  const closePanel = () => setPanel(null);
  const isOpen = state.stage === "opening" || state.stage === "waking" || state.stage === "telling";
  const pauseButton = useRef<HTMLButtonElement>(null);
  const isPlaying = state.stage === "telling" && !state.paused;
  useWakeLock(isOpen && !state.paused);
  // A story uses up time, and is stopped or begun again when a grown-up changes something.
  useEffect(() => {
    if (state.stage !== "closed" && state.stage !== "opening") refresh();
  }, [state.stage, refresh]);
  // The button that was pressed has gone, and with it the keyboard's place.
  useEffect(() => {
    if (isPlaying && !state.task && document.activeElement === document.body) pauseButton.current?.focus();
  }, [isPlaying, state.task]);

  function openSettings() {
    if (state.stage === "telling") story?.pause();
    setPanel("settings");
  }

  return (
    <>
      {isOpen && state.illustration && <Backdrop illustration={state.illustration} />}
      {preferences.bedtime && <div className="absolute inset-0 -z-10 bg-indigo-950/45" />}
      <div className="contents inert:*:opacity-0" inert={Boolean(state.paused)}>
        <header className="pointer-events-none z-10 *:pointer-events-auto flex items-center gap-[1.5vmin]">
          {isOpen ? (
            <EnergyMeter energy={state.energy} />
          ) : (
            <a href="/" className="tales-small rounded-full bg-indigo-950/85 px-[1em] py-[0.5em]">
              Home
            </a>
          )}
          <span className="invisible flex-1" />
          {state.trace.length > 0 && <RoundButton icon="trace" label="Trace" onClick={() => setPanel("trace")} />}
          {!isOpen && <SwapPlayer />}
          <RoundButton icon="sliders" label="For grown-ups" onClick={openSettings} />
          {state.stage === "telling" && (
            <RoundButton ref={pauseButton} icon="pause" label="Pause" onClick={() => story?.pause()} big />
          )}
        </header>
        {(isOpen || !player.out_of_time) && (
          <Troubles troubles={state.troubles} onRead={isOpen ? forgetTroubles : undefined} />
        )}
        <DownloadNotice />
        {isOpen && state.framesWanted && state.camera && (
          <p className="tales-small flex items-center gap-[0.4em] self-start rounded-full bg-indigo-950 px-[0.8em] py-[0.2em]">
            <Icon name="eye" /> Gemini can see the camera
          </p>
        )}
        {story && isOpen ? (
          <Stage state={state} story={story} seated={player.seated} maxTypedChars={config.max_typed_chars} />
        ) : (
          <Doorway
            state={state}
            preferences={preferences}
            onPrefer={prefer}
            sessionId={sessionId}
            onBadges={() => setPanel("badges")}
            onBegin={begin}
            onCarryOn={carryOn}
          />
        )}
      </div>
      <Celebration cheers={state.cheers} badge={state.badge} />
      {story && state.paused && <Paused reason={state.paused} onResume={() => story.resume()} onLeave={leave} />}
      {panel === "settings" && <Settings preferences={preferences} onPrefer={prefer} onClose={closePanel} />}
      {panel === "badges" && <Badges onClose={closePanel} />}
      {panel === "trace" && <Trace trace={state.trace} onClose={closePanel} />}
    </>
  );
}
