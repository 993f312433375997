import { fireEvent, render, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { CLOSED } from "../story/state.ts";
import { Words } from "./Words.tsx";

test("captions stay text, and typed words are sent once, without their spaces", () => {
  const onTyped = vi.fn();
  render(
    <Words
      state={{ ...CLOSED, stage: "telling", caption: "<b>On</b> they went." }}
      maxTypedChars={200}
      onTyped={onTyped}
    />,
  );
  expect(screen.getByRole("log").textContent).toBe("<b>On</b> they went.");

  fireEvent.click(screen.getByRole("button", { name: "Type to Puck" }));
  fireEvent.change(screen.getByRole("textbox"), { target: { value: "  a cat " } });
  fireEvent.click(screen.getByRole("button", { name: "Send" }));
  fireEvent.click(screen.getByRole("button", { name: "Send" }));
  expect(onTyped.mock.calls).toEqual([["a cat"]]);
});
