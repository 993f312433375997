/** What the Magic Mirror shows, as a function of what has happened. */

import type { MusicLevel } from "../audio/music.ts";
import type {
  AgentReported,
  ChoicesOffered,
  Illustration,
  MoveShown,
  PauseChanged,
  Pose,
  QueueChanged,
  ServerMessage,
  ShelvedBadge,
  StoryDrafted,
  TryChanged,
} from "../wire.ts";
import type { Device } from "./devices.ts";

export type Happening =
  | ServerMessage
  | { type: "opening" }
  | { type: "connecting" }
  | { type: "device_changed"; device: Device; stream: MediaStream | null; trouble: string }
  | { type: "line_sounding"; text: string | null }
  | { type: "poses_found"; poses: Pose[] }
  | { type: "troubles_read" }
  | { type: "stopped"; message: string }
  | { type: "closed" };

/** What takes the middle of the stage. */
export type Task =
  ChoicesOffered | (MoveShown & { progress?: TryChanged }) | { type: "drafting_began" } | StoryDrafted | QueueChanged;

export interface StoryState {
  stage: "closed" | "opening" | "waking" | "telling" | "finished" | "stopped";
  doing: "thinking" | "listening" | "watching";
  speaking: boolean;
  paused: PauseChanged["reason"];
  task: Task | null;
  /** The line that is playing, or the last one played. */
  caption: string;
  /** The child's words, which stay up through the first line of the reply. */
  heard: string;
  isReplying: boolean;
  energy: number;
  /** How many challenges have been paid for since the page opened the story. Each one is cheered. */
  cheers: number;
  badge: ShelvedBadge | null;
  trace: AgentReported[];
  illustration: Illustration | null;
  camera: MediaStream | null;
  /** Whether the narrator has asked for pictures from the camera. */
  framesWanted: boolean;
  poses: Pose[];
  /** The latest sentence about each source of trouble. */
  troubles: Partial<Record<Device | "server", string>>;
}

export type Mood = "asleep" | "thinking" | "listening" | "watching" | "speaking" | "happy";

const MAX_TRACE = 100;
const BETWEEN_TURNS = { doing: "thinking", task: null, poses: [] } satisfies Partial<StoryState>;
const AT_REST = {
  ...BETWEEN_TURNS,
  speaking: false,
  paused: null,
  caption: "",
  heard: "",
  isReplying: false,
  framesWanted: false,
} satisfies Partial<StoryState>;

export const CLOSED: StoryState = {
  ...AT_REST,
  stage: "closed",
  energy: 0,
  cheers: 0,
  badge: null,
  trace: [],
  illustration: null,
  camera: null,
  troubles: {},
};

export function advance(state: StoryState, happening: Happening): StoryState {
  switch (happening.type) {
    case "opening":
      return { ...CLOSED, stage: "opening" };
    case "connecting":
      return { ...state, ...AT_REST, stage: "waking", paused: state.paused };
    case "device_changed":
      return {
        ...state,
        camera: happening.device === "camera" ? happening.stream : state.camera,
        troubles: { ...state.troubles, [happening.device]: happening.trouble },
      };
    case "line_voiced":
      return { ...state, stage: "telling" };
    case "line_sounding":
      if (happening.text === null) return { ...state, speaking: false };
      return {
        ...state,
        speaking: true,
        caption: happening.text,
        heard: state.isReplying ? "" : state.heard,
        isReplying: true,
      };
    case "ILLUSTRATION":
      return { ...state, illustration: happening };
    case "music_composed":
    case "speech_changed":
      return state;
    case "frames_wanted":
      return { ...state, framesWanted: happening.wanted };
    case "listening_began":
      return { ...state, doing: "listening", heard: "" };
    case "watching_began":
      return { ...state, doing: "watching", heard: "" };
    case "thinking_began":
      return { ...state, ...BETWEEN_TURNS };
    case "choices_offered":
    case "move_shown":
    case "drafting_began":
    case "story_drafted":
      return { ...state, task: happening };
    case "queue_changed":
      return { ...state, task: happening.place ? happening : null };
    case "try_changed":
      return state.task?.type === "move_shown" ? { ...state, task: { ...state.task, progress: happening } } : state;
    case "poses_found":
      return { ...state, poses: happening.poses };
    case "child_heard":
      return { ...state, heard: happening.text, isReplying: false };
    case "energy_changed":
      return { ...state, energy: happening.energy, cheers: state.cheers + Number(happening.earned) };
    case "badge_awarded":
      return { ...state, badge: happening.badge };
    case "agent_reported":
      return { ...state, trace: [...state.trace, happening].slice(-MAX_TRACE) };
    case "pause_changed":
      return { ...state, paused: happening.reason };
    case "trouble_met":
      return { ...state, troubles: { ...state.troubles, server: happening.message } };
    case "troubles_read":
      return { ...state, troubles: {} };
    case "story_ended":
      return { ...state, ...AT_REST, stage: "finished", camera: null, troubles: {} };
    case "stopped":
      return { ...state, ...AT_REST, stage: "stopped", camera: null, troubles: { server: happening.message } };
    case "closed":
      return CLOSED;
  }
}

/** Music makes way for Puck's voice, and for the child's. */
export function musicLevelOf({ stage, paused, speaking, doing }: StoryState): MusicLevel {
  if (paused || stage !== "telling") return "silent";
  return speaking || doing === "listening" ? "ducked" : "full";
}

export function moodOf({ stage, speaking, doing, paused, task }: StoryState): Mood {
  if (task?.type === "queue_changed") return "happy";
  if (stage !== "telling") return stage === "waking" || stage === "stopped" ? "asleep" : "happy";
  if (speaking) return "speaking";
  if (paused) return paused === "button" ? "asleep" : "listening";
  return task?.type === "drafting_began" || task?.type === "story_drafted" ? "asleep" : doing;
}
