// Generated from the Python types by scripts/types. Do not edit.

export type Wire = Corner | StoryList | ShownTranscript | ShownPreview;

export interface Corner {
  terms: string[];
  terms_id: string;
  sent_elsewhere: string[];
  consented_at: string | null;
  arrangements: Arrangements;
  children: ShownChild[];
}
export interface Arrangements {
  time_zone: string;
  transcript_days: number;
  book_days: number;
}
export interface ShownChild {
  id: string;
  profile: Profile;
  week: Minutes[];
}
export interface Profile {
  nickname: string;
  pronunciation: string;
  age: number;
  ways: "any" | "no_jumping" | "seated";
  /**
   * @maxItems 50
   */
  banned_topics: string[];
  daily_minutes: number | null;
}
export interface Minutes {
  day: string;
  played: number;
  active: number;
}
export interface StoryList {
  stories: ListedStory[];
}
export interface ListedStory {
  id: string;
  title: string | null;
  began_at: string;
  stops: number;
  worries: number;
}
export interface ShownTranscript {
  entries: ShownEntry[];
}
export interface ShownEntry {
  at: string;
  who: "child" | "puck";
  text: string;
  stopped: string | null;
  needs_grown_up: boolean;
  why: string | null;
  caring_note: string | null;
}
export interface ShownPreview {
  preview: Preview | null;
}
export interface Preview {
  format: 1;
  blueprint: Blueprint;
  source: "written" | "library";
  approved: boolean;
}
export interface Blueprint {
  title: string;
  hero: string;
  fact: string | null;
  /**
   * @minItems 1
   * @maxItems 20
   */
  beats: [Beat, ...Beat[]];
}
export interface Beat {
  text: string;
  move:
    | (
        | "jump"
        | "jumping_jack"
        | "squat"
        | "march"
        | "bend"
        | "twirl"
        | "arms_up"
        | "wave"
        | "flap"
        | "clap"
        | "balance"
        | "freeze"
      )
    | null;
  magic_word: string | null;
  /**
   * @maxItems 3
   */
  options: [] | [Option] | [Option, Option] | [Option, Option, Option];
  scene: string | null;
}
export interface Option {
  label: string;
  outcome: string;
}
