import icon from "../shared/icon.svg";
import { OrderForm } from "./OrderForm";
import { Cart, Introduction, Plan, Progress, Thoughts } from "./Progress";
import { QuestionCard } from "./QuestionCard";
import { Screen } from "./Screen";
import { useOrder } from "./useOrder";

export default function KioskPage() {
  const { order, sending, refusal, place, answer, stop } = useOrder();
  const open = order?.status === "running" || order?.status === "needs_human";
  const step = order?.steps.at(-1);
  const invitation = order ? "Order again?" : "What would you like?";
  const alert = refusal && (
    <p role="alert" className="rounded-3xl bg-red-100 p-6 font-semibold text-red-900 text-xl">
      {refusal}
    </p>
  );
  const form = (
    <>
      <OrderForm title={sending ? "Getting the kiosk ready…" : invitation} onOrder={place} />
      {alert}
    </>
  );

  return (
    <div className="mx-auto max-w-7xl px-5 pb-8 sm:px-8">
      <header className="flex flex-wrap items-center gap-x-3 py-6 text-2xl">
        <a href="/" className="flex items-center gap-3 rounded-lg font-bold text-forest">
          <img src={icon} alt="" className="size-9" />
          Goodfellow
        </a>
        <h1 className="font-bold">Kiosk</h1>
        <p className="md:ml-auto text-lg text-stone-600">A practice cafe: nothing is really bought.</p>
      </header>

      <main className="grid items-start gap-5 lg:grid-cols-[1fr_auto] lg:grid-rows-[auto_1fr] lg:gap-x-8">
        <div className="grid gap-5">
          {order ? <Progress order={order} onStop={open ? stop : undefined} /> : form}
          {order?.question && <QuestionCard asked={order.question} onAnswer={answer} />}
          {open && alert}
        </div>

        <div className="lg:sticky lg:top-6 lg:row-span-2 lg:max-w-[45vw]">
          <Screen step={step} touching={order?.status === "running"} />
        </div>

        <div className="grid gap-5">
          {!order && <Introduction />}
          {order && step && (
            <div className="grid gap-5 sm:grid-cols-2">
              <Cart cart={order.cart} total={order.total} />
              <Plan plan={step.plan} />
            </div>
          )}
          {order && !open && form}
          {order && step && <Thoughts steps={order.steps} />}
        </div>
      </main>
    </div>
  );
}
