import { languageOf } from "../language.ts";
import type { ListedOrder } from "../wire.ts";
import { Button, Panel, StatusChip } from "./controls.tsx";
import { deviceName, timeOf, useText } from "./text.ts";

interface OrdersProps {
  orders: ListedOrder[];
  watched: string | null;
  onWatch: (threadId: string | null) => void;
}

export function Orders({ orders, watched, onWatch }: OrdersProps) {
  const text = useText();
  const fresh = <Button onClick={() => onWatch(null)}>{text.newOrder}</Button>;
  return (
    <Panel title={text.orders} beside={fresh} className="grow xl:min-h-56">
      {orders.length === 0 && <p className="text-stone-600">{text.noOrders}</p>}
      <ul className="-mx-2 max-h-80 grow overflow-y-auto empty:hidden xl:max-h-none xl:basis-0">
        {orders.map(({ thread_id, instruction, device, status, started_at }) => (
          <li key={thread_id}>
            <button
              type="button"
              aria-current={thread_id === watched || undefined}
              onClick={() => onWatch(thread_id)}
              className="grid w-full gap-1 rounded-xl p-2 text-left -outline-offset-4 hover:bg-stone-100 aria-[current]:bg-sky-50"
            >
              <span lang={languageOf(instruction)} className="truncate font-semibold">
                {instruction}
              </span>
              <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm text-stone-600">
                <StatusChip status={status} />
                {timeOf(started_at, text)}
                {device !== "practice" && ` · ${deviceName(device, text)}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
