import { Button, Panel } from "./controls";
import { languageOf } from "./language";
import type { Order } from "./useOrder";

const STATUSES: Record<Order["status"], { label: string; look: string }> = {
  running: { label: "Ordering", look: "bg-sky-100 text-sky-900" },
  needs_human: { label: "Waiting for your answer", look: "bg-amber-100 text-amber-900" },
  finished: { label: "Done", look: "bg-green-100 text-green-900" },
  aborted: { label: "Stopped", look: "bg-stone-200 text-stone-800" },
  failed: { label: "Could not finish", look: "bg-red-100 text-red-900" },
};

export function Progress({ order, onStop }: { order: Order; onStop?: () => void }) {
  const { label, look } = STATUSES[order.status];
  const now = order.status === "running" ? (order.steps.at(-1)?.thought ?? "Looking at the kiosk.") : order.message;
  return (
    <section aria-label="Your order" className="rounded-3xl bg-white p-6 shadow-sm ring-1 ring-stone-900/5">
      <div className="flex items-start justify-between gap-4">
        <div className="grid justify-items-start gap-3">
          <p role="status" className={`rounded-full px-4 py-1 font-semibold text-lg ${look}`}>
            {label}
          </p>
          <q lang={languageOf(order.said)} className="font-bold text-2xl">
            {order.said}
          </q>
        </div>
        {onStop && (
          <div className="shrink-0">
            <Button look="stop" onClick={onStop}>
              Stop
            </Button>
          </div>
        )}
      </div>
      {/* Thoughts change too fast to be read aloud, so only how the order ended is announced. */}
      <p
        aria-live={order.status === "running" ? "off" : "polite"}
        lang={languageOf(now)}
        className="mt-3 text-stone-700 text-xl empty:hidden"
      >
        {order.question ? "" : now}
      </p>
    </section>
  );
}

export function Cart({ cart, total }: Pick<Order, "cart" | "total">) {
  return (
    <Panel title="In the cart">
      {cart.length === 0 && <p className="text-stone-600 text-xl">Nothing yet.</p>}
      <ul className="grid gap-3 text-xl">
        {cart.map(({ item, quantity, options }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a cart can hold the same line twice
          <li key={place} lang={languageOf(item)} className="flex justify-between gap-4">
            <span>
              <span className="font-semibold">{item}</span>
              <span className="block text-lg text-stone-600">{options.join(", ")}</span>
            </span>
            <span className="shrink-0 tabular-nums">× {quantity}</span>
          </li>
        ))}
      </ul>
      {total !== null && (
        <p className="mt-4 flex justify-between border-stone-200 border-t-2 pt-3 font-bold text-2xl">
          Total <span className="tabular-nums">{amount(total)}</span>
        </p>
      )}
    </Panel>
  );
}

export function Plan({ plan }: { plan: string[] }) {
  return (
    <Panel title="Plan">
      <Numbered lines={plan} />
    </Panel>
  );
}

export function Introduction() {
  return (
    <Panel title="What happens next">
      <Numbered
        lines={[
          "Goodfellow reads the kiosk's screen and touches it, as you would.",
          "If anything is unclear, it asks you.",
          "It checks the cart, and stops at the payment screen. It never pays.",
        ]}
      />
    </Panel>
  );
}

export function Thoughts({ steps }: Pick<Order, "steps">) {
  return (
    <Panel title="Steps so far">
      <Numbered lines={steps.map(({ thought }) => thought)} newestFirst />
    </Panel>
  );
}

function Numbered({ lines, newestFirst }: { lines: string[]; newestFirst?: boolean }) {
  const items = lines.map((line, place) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and are known by their number
    <li key={place} lang={languageOf(line)} className="pl-1">
      {line}
    </li>
  ));
  return (
    <ol reversed={newestFirst} className="list-decimal space-y-2 pl-8 text-lg marker:text-stone-500">
      {newestFirst ? items.toReversed() : items}
    </ol>
  );
}

function amount(total: number): string {
  return total.toLocaleString("en", { minimumFractionDigits: Number.isInteger(total) ? 0 : 2 });
}
