import { act, fireEvent, render, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { request } from "../shared/requests.ts";
import { PinGate } from "./PinGate.tsx";

test("a first PIN must be typed the same twice, and the page locks again when its time is up", async () => {
  let state = { is_set: false, unlocked_s: 0 };
  const chosen: string[] = [];
  vi.useFakeTimers();
  vi.stubGlobal("fetch", async (_url: string, { method, body }: { method: string; body: string }) => {
    if (method === "PUT") {
      chosen.push(JSON.parse(body).pin);
      state = { is_set: true, unlocked_s: 600 };
    }
    return { ok: true, json: async () => state };
  });
  const wait = (seconds: number) => act(() => vi.advanceTimersByTimeAsync(seconds * 1000));
  const choose = (pin: string, again: string) => {
    fireEvent.change(screen.getByLabelText("New PIN"), { target: { value: pin } });
    fireEvent.change(screen.getByLabelText("New PIN again"), { target: { value: again } });
    fireEvent.click(screen.getByRole("button", { name: "Set the PIN" }));
    return wait(0);
  };
  render(<PinGate>Transcripts</PinGate>);
  await wait(0);

  await choose("2468", "2469");
  expect(screen.getByRole("alert").textContent).toContain("not the same");
  expect(screen.queryByText("Transcripts")).toBeNull();

  await choose("2468", "2468");
  expect(chosen).toEqual(["2468"]);

  state = { is_set: true, unlocked_s: 60 };
  await wait(600);
  expect(screen.queryByText("Transcripts")).not.toBeNull();

  state = { is_set: true, unlocked_s: 0 };
  await wait(60);
  expect(screen.queryByText("Transcripts")).toBeNull();
  expect(screen.queryByRole("button", { name: "Unlock" })).not.toBeNull();
});

test("a page that was locked from elsewhere asks for the PIN as soon as it is refused", async () => {
  vi.useRealTimers();
  let unlocked_s = 600;
  vi.stubGlobal("fetch", async (url: string) => ({
    ok: url.endsWith("/pin"),
    status: url.endsWith("/pin") ? 200 : 423,
    json: async () => ({ is_set: true, unlocked_s }),
  }));
  render(<PinGate>Transcripts</PinGate>);
  await screen.findByText("Transcripts");

  unlocked_s = 0;
  await expect(request("/api/family")).rejects.toThrow();

  await screen.findByRole("button", { name: "Unlock" });
  expect(screen.queryByText("Transcripts")).toBeNull();
});
