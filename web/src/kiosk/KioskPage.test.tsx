import { fireEvent, render, screen, waitFor } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { AgentEvent } from "./agent";
import KioskPage from "./KioskPage";
import type { Result } from "./wire";

const STARTED: AgentEvent = { type: "RUN_STARTED", threadId: "t" };
const ASKED = finished({
  status: "needs_human",
  interrupt: { reason: "MISSING_INFO", question: "드시고 가세요?", options: ["매장", "포장"] },
});

function finished(result: Partial<Result>): AgentEvent {
  return {
    type: "RUN_FINISHED",
    result: { status: "finished", message: "", cart: [], total: null, interrupt: null, ...result },
  };
}

/** A byte at a time, which cuts every frame and every Korean letter. */
function stream(...events: AgentEvent[]): Response {
  const bytes = new TextEncoder().encode(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  return new Response(
    new ReadableStream({
      start(controller) {
        for (const byte of bytes) controller.enqueue(Uint8Array.of(byte));
        controller.close();
      },
    }),
  );
}

/** Places an order with a server that gives these replies in turn. Returns the requests as they are made. */
function order(...replies: (Response | Error)[]): [string, unknown][] {
  const requests: [string, unknown][] = [];
  vi.stubGlobal("fetch", async (url: string, { body }: { body: string }) => {
    const reply = replies[requests.push([url, JSON.parse(body)]) - 1];
    if (reply instanceof Error) throw reply;
    return reply;
  });
  render(<KioskPage />);
  fireEvent.change(screen.getByRole("textbox"), { target: { value: "라떼" } });
  fireEvent.click(screen.getByRole("button", { name: "Order" }));
  return requests;
}

test("a question takes the focus, and a double tap answers it once", async () => {
  const requests = order(stream(STARTED, ASKED), stream(STARTED, finished({ message: "Pay now." })));
  const option = await screen.findByRole("button", { name: "포장" });
  await waitFor(() => expect(document.activeElement?.textContent).toBe("드시고 가세요?"));

  fireEvent.click(option);
  fireEvent.click(option);

  await screen.findByText("Pay now.");
  expect(requests).toEqual([
    ["/agent/start", { instruction: "라떼" }],
    ["/agent/respond", { thread_id: "t", response: "포장" }],
  ]);
});

test("a refused order says why and keeps the words", async () => {
  order(Response.json({ detail: "Too busy." }, { status: 429 }));
  expect((await screen.findByRole("alert")).textContent).toBe("Too busy.");
  expect(screen.getByRole<HTMLInputElement>("textbox").value).toBe("라떼");
});

test("an answer that does not reach the server leaves the question open", async () => {
  order(stream(STARTED, ASKED), new TypeError("Failed to fetch"));
  fireEvent.click(await screen.findByRole("button", { name: "포장" }));

  expect((await screen.findByRole("alert")).textContent).toContain("not answering");
  expect(screen.queryByRole("button", { name: "포장" })).not.toBeNull();
});

test("an order that the server has forgotten ends, and another can be placed", async () => {
  order(stream(STARTED, ASKED), Response.json({ detail: "Not known." }, { status: 404 }));
  fireEvent.click(await screen.findByRole("button", { name: "포장" }));

  await screen.findByText("Not known.");
  expect(screen.queryByRole("button", { name: "Order" })).not.toBeNull();
});

test("stop ends an order that waits", async () => {
  const requests = order(stream(STARTED, ASKED), Response.json({}));
  await screen.findByText("드시고 가세요?");
  fireEvent.click(screen.getByRole("button", { name: "Stop" }));

  await screen.findByText("Stopped");
  expect(requests.at(-1)).toEqual(["/agent/interrupt", { thread_id: "t" }]);
  expect(screen.queryByText("드시고 가세요?")).toBeNull();
});

test.each<[string, AgentEvent[], RegExp]>([
  ["just ends", [STARTED], /connection was lost/],
  ["ends in an error", [STARTED, { type: "RUN_ERROR", message: "The kiosk went dark." }], /went dark/],
])("a stream that %s is shown as a failure", async (_name, events, words) => {
  order(stream(...events));
  await screen.findByText(words);
  expect(screen.getByRole("status").textContent).toBe("Could not finish");
});
