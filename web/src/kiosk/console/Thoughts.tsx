import { useEffect, useRef } from "react";
import { languageOf } from "../language.ts";
import type { Snapshot } from "../wire.ts";
import { Panel } from "./controls.tsx";
import { useText } from "./text.ts";

export function Thoughts({ steps, at, onStep }: { steps: Snapshot[]; at: number; onStep: (at: number) => void }) {
  const text = useText();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.children[at];
    // Not scrollIntoView, which would also move the page.
    if (list.current && row instanceof HTMLElement)
      list.current.scrollTop = row.offsetTop - list.current.clientHeight / 2;
  }, [at]);
  return (
    <Panel title={text.thoughts} className="grow lg:min-h-48">
      {steps.length === 0 && <p className="text-stone-600">{text.noThoughts}</p>}
      <ol ref={list} className="relative -mx-2 max-h-80 grow overflow-y-auto empty:hidden lg:max-h-none lg:basis-0">
        {steps.map(({ thought, action }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever added
          <li key={place}>
            <button
              type="button"
              aria-current={place === at ? "step" : undefined}
              onClick={() => onStep(place)}
              className="grid w-full grid-cols-[1.5rem_1fr] rounded-lg px-2 py-1.5 text-left text-sm -outline-offset-4 hover:bg-stone-100 aria-[current]:bg-sky-100"
            >
              <span className="text-stone-600 tabular-nums">{place + 1}</span>
              <span lang={languageOf(thought)}>
                <span className="mr-1 font-bold text-sky-900" lang={text.locale}>
                  {text.actions[action]}
                </span>{" "}
                {thought}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
