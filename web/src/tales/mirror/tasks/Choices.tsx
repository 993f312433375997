import { Picture } from "../../parts/Picture.tsx";
import type { Choice } from "../../wire.ts";

const COLOURS = ["bg-amber-200", "bg-sky-200", "bg-rose-200", "bg-lime-200", "bg-violet-200", "bg-orange-200"];

export function Choices({ choices, onTap }: { choices: Choice[]; onTap: (answer: string) => void }) {
  return (
    <div className="tales-task">
      <div className="tales-choices" data-count={choices.length}>
        {choices.map(({ label, picture }, index) => (
          <button
            key={label}
            type="button"
            onClick={() => onTap(label)}
            className={`tales-raised text-indigo-950 ${COLOURS[index % COLOURS.length]}`}
          >
            <span className="flex size-full flex-col items-center justify-center gap-[3cqmin] text-[max(1rem,14cqmin,min(8cqw,20cqh))] leading-none font-semibold">
              <Picture of={picture ?? String(index + 1)} className="text-[52cqmin]" />
              {label}
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
