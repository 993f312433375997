import "@fontsource-variable/fredoka";
import "@infolektuell/noto-color-emoji/index.css";
import type { ReactNode } from "react";
import { Forest } from "./Forest.tsx";
import "./tales.css";

const LAYOUTS = {
  /** Fills the screen, and never scrolls. */
  stage: "h-dvh min-h-[20rem] gap-[2vmin] overflow-hidden p-[2.5vmin]",
  scrolling: "min-h-dvh p-[2.5vmin]",
  centred: "min-h-dvh items-center justify-center gap-[4vmin] p-[4vmin] text-center",
};

/** The forest, and the type and styles of everything that a child sees. */
export function ChildsPage({ layout, children }: { layout: keyof typeof LAYOUTS; children: ReactNode }) {
  return (
    <main className={`tales relative isolate flex flex-col text-amber-50 ${LAYOUTS[layout]}`}>
      <Forest />
      {children}
    </main>
  );
}
