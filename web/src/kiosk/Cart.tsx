import { languageOf } from "./language.ts";
import type { Line } from "./wire.ts";

/** Takes its size from the text around it. */
export function Cart({ cart, total, totalLabel }: { cart: Line[]; total: string | null; totalLabel: string }) {
  return (
    <>
      <ul className="grid gap-[0.5em]">
        {cart.map(({ item, quantity, options }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a cart can hold the same line twice
          <li key={place} className="flex justify-between gap-4">
            <span lang={languageOf(item)}>
              <span className="font-bold">{item}</span> <span className="text-stone-700">{options.join(", ")}</span>
            </span>
            <span className="shrink-0 font-bold tabular-nums">× {quantity}</span>
          </li>
        ))}
      </ul>
      {total && cart.length > 0 && (
        <p className="mt-[0.6em] flex justify-between gap-4 border-stone-300 border-t-2 pt-[0.5em] font-extrabold text-[1.15em]">
          {totalLabel} <span className="tabular-nums">{total}</span>
        </p>
      )}
    </>
  );
}
