import { useCallback, useEffect, useState } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { download, request, requestJson } from "../../shared/requests.ts";
import { ChildsPage } from "../parts/ChildsPage.tsx";
import { usePlaying } from "../players/playing.ts";
import { SwapPlayer } from "../players/SwapPlayer.tsx";
import { WhoIsPlaying } from "../players/WhoIsPlaying.tsx";
import { Bookshelf } from "./Bookshelf.tsx";
import { Reader } from "./Reader.tsx";
import type { BookCover, BookList, OpenBook } from "./wire.ts";
import "./books.css";

const askedFor = () => new URLSearchParams(location.search).get("book");

export default function BooksPage() {
  return (
    <WhoIsPlaying withoutConsent>
      <Books />
    </WhoIsPlaying>
  );
}

/** The open book is in the address, so that the browser's Back button closes it. */
function Books() {
  const path = `/api/books/${usePlaying().player.id}`;
  const [books, setBooks] = useState<BookCover[]>();
  const [bookId, setBookId] = useState(askedFor);
  const [book, setBook] = useState<OpenBook>();
  const [news, setNews] = useState("");
  const fail = useCallback((error: Error) => setNews(error.message), []);
  const list = useCallback(() => requestJson<BookList>(path).then((all) => setBooks(all.books), fail), [path, fail]);

  useEffect(() => {
    const follow = () => setBookId(askedFor());
    void list();
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [list]);
  useEffect(() => {
    if (bookId) requestJson<OpenBook>(`${path}/${encodeURIComponent(bookId)}`).then(setBook, fail);
  }, [path, bookId, fail]);

  function open(id: string | null) {
    history.pushState(null, "", id ? `?book=${id}` : location.pathname);
    setNews("");
    setBookId(id);
  }

  function save({ pdf_url, title }: BookCover) {
    setNews("Making the PDF…");
    download(pdf_url, `${title}.pdf`).then(() => setNews(""), fail);
  }

  return (
    <ChildsPage layout="stage">
      {book && book.id === bookId ? (
        <>
          <h1 className="sr-only">{book.title}</h1>
          <Reader key={book.id} book={book} onClose={() => open(null)} />
        </>
      ) : (
        <>
          <header className="flex items-center gap-[3vmin]">
            <a
              href="/tales"
              aria-label="Back to the Magic Mirror"
              className="tales-raised grid size-[max(13vmin,4rem)] shrink-0 place-items-center rounded-full bg-amber-300 text-indigo-950"
            >
              <Icon name="back" className="size-3/5" />
            </a>
            <h1 className="mr-auto rounded-full bg-indigo-950/85 px-[0.7em] text-[max(1.8rem,7vmin)] font-bold text-amber-200">
              My books
            </h1>
            <SwapPlayer />
          </header>
          <p role="status" className="tales-small tales-paper mx-auto px-[1em] py-[0.3em] empty:sr-only">
            {news}
          </p>
          {books && (
            <Bookshelf
              books={books}
              onOpen={({ id }) => open(id)}
              onSave={save}
              onDelete={({ url }) => request(url, "DELETE").catch(fail).then(list)}
            />
          )}
        </>
      )}
    </ChildsPage>
  );
}
