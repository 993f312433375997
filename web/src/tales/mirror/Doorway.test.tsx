import { render, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { PlayingContext } from "../players/playing.ts";
import { CLOSED } from "../story/state.ts";
import { Doorway } from "./Doorway.tsx";

const PREFERENCES = { mode: "live", focus: "solar", bedtime: false, microphone: "", camera: "" } as const;

test.each([true, false])("once time is up, only an ending may be offered (may_finish: %s)", (may_finish) => {
  const player = { id: "ada", nickname: "Ada", seated: false, out_of_time: true, may_finish };
  const presses = { onPrefer: vi.fn(), onBadges: vi.fn(), onBegin: vi.fn(), onCarryOn: vi.fn() };
  render(
    <PlayingContext value={{ player, refresh: vi.fn() }}>
      <Doorway state={CLOSED} preferences={PREFERENCES} {...presses} />
    </PlayingContext>,
  );

  screen.queryByRole("button", { name: "Hear the ending" })?.click();

  expect(presses.onCarryOn).toHaveBeenCalledTimes(Number(may_finish));
  expect(screen.queryByRole("button", { name: /story|Mirror/ })).toBeNull();
});
