import { useEffect, useEffectEvent, useState } from "react";
import { ModelProgress } from "../../shared/ModelProgress.tsx";
import { HEARING } from "../../shared/useModels.ts";
import { forget } from "../agent.ts";
import { usePageLanguage } from "../language.ts";
import { isOpen } from "../order.ts";
import { useOrder } from "../useOrder.ts";
import { Chat } from "./Chat.tsx";
import { Alert, Button } from "./controls.tsx";
import { Header } from "./Header.tsx";
import { Nicknames } from "./Nicknames.tsx";
import { Orders } from "./Orders.tsx";
import { Screen } from "./Screen.tsx";
import { StaffBell } from "./StaffBell.tsx";
import { State } from "./State.tsx";
import { Stepper } from "./Stepper.tsx";
import { Thoughts } from "./Thoughts.tsx";
import { TEXT, TextContext } from "./text.ts";
import { useAttempt } from "./useAttempt.ts";
import { useChime } from "./useChime.ts";
import { useOverview } from "./useOverview.ts";
import { usePicked } from "./usePicked.ts";

const LAYOUT = [
  "grid grow gap-4 [grid-template-areas:'chat''screen''state''shop']",
  "md:grid-cols-2 md:[grid-template-areas:'chat_screen''state_screen''shop_shop']",
  "lg:grid-cols-[5fr_5fr_4fr] lg:grid-rows-[max(36rem,100dvh-6rem)] lg:[grid-template-areas:'chat_screen_state''shop_shop_shop']",
  "xl:grid-cols-[16rem_6fr_6fr_4.5fr] xl:grid-rows-[minmax(36rem,1fr)] xl:[grid-template-areas:'shop_chat_screen_state']",
].join(" ");

export default function ConsolePage() {
  const [language, setLanguage] = usePageLanguage();
  const text = TEXT[language];
  const { devices, models, orders, calls, offline } = useOverview();
  const muted = useChime(calls.length > 0);
  const [picked, setPicked] = usePicked(devices);
  const [trouble, attempt] = useAttempt(text);
  // With no step chosen, the latest is shown.
  const [view, setView] = useState<{ threadId: string | null; step?: number }>({ threadId: null });
  const watch = (threadId: string | null) => setView({ threadId });
  const { threadId } = view;
  const { order, say, stop, cancel } = useOrder(threadId, watch);

  const open = isOpen(order?.status);
  const steps = order?.steps ?? [];
  const at = view.step ?? steps.length - 1;
  const goTo = (step: number) => setView({ threadId, step: step < steps.length - 1 ? step : undefined });

  // A customer's new order comes into view, unless that would take the operator away from something.
  const newest = isOpen(orders[0]?.status) ? orders[0]?.thread_id : undefined;
  const offer = useEffectEvent((begun: string) => {
    const typing = document.activeElement instanceof HTMLInputElement && document.activeElement.value !== "";
    if (!open && view.step === undefined && !typing) watch(begun);
  });
  useEffect(() => {
    if (newest) offer(newest);
  }, [newest]);

  async function forgetIfSure() {
    if (!threadId || !confirm(text.reallyForget)) return;
    await forget(threadId);
    watch(null);
  }

  return (
    <TextContext value={text}>
      <div className="mx-auto flex min-h-dvh max-w-450 flex-col gap-4 p-4 xl:h-dvh">
        <Header {...{ devices, models, picked, language, muted }} onPick={setPicked} onLanguage={setLanguage} />
        <StaffBell calls={calls} onWatch={watch} />
        <Alert>{offline ? text.offline : trouble}</Alert>
        <ModelProgress purpose={HEARING} />

        <main className={`min-h-0 ${LAYOUT}`}>
          <Chat {...{ order, threadId, language }} device={picked.device} say={(words) => say(words, picked)} />

          <div className="flex min-h-0 min-w-0 flex-col gap-3 [grid-area:screen] md:max-lg:self-start">
            <div className="grid grid-cols-2 gap-3">
              <Button look="stop" icon="stop" disabled={!open} title={text.stopHint} onClick={() => attempt(stop)}>
                {text.stop}
              </Button>
              <Button icon="cross" disabled={!open} title={text.cancelHint} onClick={() => attempt(cancel)}>
                {text.cancel}
              </Button>
            </div>
            <Screen step={steps[at]} marked={order?.status === "running" || view.step !== undefined} />
            <Stepper at={at} steps={steps.length} onStep={goTo} />
          </div>

          <div className="flex min-h-0 min-w-0 flex-col gap-4 [grid-area:state]">
            <State order={order} step={view.step === undefined ? undefined : steps[at]} />
            <Thoughts steps={steps} at={at} onStep={goTo} />
            {order && !open && <Button onClick={() => attempt(forgetIfSure)}>{text.forget}</Button>}
          </div>

          <div className="grid min-h-0 min-w-0 gap-4 [grid-area:shop] md:grid-cols-2 xl:flex xl:flex-col">
            <Orders orders={orders} watched={threadId} onWatch={watch} />
            <Nicknames device={picked.device} />
          </div>
        </main>
      </div>
    </TextContext>
  );
}
