import { type ReactNode, useEffect, useRef } from "react";
import { RoundButton } from "./buttons.tsx";

export function Panel({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      className="tales-small m-auto max-h-[92dvh] w-[min(94vw,42em)] max-w-none rounded-[1.5em] bg-amber-50 p-[1.2em] text-indigo-950 backdrop:bg-indigo-950/70"
    >
      <header className="mb-[0.8em] flex items-center justify-between">
        <h2 className="text-[1.6em] font-semibold">{title}</h2>
        <RoundButton icon="cross" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
