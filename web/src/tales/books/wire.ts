// Generated from the Python types by scripts/types. Do not edit.

export type Wire = BookList | OpenBook;

export interface BookList {
  books: BookCover[];
}
export interface BookCover {
  id: string;
  title: string;
  finished_at: string;
  url: string;
  picture_url: string;
  pdf_url: string;
}
/**
 * The first page is the cover, and the last says "The End".
 */
export interface OpenBook {
  id: string;
  title: string;
  finished_at: string;
  url: string;
  picture_url: string;
  pdf_url: string;
  pages: BookPage[];
}
export interface BookPage {
  scene: string;
  picture_url: string;
  music_url: string;
  lines: BookLine[];
}
export interface BookLine {
  kind: "story" | "move" | "choice";
  text: string;
  voice_url: string;
}
