import { useState } from "react";
import { Picture } from "../../parts/Picture.tsx";

const COLUMNS = [0, 1, 2, 3, 4];
/** Pentatonic, so that any order of popping makes a tune. */
const NOTES_HZ = [523, 587, 659, 784, 880];
const SURPRISES = [..."🐸🦋🐙🌈🦄🍓🐳🎈🦖🐞🚀🐧🌻🦊🍩🐠🦔"];

/** Each bubble holds a surprise, which flies out when it is popped. Another comes, higher or lower. */
export function Bubbles({ ring }: { ring: (hz: number) => void }) {
  const [pops, setPops] = useState(COLUMNS.map(() => 0));
  return (
    <div className="flex min-h-0 flex-1">
      {COLUMNS.map((column) => {
        const count = pops[column] ?? 0;
        const pop = () => {
          ring(NOTES_HZ[column] ?? 0);
          setPops((before) => before.with(column, count + 1));
        };
        return (
          <div key={column} className="relative flex-1 text-[min(11cqw,17cqh)]">
            {count > 0 && (
              <div key={`popped ${count}`} className="tales-bubble tales-popped" style={placeOf(column, count - 1)}>
                <Picture of={surpriseIn(column, count - 1)} />
              </div>
            )}
            <button
              type="button"
              aria-label="Pop a bubble"
              onClick={pop}
              className="tales-bubble"
              style={placeOf(column, count)}
            >
              <Picture of={surpriseIn(column, count)} className="text-[0.8em]" />
            </button>
          </div>
        );
      })}
    </div>
  );
}

function surpriseIn(column: number, count: number): string {
  return SURPRISES[(column + COLUMNS.length * count) % SURPRISES.length] ?? "";
}

function placeOf(column: number, count: number) {
  const down = (0.1 + 0.618 * column + 0.43 * count) % 1;
  return { top: `calc(${down} * (100% - 1.9em))` };
}
