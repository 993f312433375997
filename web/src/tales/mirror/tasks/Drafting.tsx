import { Icon } from "../../../shared/Icon.tsx";
import { Picture } from "../../parts/Picture.tsx";
import type { AgentReported } from "../../wire.ts";
import { AGENTS } from "./agents.ts";
import { Bubbles } from "./Bubbles.tsx";

const IN_TURN: AgentReported["agent"][] = ["seeker", "guardian", "storysmith"];

/** The agents at work, and something to play meanwhile. An agent reports when it has done, so the next is the busy one. */
export function Drafting({ trace, ring }: { trace: AgentReported[]; ring: (hz: number) => void }) {
  const last = trace.findLast(({ agent }) => agent !== "orchestrator");
  const busy = Math.min(IN_TURN.indexOf(last?.agent ?? "orchestrator") + 1, IN_TURN.length - 1);
  return (
    <div className="tales-task flex flex-col">
      <Bubbles ring={ring} />
      <ol className="flex items-end justify-center gap-[3cqw]">
        {IN_TURN.map((agent, index) => (
          <li
            key={agent}
            aria-current={index === busy}
            className={`relative flex w-[min(30cqw,55cqh)] flex-col items-center rounded-[3vmin] p-[1vmin] text-center ${index === busy ? "bg-amber-100 text-indigo-950" : "bg-indigo-950/85"}`}
          >
            <span className="flex items-end text-[min(15cqw,22cqh)]">
              <Picture of={AGENTS[agent].picture} />
              <Picture of={AGENTS[agent].tool} className={`text-[0.55em] ${index === busy ? "tales-busy" : ""}`} />
            </span>
            <span className="text-[max(0.7rem,2.4vmin)] leading-tight">{AGENTS[agent].name}</span>
            {index < busy && (
              <Icon
                name="tick"
                className="absolute -top-2 -right-2 size-[max(1.6rem,6vmin)] rounded-full bg-emerald-600 p-[1vmin]"
              />
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
