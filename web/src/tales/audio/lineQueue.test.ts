import { expect, test } from "vitest";
import type { LineVoiced } from "../../shared/wire.ts";
import { LineQueue } from "./lineQueue.ts";

function line(line_id: number): LineVoiced {
  return { type: "line_voiced", line_id, text: `Line ${line_id}.`, sample_rate_hz: 8000, pcm16_base64: "" };
}

test("a line is captioned when it sounds and reported when it ends, not when it arrives", async () => {
  const log: string[] = [];
  const endings: (() => void)[] = [];
  const queue = new LineQueue(() => new Promise((end) => endings.push(end)), {
    sounding: (now) => log.push(now?.text ?? "quiet"),
    played: ({ line_id }) => log.push(`played ${line_id}`),
  });
  const endLine = async () => endings.shift()?.();

  queue.add(line(1));
  queue.add(line(2));
  expect(log.splice(0)).toEqual(["Line 1."]);
  await endLine();
  expect(log.splice(0)).toEqual(["played 1", "Line 2."]);
  await endLine();
  expect(log.splice(0)).toEqual(["played 2", "quiet"]);
  queue.add(line(3));
  expect(log).toEqual(["Line 3."]);
});
