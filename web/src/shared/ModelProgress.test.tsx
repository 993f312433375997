import { act, render, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { ModelProgress } from "./ModelProgress.tsx";
import type { ModelStatus } from "./wire.ts";

test("a download is followed to its end, through a failure and a server that does not answer", async () => {
  let now: Partial<ModelStatus> | null = { state: "missing" };
  const fetched = vi.fn(async () => {
    if (!now) throw new TypeError("Failed to fetch");
    const model = { name: "ears", purpose: "hearing", done_bytes: 0, total_bytes: 200e6, error: null, ...now };
    return { ok: true, json: async () => [model] };
  });
  const becomes = (next: typeof now) => {
    now = next;
    return act(() => vi.advanceTimersByTimeAsync(1000));
  };
  vi.useFakeTimers();
  vi.stubGlobal("fetch", fetched);
  const { container } = render(<ModelProgress />);

  await becomes({ state: "missing" });
  expect(container.textContent).toBe("");

  await becomes(null);
  await becomes({ state: "downloading", done_bytes: 50e6 });
  expect(screen.getByRole("progressbar", { name: "ears" }).getAttribute("aria-valuenow")).toBe("25");
  expect(container.textContent).toContain("50 of 200 MB");

  await becomes({ state: "failed", error: "Check the network." });
  expect(screen.getByRole("alert").textContent).toContain("Check the network.");

  await becomes({ state: "ready" });
  expect(container.textContent).toBe("");

  fetched.mockClear();
  await becomes({ state: "ready" });
  expect(fetched).not.toHaveBeenCalled();
});
