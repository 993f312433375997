/** What the Magic Mirror shows, as a function of what has happened. */
import type { Pose, ServerMessage } from "../../shared/wire.ts";

export type Happening =
  | ServerMessage
  | { type: "opening" }
  | { type: "connected" }
  | { type: "camera_changed"; camera: MediaStream | null }
  | { type: "line_sounding"; text: string | null }
  | { type: "pose_found"; pose: Pose }
  | { type: "stopped"; message: string };

export interface StoryState {
  stage: "closed" | "opening" | "waking" | "telling" | "finished" | "needs_grown_up" | "stopped";
  doing: "thinking" | "listening" | "watching";
  speaking: boolean;
  /** The line that is playing, or the last one played. */
  caption: string;
  heard: string;
  challenge: string;
  energy: number;
  /** What the last move earned, until Puck listens or watches again. */
  gained: number;
  camera: MediaStream | null;
  pose: Pose | null;
  trouble: string;
}

export type Mood = "asleep" | "thinking" | "listening" | "watching" | "speaking" | "happy";

export const CLOSED: StoryState = {
  stage: "closed",
  doing: "thinking",
  speaking: false,
  caption: "",
  heard: "",
  challenge: "",
  energy: 0,
  gained: 0,
  camera: null,
  pose: null,
  trouble: "",
};
const AT_REST = { doing: "thinking", speaking: false, challenge: "", pose: null } as const;

export function advance(state: StoryState, happening: Happening): StoryState {
  switch (happening.type) {
    case "opening":
      return { ...CLOSED, stage: "opening" };
    case "connected":
      return { ...state, stage: "waking" };
    case "camera_changed":
      return { ...state, camera: happening.camera };
    case "line_voiced":
      return { ...state, stage: "telling" };
    case "line_sounding":
      if (happening.text === null) return { ...state, speaking: false };
      return { ...state, speaking: true, caption: happening.text, heard: state.speaking ? "" : state.heard };
    case "listening_began":
      return { ...state, doing: "listening", heard: "", gained: 0 };
    case "thinking_began":
      return { ...state, doing: "thinking", challenge: "", pose: null };
    case "watching_began":
      return { ...state, doing: "watching", challenge: happening.label, heard: "", gained: 0 };
    case "pose_found":
      return { ...state, pose: happening.pose };
    case "child_heard":
      return { ...state, heard: happening.text };
    case "energy_changed":
      return {
        ...state,
        energy: happening.energy,
        gained: state.stage === "telling" ? happening.energy - state.energy : 0,
      };
    case "trouble_met":
      return { ...state, trouble: happening.message };
    case "story_ended":
      return { ...state, ...AT_REST, stage: happening.reason, camera: null, gained: 0 };
    case "stopped":
      return { ...state, ...AT_REST, stage: "stopped", camera: null, gained: 0, trouble: happening.message };
  }
}

export function moodOf({ stage, speaking, doing }: StoryState): Mood {
  if (stage === "telling") return speaking ? "speaking" : doing;
  if (stage === "needs_grown_up") return "listening";
  return stage === "waking" || stage === "stopped" ? "asleep" : "happy";
}
