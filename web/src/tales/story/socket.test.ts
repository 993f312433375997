import { afterEach, expect, test, vi } from "vitest";
import { StorySocket } from "./socket.ts";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

function connect() {
  const dialled: FakeSocket[] = [];
  class FakeSocket {
    onmessage?: (event: { data: string }) => void;
    onclose?: (event: { code: number; reason?: string }) => void;
    constructor(readonly url: string) {
      dialled.push(this);
    }
    close() {}
  }
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  const listener = { opened: vi.fn(), received: vi.fn(), dropped: vi.fn(), gaveUp: vi.fn() };
  const hangUp = (code: number, reason = "") => {
    dialled.at(-1)?.onclose?.({ code, reason });
    vi.runAllTimers();
  };
  return { socket: new StorySocket("/ws/story", listener), dialled, listener, hangUp };
}

test("a dropped connection is made again to the same story, but not for ever", () => {
  const { dialled, listener, hangUp } = connect();
  for (let tries = 0; tries < 100 && !listener.gaveUp.mock.calls.length; tries++) hangUp(1006);
  expect(dialled.length).toBeGreaterThan(10);
  expect(new Set(dialled.map(({ url }) => url)).size).toBe(1);
  expect(listener.gaveUp).toHaveBeenCalledWith(expect.stringContaining("connection to Puck was lost"));
});

test("a refusal is passed on in the server's words, and is not tried again", () => {
  const { dialled, listener, hangUp } = connect();
  dialled[0]?.onmessage?.({ data: '{"type": "trouble_met", "message": "Too many stories."}' });
  hangUp(1013);
  expect([dialled.length, listener.gaveUp.mock.calls]).toEqual([1, [["Too many stories."]]]);
});

test("a timeout is only a drop, even if the last message told of some small trouble", () => {
  const { dialled, listener, hangUp } = connect();
  dialled[0]?.onmessage?.({ data: '{"type": "trouble_met", "message": "A picture took too long."}' });
  hangUp(1011, "keepalive ping timeout");
  expect([dialled.length, listener.gaveUp.mock.calls]).toEqual([2, []]);
});

test("a story that is closed while it waits to connect again stays closed", () => {
  const { socket, dialled } = connect();
  dialled[0]?.onclose?.({ code: 1012 });
  socket.close();
  vi.runAllTimers();
  expect(dialled).toHaveLength(1);
});
