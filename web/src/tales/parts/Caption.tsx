import { useEffect, useState } from "react";

const FOLLOW_MS = 90;
/** A comma or a full stop takes about as long as this many letters. */
const PAUSE_LETTERS = 4;

/** How far through its line the voice is, from 0 to 1, or null when that is not known. */
export type Progress = () => number | null;

/** A sentence, with a glow under the word that is being said. */
export function Caption({ text, progress }: { text: string; progress?: Progress }) {
  const [said, setSaid] = useState({ text, word: -1 });
  useEffect(() => {
    if (!progress) return;
    const timer = setInterval(() => {
      const word = wordAt(text, progress());
      setSaid((before) => (before.text === text && before.word === word ? before : { text, word }));
    }, FOLLOW_MS);
    return () => clearInterval(timer);
  }, [text, progress]);

  const now = progress && said.text === text ? said.word : -1;
  return [...text.split(" ").entries()].map(([place, word]) => (
    <span key={`${text} ${place}`}>
      {place > 0 && " "}
      <span className={place === now ? "tales-said" : undefined}>{word}</span>
    </span>
  ));
}

/** The voice gives no timings, so each word has a share of the line by its length. */
function wordAt(text: string, progress: number | null): number {
  if (progress === null) return -1;
  const lengths = text.split(" ").map((word) => word.length + 1 + (/[,;:.!?…]\W*$/.test(word) ? PAUSE_LETTERS : 0));
  let left = progress * lengths.reduce((sum, length) => sum + length);
  return lengths.findIndex((length) => {
    left -= length;
    return left < 0;
  });
}
