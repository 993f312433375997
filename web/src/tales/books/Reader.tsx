import { useEffect } from "react";
import { focusOnArrival } from "../../shared/focus.ts";
import { Icon } from "../../shared/Icon.tsx";
import { RoundButton } from "../parts/buttons.tsx";
import { Caption } from "../parts/Caption.tsx";
import { useReading } from "./useReading.ts";
import type { BookLine, OpenBook } from "./wire.ts";

const TURNS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const LOOKS: Record<BookLine["kind"], string> = {
  story: "",
  move: "block font-semibold text-emerald-800",
  choice: "mt-[0.4em] block font-semibold text-pink-800",
};

/** An open book: the picture on one side, the words on the other, and three big buttons. */
export function Reader({ book, onClose }: { book: OpenBook; onClose: () => void }) {
  const { place, progress, isReading, read, stop, turn } = useReading(book);
  useEffect(() => {
    const press = ({ key }: KeyboardEvent) => (key === "Escape" ? onClose() : TURNS[key] && turn(TURNS[key]));
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });

  const page = book.pages[place.page];
  if (!page) return null;
  const last = book.pages.length - 1;
  const isCover = place.page === 0 || place.page === last;
  const letters = page.lines.reduce((sum, { text }) => sum + text.length + 12, 0);
  // The type is as large as lets the page's letters fit its area.
  const fontSize = `calc((50cqw + 50cqh) / ${Math.sqrt(Math.max(0.7 * letters, 60)).toFixed(1)})`;
  return (
    <div className="books-reader">
      <article aria-label={book.title} className="books-spread tales-paper">
        {/* One picture for each scene, so that turning a page within it fetches nothing. */}
        <div className="books-picture">
          {sceneAndNext(book, place.page).map(({ scene, picture_url }) => (
            <img
              key={scene}
              src={picture_url}
              alt={scene}
              className={scene === page.scene ? "tales-arriving" : "hidden"}
            />
          ))}
        </div>
        <div className="books-words">
          <p role="log" aria-label="This page" style={{ fontSize }} className={isCover ? "font-bold" : ""}>
            {page.lines.map(({ kind, text, voice_url }, line) => (
              <span key={voice_url} className={LOOKS[kind]}>
                {kind === "choice" && <span className="font-normal">We chose: </span>}
                <Caption text={text} progress={isReading && line === place.line ? progress : undefined} />{" "}
              </span>
            ))}
          </p>
        </div>
      </article>
      <div className="books-buttons">
        <RoundButton icon="cross" label="Close the book" onClick={onClose} />
        <span className={place.page === 0 ? "opacity-40" : ""}>
          <RoundButton icon="back" label="Page before" onClick={() => turn(-1)} big />
        </span>
        <button
          type="button"
          ref={focusOnArrival}
          aria-label={isReading ? "Pause" : "Read to me"}
          onClick={isReading ? stop : read}
          className="tales-raised grid size-[max(17vmin,5rem)] shrink-0 place-items-center rounded-full bg-emerald-700"
        >
          <Icon name={isReading ? "pause" : "play"} className="size-3/5" />
        </button>
        <span className={place.page === last ? "opacity-40" : ""}>
          <RoundButton icon="forward" label="Next page" onClick={() => turn(1)} big />
        </span>
        <p
          className={`tales-small w-[max(6vmin,2.75rem)] shrink-0 rounded-full bg-indigo-950 text-center whitespace-nowrap ${isCover ? "invisible" : ""}`}
        >
          <span className="sr-only">Page </span>
          {place.page}
        </p>
      </div>
    </div>
  );
}

/** The next scene's picture is fetched ahead. Each is named by the first page that has it. */
function sceneAndNext({ pages }: OpenBook, page: number) {
  const scenes = [...new Set(pages.slice(page).map(({ scene }) => scene))].slice(0, 2);
  return scenes.flatMap((wanted) => pages.find(({ scene }) => scene === wanted) ?? []);
}
