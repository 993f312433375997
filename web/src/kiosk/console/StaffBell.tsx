import { useEffect } from "react";
import { Icon } from "../../shared/Icon.tsx";
import { answerCallAt } from "../agent.ts";
import type { StaffCall } from "../wire.ts";
import { Alert, Button } from "./controls.tsx";
import { deviceName, timeOf, useText } from "./text.ts";
import { useAttempt } from "./useAttempt.ts";

export function StaffBell({ calls, onWatch }: { calls: StaffCall[]; onWatch: (threadId: string) => void }) {
  const text = useText();
  const [trouble, attempt] = useAttempt(text);
  const first = calls[0] && text.calling(deviceName(calls[0].device, text));
  useEffect(() => {
    document.title = first ? `🔔 ${first}` : `${text.title} · Goodfellow`;
  }, [first, text]);

  return (
    <div className="sticky top-2 z-10 grid gap-2 empty:hidden">
      {calls.map(({ device, thread_id, called_at, webhook }) => (
        <div
          key={device}
          role="alert"
          className="flex flex-wrap items-center gap-3 rounded-2xl bg-red-800 px-4 py-3 text-white shadow-lg"
        >
          <Icon name="bell" className="size-8 motion-safe:animate-bounce" />
          <p className="grow basis-48">
            <strong className="mr-3 text-xl">{text.calling(deviceName(device, text))}</strong>
            <span className="whitespace-nowrap">{timeOf(called_at, text)}</span>{" "}
            {webhook === "failed" && text.webhookFailed}
          </p>
          {thread_id && <Button onClick={() => onWatch(thread_id)}>{text.watch}</Button>}
          <Button icon="tick" onClick={() => attempt(() => answerCallAt(device))}>
            {text.answerCall}
          </Button>
        </div>
      ))}
      <Alert>{trouble}</Alert>
    </div>
  );
}
