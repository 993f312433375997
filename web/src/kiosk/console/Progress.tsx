import { useEffect, useRef } from "react";
import { Cart } from "../Cart";
import { languageOf } from "../language";
import type { Order } from "../order";
import type { Snapshot } from "../wire";
import { Panel, StatusChip } from "./controls";
import { deviceName, useText } from "./text";

/** As at `step` when the operator has stepped back, and otherwise as things stand. */
export function State({ order, step }: { order: Order | null; step: Snapshot | undefined }) {
  const text = useText();
  const [cart, total] = step ? [step.cart, step.total_text] : [order?.cart ?? [], order?.total ?? null];
  const plan = (step ?? order?.steps.at(-1))?.plan ?? [];
  const status = (
    <p role="status" className="flex text-sm text-stone-600">
      {order ? <StatusChip status={order.status} /> : text.idle}
    </p>
  );
  return (
    <Panel title={text.state} beside={status} className="shrink-0">
      {order && (
        <p className="flex justify-between gap-3">
          <span className="font-semibold text-sm text-stone-600">{text.device}</span> {deviceName(order.device, text)}
        </p>
      )}
      {plan.length > 0 && (
        <div>
          <h3 className="mb-1 font-semibold text-sm text-stone-600">{text.plan}</h3>
          <ol className="list-decimal pl-5 marker:text-stone-500">
            {plan.map((line, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and are known by their number
              <li key={place} lang={languageOf(line)}>
                {line}
              </li>
            ))}
          </ol>
        </div>
      )}
      <section aria-label={text.cart}>
        <h3 className="mb-1 font-semibold text-sm text-stone-600">{text.cart}</h3>
        {cart.length === 0 && <p className="text-stone-600">{text.emptyCart}</p>}
        <Cart cart={cart} total={total} totalLabel={text.total} />
      </section>
    </Panel>
  );
}

export function Thoughts({ steps, at, onStep }: { steps: Snapshot[]; at: number; onStep: (at: number) => void }) {
  const text = useText();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.children[at];
    // Not scrollIntoView, which would also move the page.
    if (list.current && row instanceof HTMLElement)
      list.current.scrollTop = row.offsetTop - list.current.clientHeight / 2;
  }, [at]);
  return (
    <Panel title={text.thoughts} className="grow lg:min-h-48">
      {steps.length === 0 && <p className="text-stone-600">{text.noThoughts}</p>}
      <ol ref={list} className="relative -mx-2 max-h-80 grow overflow-y-auto empty:hidden lg:max-h-none lg:basis-0">
        {steps.map(({ thought, action }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever added
          <li key={place}>
            <button
              type="button"
              aria-current={place === at ? "step" : undefined}
              onClick={() => onStep(place)}
              className="grid w-full grid-cols-[1.5rem_1fr] rounded-lg px-2 py-1.5 text-left text-sm -outline-offset-4 hover:bg-stone-100 aria-[current]:bg-sky-100"
            >
              <span className="text-stone-600 tabular-nums">{place + 1}</span>
              <span lang={languageOf(thought)}>
                <span className="mr-1 font-bold text-sky-900" lang={text.locale}>
                  {text.actions[action]}
                </span>{" "}
                {thought}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
