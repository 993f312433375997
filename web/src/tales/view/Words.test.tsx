import { render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { CLOSED, type StoryState } from "../story/state.ts";
import { Words } from "./Words.tsx";

const show = (state: Partial<StoryState>) => render(<Words state={{ ...CLOSED, ...state }} onBegin={() => {}} />);

test("a full disk is one sentence beside a story that goes on", () => {
  show({ stage: "telling", caption: "<b>On</b> they went.", trouble: "The disk is full." });
  expect(screen.getByRole("alert").textContent).toBe("The disk is full.");
  expect(screen.getByRole("log").textContent).toBe("<b>On</b> they went.");
  expect(screen.queryByRole("button")).toBeNull();
});

test("after a child tells of harm, the page still says what to do", () => {
  const { container } = show({ stage: "needs_grown_up", caption: "Our story can wait." });
  expect(container.textContent).toContain("tell a grown-up you trust");
});
