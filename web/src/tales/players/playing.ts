import { createContext, useContext } from "react";
import { request } from "../../shared/requests.ts";
import { remembered } from "../../shared/storage.ts";
import type { Player } from "../wire.ts";

export interface Playing {
  player: Player;
  /** Given when there is somebody else to choose. */
  swap?: () => void;
  /** Asks the server again, as after a story that may have used up the day's time. */
  refresh: () => void;
}

export const PlayingContext = createContext<Playing | null>(null);

/** Only inside WhoIsPlaying. */
export const usePlaying = () => useContext(PlayingContext) as Playing;

export const lockTheCorner = () => request("/api/access/lock", "POST").catch(() => null);

/** The choice lasts as long as the tab, so that a brother or sister who comes later is asked again. */
export const chosen = remembered("sessionStorage", "goodfellow.tales.player");
