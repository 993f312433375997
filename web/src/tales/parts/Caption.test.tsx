import { act, render } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { Caption } from "./Caption.tsx";

test("the glow follows the voice from word to word, and goes when the voice is done or unknown", () => {
  vi.useFakeTimers();
  let heard: number | null = null;
  const { container } = render(<Caption text="Up, up went Juno." progress={() => heard} />);
  const glowing = [0, 0.25, 0.35, 0.5, 0.99, 1, null].map((progress) => {
    heard = progress;
    act(() => void vi.advanceTimersByTime(100));
    return container.querySelector(".tales-said")?.textContent;
  });
  vi.useRealTimers();

  expect(glowing).toEqual(["Up,", "Up,", "up", "went", "Juno.", undefined, undefined]);
  expect(container.textContent).toBe("Up, up went Juno.");
});
