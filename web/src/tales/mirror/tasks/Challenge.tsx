import { Icon } from "../../../shared/Icon.tsx";
import { Picture } from "../../parts/Picture.tsx";
import { Star } from "../../parts/Star.tsx";
import type { MoveShown, TryChanged } from "../../wire.ts";
import { Figure } from "../figure/Figure.tsx";

interface Props {
  task: MoveShown & { progress?: TryChanged };
  seated: boolean;
  onTap: (answer: string) => void;
}

const BUTTON =
  "tales-raised flex flex-col items-center rounded-[0.7em] px-[0.5em] py-[0.2em] leading-none font-semibold";

export function Challenge({ task, seated, onTap }: Props) {
  const { count = 0, moved = false, word_said = false, takes_done = false } = task.progress ?? {};
  const stars = Array.from({ length: task.repetitions }, (_, index) => index);
  return (
    <div className="tales-task rounded-[4vmin] bg-indigo-950/85">
      <div className="flex size-full p-[3cqmin] text-[min(8.5cqh,6cqw)]">
        <Figure
          key={task.move}
          demonstration={task.demonstration}
          label={task.label}
          seated={seated}
          className="min-w-0 flex-3"
        />
        <div className="flex min-w-0 flex-2 flex-col items-center justify-around text-center">
          <h2 className="leading-none font-bold text-amber-200">{task.label}</h2>
          {takes_done && !moved && (
            <button type="button" onClick={() => onTap("Done")} className={`${BUTTON} bg-emerald-700 text-white`}>
              <Icon name="tick" className="h-[2em] w-[3.4em]" />
              Done
            </button>
          )}
          {!takes_done && (
            <div role="img" aria-label={`${count} of ${task.repetitions}`} className="flex w-full justify-center">
              {stars.map((index) => (
                <svg key={index} viewBox="-11 -11 22 22" aria-hidden className="w-[2.4em] min-w-0">
                  <Star className={index < count ? "text-amber-300" : "text-indigo-400"} />
                </svg>
              ))}
            </div>
          )}
          <button
            type="button"
            aria-label={`Magic word: ${task.magic_word}`}
            aria-pressed={word_said}
            onClick={() => onTap(task.magic_word)}
            className={`${BUTTON} ${word_said ? "bg-amber-300 text-indigo-950" : "bg-violet-200 text-indigo-950"}`}
          >
            {word_said ? <Icon name="tick" className="size-[2em]" /> : <Picture of="🪄" className="text-[1.75em]" />}
            <span className="first-letter:uppercase">{task.magic_word}!</span>
          </button>
        </div>
      </div>
    </div>
  );
}
