import "@fontsource-variable/fredoka";
import { moodOf } from "./story/state.ts";
import { useStory } from "./story/useStory.ts";
import { EnergyMeter } from "./view/EnergyMeter.tsx";
import { Forest } from "./view/Forest.tsx";
import { Mirror } from "./view/Mirror.tsx";
import { Puck } from "./view/Puck.tsx";
import { Words } from "./view/Words.tsx";
import "./view/tales.css";

export default function TalesPage() {
  const { state, begin, loudness } = useStory();
  return (
    <main className="tales relative isolate flex h-dvh min-h-[32rem] flex-col gap-[2vmin] overflow-hidden p-[2.5vmin] text-amber-50">
      <Forest />
      <header className="flex items-center justify-between gap-4">
        <a href="/" className="shrink-0 rounded-full bg-indigo-950/60 px-5 py-2 text-lg font-medium">
          Home
        </a>
        <h1 className="sr-only">The Magic Mirror</h1>
        <EnergyMeter energy={state.energy} gained={state.gained} />
      </header>
      <div className="tales-stage min-h-0 flex-1">
        <div className="tales-cast">
          <Puck mood={moodOf(state)} reaching={state.doing === "watching"} loudness={loudness} />
          <Mirror camera={state.camera} pose={state.pose} challenge={state.challenge} cheering={state.gained > 0} />
        </div>
      </div>
      <Words state={state} onBegin={begin} />
    </main>
  );
}
