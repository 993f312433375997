import { Panel } from "../parts/Panel.tsx";
import { Picture } from "../parts/Picture.tsx";
import type { AgentReported } from "../wire.ts";
import { AGENTS } from "./tasks/agents.ts";

/** Which agent said what, and how long it took. */
export function Trace({ trace, onClose }: { trace: AgentReported[]; onClose: () => void }) {
  const longestS = Math.max(1, ...trace.map(({ seconds }) => seconds));
  return (
    <Panel title="How the story was made" onClose={onClose}>
      <ol className="grid gap-[0.8em]">
        {[...trace.entries()].map(([place, { agent, said, seconds }]) => (
          <li key={place} className="flex gap-[0.6em]">
            <Picture of={AGENTS[agent].picture} className="text-[2em]" />
            <div className="flex-1">
              <p className="flex justify-between gap-4">
                <b>{AGENTS[agent].name}</b>
                {seconds > 0 && <span className="shrink-0 tabular-nums">{seconds.toFixed(1)} s</span>}
              </p>
              <p>{said}</p>
              <div
                className="h-[0.3em] rounded-full bg-violet-500"
                style={{ width: `${(100 * seconds) / longestS}%` }}
              />
            </div>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
