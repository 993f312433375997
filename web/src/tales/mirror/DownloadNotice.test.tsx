import { act, render } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { DownloadNotice } from "./DownloadNotice.tsx";

test.each([
  ["missing", 0, ""],
  ["downloading", 100, "50%"],
  ["converting", 300, "99%"],
  ["ready", 0, ""],
])("one figure covers every model, and shows only while one is coming (%s)", async (state, done_bytes, figure) => {
  const voice = { state: "ready", done_bytes: 0, total_bytes: 100 };
  vi.useFakeTimers();
  vi.stubGlobal("fetch", async () => ({
    ok: true,
    json: async () => [voice, { state, done_bytes, total_bytes: 300 }],
  }));
  const { container } = render(<DownloadNotice />);
  await act(() => vi.advanceTimersByTimeAsync(0));

  expect(container.textContent.split(": ").at(-1)).toBe(figure);
});
