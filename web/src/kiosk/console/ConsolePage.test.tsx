import { act, cleanup, fireEvent, render, screen } from "@testing-library/react";
import { beforeEach, expect, test, vi } from "vitest";
import { asking, standInServer, started } from "../standInServer.ts";
import ConsolePage from "./ConsolePage.tsx";
import { TEXT } from "./text.ts";

vi.mock("./useChime.ts", () => ({ useChime: () => false }));
vi.mock("./useOverview.ts", () => ({
  useOverview: () => ({ devices: ["practice", "counter"], models: ["near", "far"], orders: [], calls: [] }),
}));

const text = TEXT.en;
const NICKNAMES = "/api/kiosk/nicknames";
let server: ReturnType<typeof standInServer>;

beforeEach(async () => {
  vi.useFakeTimers();
  localStorage.clear();
  server = standInServer();
  server.replies[`GET ${NICKNAMES}`] = () => Response.json({ nicknames: [], items: ["Latte"] });
  render(<ConsolePage />);
  await pass();
});

const pass = () => act(() => vi.advanceTimersByTimeAsync(0));
const fill = (label: string, value: string) => fireEvent.change(screen.getByLabelText(label), { target: { value } });

async function press(name: string) {
  fireEvent.click(screen.queryByLabelText(name) ?? screen.getByText(name));
  await pass();
}

test("an order goes to the picked kiosk and model, and only cancelling it empties the cart", async () => {
  server.events.push(started("a latte", "counter"), ...asking("Hot or iced?", "Hot", "Iced"));
  fill(text.device, "counter");
  fill(text.model, "far");
  fill(text.orderLabel, "a latte");

  await press(text.send);
  await press(text.cancel);
  await press(text.stop);

  const thread_id = server.posted[0]?.[1].thread_id;
  expect(server.posted).toEqual([
    ["/agent/start", { instruction: "a latte", thread_id, device: "counter", model: "far" }],
    ["/agent/interrupt", { thread_id, empty_cart: true }],
    ["/agent/interrupt", { thread_id, empty_cart: false }],
  ]);
  expect(screen.getByText(text.customerView).getAttribute("href")).toContain("device=counter");
});

test("a refused nickname keeps what was typed, and an accepted one is listed until it is removed", async () => {
  const typed = () => screen.getByLabelText<HTMLInputElement>(text.nickname).value;
  const listing = (...nicknames: object[]) => Response.json({ nicknames, items: [] });
  fill(text.nickname, "the usual");
  fill(text.item, "Latte");

  server.replies[`POST ${NICKNAMES}`] = () => Response.json({ detail: "It already means Mocha." }, { status: 422 });
  await press(text.add);
  expect([typed(), document.body.textContent]).toEqual(["the usual", expect.stringContaining("already means Mocha")]);

  server.replies[`POST ${NICKNAMES}`] = () => listing({ nickname: "the usual", item: "Latte" });
  await press(text.add);
  expect([typed(), document.body.textContent]).toEqual(["", expect.stringContaining("the usual → Latte")]);

  server.replies[`DELETE ${NICKNAMES}`] = () => listing();
  await press(text.remove("the usual"));
  expect(document.body.textContent).not.toContain("the usual");
});

test("the picked kiosk is still picked the next day", async () => {
  fill(text.device, "counter");
  cleanup();
  render(<ConsolePage />);
  await pass();

  expect(screen.getByLabelText<HTMLSelectElement>(text.device).value).toBe("counter");
});
