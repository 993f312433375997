import { useCallback, useEffect, useState } from "react";
import { useWakeLock } from "../story/useWakeLock.ts";
import { type Place, ReadAloud } from "./readAloud.ts";
import type { OpenBook } from "./wire.ts";

/** Where a book is open, and whether Puck is reading it. Turning a page by hand makes Puck read on from there. */
export function useReading(book: OpenBook) {
  const [place, setPlace] = useState<Place>({ page: 0, line: 0 });
  const [readingFrom, setReadingFrom] = useState<Place | null>(null);
  const [voice, setVoice] = useState<ReadAloud>();
  const stop = useCallback(() => setReadingFrom(null), []);
  const progress = useCallback(() => voice?.loudspeaker.progress() ?? null, [voice]);
  const last = book.pages.length - 1;
  useWakeLock(readingFrom !== null);

  useEffect(() => {
    if (!voice || !readingFrom) return;
    const reading = new AbortController();
    void voice.read(book, readingFrom, reading.signal, setPlace).then(() => reading.signal.aborted || stop());
    return () => reading.abort();
  }, [book, voice, readingFrom, stop]);
  useEffect(() => () => voice?.close(), [voice]);

  function moveTo(next: Place, aloud: boolean) {
    setPlace(next);
    setReadingFrom(aloud ? { ...next } : null);
  }

  return {
    place,
    progress,
    isReading: readingFrom !== null,
    stop,
    read() {
      const reader = voice ?? new ReadAloud(stop);
      reader.wake();
      setVoice(reader);
      moveTo(place.page === last ? { page: 0, line: 0 } : place, true);
    },
    turn(by: number) {
      const page = place.page + by;
      if (page >= 0 && page <= last) moveTo({ page, line: 0 }, readingFrom !== null);
    },
  };
}
