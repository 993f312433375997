import { Cart } from "../Cart.tsx";
import { languageOf } from "../language.ts";
import type { Order } from "../order.ts";
import type { Snapshot } from "../wire.ts";
import { Panel, StatusChip } from "./controls.tsx";
import { deviceName, useText } from "./text.ts";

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
          <ul className="list-disc pl-5 marker:text-stone-500">
            {plan.map((line, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and are known by their place
              <li key={place} lang={languageOf(line)}>
                {line}
              </li>
            ))}
          </ul>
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
