import { useState } from "react";
import { RoundButton } from "../parts/buttons.tsx";
import { DeleteWithPin } from "../parts/DeleteWithPin.tsx";
import { Puck } from "../parts/Puck.tsx";
import { Cover } from "./Cover.tsx";
import type { BookCover } from "./wire.ts";

interface Props {
  books: BookCover[];
  onOpen: (book: BookCover) => void;
  onSave: (book: BookCover) => void;
  onDelete: (book: BookCover) => Promise<unknown>;
}

export function Bookshelf({ books, onOpen, onSave, onDelete }: Props) {
  const [doomed, setDoomed] = useState<BookCover | null>(null);
  if (books.length === 0) {
    return (
      <div className="m-auto flex flex-col items-center gap-[3vmin]">
        <Puck mood="happy" className="h-[45vmin]" />
        <p className="tales-large tales-paper px-[1em] py-[0.5em] text-center">
          Every story that we finish becomes a book here.
        </p>
      </div>
    );
  }
  return (
    <>
      <ul className="books-shelf">
        {books.map((book) => (
          <li key={book.id}>
            <button
              type="button"
              aria-label={`Open ${book.title}`}
              onClick={() => onOpen(book)}
              className="mx-auto block w-5/6 rounded-[2vmin]"
            >
              <Cover book={book} />
            </button>
            <div className="books-plank">
              <time dateTime={book.finished_at} className="tales-small flex-1 font-medium whitespace-nowrap">
                {new Date(book.finished_at).toLocaleDateString("en", { day: "numeric", month: "short" })}
              </time>
              <RoundButton icon="save" label={`Save ${book.title} as a PDF`} onClick={() => onSave(book)} />
              <RoundButton icon="bin" label={`Delete ${book.title}`} onClick={() => setDoomed(book)} />
            </div>
          </li>
        ))}
      </ul>
      {doomed && (
        <DeleteWithPin onDelete={() => onDelete(doomed)} onClose={() => setDoomed(null)}>
          Delete <b>{doomed.title}</b>, with its words and pictures?
        </DeleteWithPin>
      )}
    </>
  );
}
