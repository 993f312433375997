import { Icon } from "../../shared/Icon.tsx";
import { useFetched } from "../../shared/useFetched.ts";
import { Cover } from "../books/Cover.tsx";
import type { BookList } from "../books/wire.ts";
import { BigButton } from "../parts/buttons.tsx";
import { Picture } from "../parts/Picture.tsx";
import { Puck } from "../parts/Puck.tsx";
import { usePlaying } from "../players/playing.ts";
import type { Preferences } from "../story/preferences.ts";
import { moodOf, type StoryState } from "../story/state.ts";
import { Doors } from "./Doors.tsx";

interface Props {
  state: StoryState;
  preferences: Preferences;
  onPrefer: (changes: Partial<Preferences>) => void;
  /** The id of the story that was last told. */
  sessionId?: string;
  onBadges: () => void;
  onBegin: () => void;
  /** Given when there is a story that has not ended. */
  onCarryOn?: () => void;
}

type Tiles<T extends string> = Record<T, [picture: string, label: string, meaning?: string]>;

const MODES: Tiles<Preferences["mode"]> = { live: ["💬", "Make it up together"], agent: ["📖", "Write me a story"] };
const FOCI: Tiles<Preferences["focus"]> = {
  sky: ["🙌", "Sky Magic", "arms"],
  earth: ["👣", "Earth Magic", "legs"],
  solar: ["🌞", "Solar Power", "whole body"],
};

/** Before a story, and after one. */
export function Doorway({ state, preferences, onPrefer, sessionId, onBadges, onBegin, onCarryOn }: Props) {
  const finished = state.stage === "finished";
  const { out_of_time: isResting, may_finish } = usePlaying().player;
  // A reload as time runs out must not cost the child their ending, and with it their book.
  const onFinish = may_finish && state.stage === "closed" && onCarryOn;
  return (
    <div className="tales-doorway">
      <div className="tales-host">
        {finished ? (
          <Ending sessionId={sessionId} />
        ) : (
          <Puck mood={isResting ? "asleep" : moodOf(state)} className="h-[min(100cqh,125cqw)]" />
        )}
      </div>
      {isResting ? (
        <section className="flex flex-col items-center gap-[2.5vmin] [grid-area:start]">
          <p className="tales-large tales-paper max-w-[14em] px-[1em] py-[0.7em] text-center">
            <Picture of="🌙" className="text-[2em]" />
            <br />
            That is all our story time for today.
          </p>
          {onFinish && (
            <BigButton onClick={onFinish}>
              <Icon name="play" />
              Hear the ending
            </BigButton>
          )}
        </section>
      ) : (
        <section className="flex flex-col items-center gap-[2.5vmin] [grid-area:start]">
          <Picker name="Kind of story" tiles={MODES} picked={preferences.mode} onPick={(mode) => onPrefer({ mode })} />
          <Picker
            name="Kind of moves"
            tiles={FOCI}
            picked={preferences.focus}
            onPick={(focus) => onPrefer({ focus })}
          />
          <BigButton onClick={onCarryOn ?? onBegin}>
            <Icon name="play" />
            {onCarryOn ? "Carry on with our story" : finished ? "Another story" : "Open the Magic Mirror"}
          </BigButton>
          {onCarryOn && (
            <button
              type="button"
              onClick={onBegin}
              className="tales-small rounded-full bg-indigo-950/85 px-[1em] py-[0.6em]"
            >
              Begin a new story
            </button>
          )}
        </section>
      )}
      <Doors onBadges={onBadges} />
    </div>
  );
}

/** The story that has just ended is a book now, unless it could not be saved. */
function Ending({ sessionId }: { sessionId?: string }) {
  const book = useFetched<BookList>(`/api/books/${usePlaying().player.id}`)?.books.find(({ id }) => id === sessionId);
  return (
    <div className="flex flex-col items-center gap-[3cqmin]">
      <h2 className="rounded-full bg-indigo-950 px-[0.7em] text-[13cqmin] leading-tight font-bold text-amber-200">
        The End
      </h2>
      <div className="flex items-end">
        <Puck mood="happy" className="z-10 -mr-[6cqmin] h-[min(60cqh,46cqw)]" />
        {book && (
          <a
            href={`/tales/books?book=${book.id}`}
            aria-label={`Read our book: ${book.title}`}
            className="w-[min(76cqh,58cqw)] rotate-2 rounded-[3cqmin]"
          >
            <Cover book={book} />
          </a>
        )}
      </div>
    </div>
  );
}

function Picker<T extends string>(props: { name: string; tiles: Tiles<T>; picked: T; onPick: (value: T) => void }) {
  return (
    <fieldset aria-label={props.name} className="flex w-[min(92vw,max(78vmin,21rem))] gap-[2vmin]">
      {(Object.keys(props.tiles) as T[]).map((value) => (
        <label
          key={value}
          className="tales-small relative flex flex-1 cursor-pointer flex-col items-center rounded-[3vmin] border-[0.7vmin] border-transparent bg-indigo-950/90 p-[1.2vmin] text-center has-checked:border-amber-300 has-checked:bg-amber-50 has-checked:text-indigo-950 has-focus-visible:outline-4 has-focus-visible:outline-sky-400"
        >
          <input
            type="radio"
            name={props.name}
            checked={value === props.picked}
            onChange={() => props.onPick(value)}
            className="absolute inset-0 cursor-pointer opacity-0"
          />
          <Picture of={props.tiles[value][0]} className="text-[max(2rem,10vmin)]" />
          {props.tiles[value][1]}
          <span className="text-[0.8em] leading-none opacity-80 empty:hidden [@media(max-height:42rem)]:hidden">
            {props.tiles[value][2]}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
