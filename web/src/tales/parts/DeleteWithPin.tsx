import { type ReactNode, useState } from "react";
import { PinForm } from "../../access/PinForm.tsx";
import { lockTheCorner } from "../players/playing.ts";
import { Panel } from "./Panel.tsx";

interface Props {
  /** The question. */
  children: ReactNode;
  /** Shows any failure itself. */
  onDelete: () => Promise<unknown>;
  onClose: () => void;
}

const ANSWER = "rounded-full px-[1.2em] py-[0.6em] font-semibold";

/** On a child's page, so the PIN is asked for every time, and opens nothing else. */
export function DeleteWithPin({ children, onDelete, onClose }: Props) {
  const [isSure, setSure] = useState(false);

  async function remove() {
    onClose();
    await onDelete();
    await lockTheCorner();
  }

  return (
    <Panel title="For grown-ups" onClose={onClose}>
      <p className="mb-[1em]">{children} It cannot be brought back.</p>
      {isSure ? (
        <PinForm purpose="enter" onDone={remove} />
      ) : (
        <form method="dialog" className="flex flex-wrap justify-between gap-[1em]">
          <button type="submit" className={`${ANSWER} bg-emerald-700 text-white`}>
            Keep it
          </button>
          <button type="button" onClick={() => setSure(true)} className={`${ANSWER} border-2 text-red-800`}>
            Delete for ever
          </button>
        </form>
      )}
    </Panel>
  );
}
