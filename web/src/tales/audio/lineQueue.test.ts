import { expect, test } from "vitest";
import type { LineVoiced } from "../wire.ts";
import { LineQueue } from "./lineQueue.ts";

const line = (line_id: number): LineVoiced => ({ type: "line_voiced", line_id, text: "", sound: null });

function speakers() {
  const log: string[] = [];
  let end = () => {};
  const queue = new LineQueue(
    ({ line_id }, silence) =>
      new Promise((resolve) => {
        log.push(`start ${line_id}`);
        end = resolve;
        silence.onabort = () => resolve(void log.push(`cut ${line_id}`));
      }),
    { sounding: () => {}, played: ({ line_id }) => log.push(`played ${line_id}`) },
  );
  const endLine = async () => {
    end();
    await new Promise((settled) => setTimeout(settled));
  };
  queue.add(line(1));
  queue.add(line(2));
  return { queue, log, endLine };
}

test("lines play one after another, and each is reported when it ends", async () => {
  const { log, endLine } = speakers();
  expect(log).toEqual(["start 1"]);
  await endLine();
  await endLine();
  expect(log).toEqual(["start 1", "played 1", "start 2", "played 2"]);
});

test("a held line is silenced at once, is not reported, and goes on when released", async () => {
  const { queue, log, endLine } = speakers();
  queue.hold();
  queue.add(line(3));
  expect(log).toEqual(["start 1", "cut 1"]);
  queue.release();
  await endLine();
  expect(log).toEqual(["start 1", "cut 1", "start 1", "played 1", "start 2"]);
});

test("dropped lines are never played, and the next is not held up by them", async () => {
  const { queue, log, endLine } = speakers();
  queue.drop();
  queue.add(line(3));
  await endLine();
  expect(log).toEqual(["start 1", "cut 1", "start 3", "played 3"]);
});
