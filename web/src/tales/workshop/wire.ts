// Generated from the Python types by scripts/types. Do not edit.

export type Wire = Workbench;

export interface Workbench {
  hero: ShownHero | null;
  note: string | null;
  working: boolean;
  max_photo_megabytes: number;
}
export interface ShownHero {
  look: Hero;
  from_photo: boolean;
  portrait_url: string;
  view_urls: string[];
  video_url: string | null;
  theme: ("forest" | "sorcerer" | "harp" | "march") | null;
  tune_url: string | null;
}
export interface Hero {
  style: "elf" | "wizard" | "royal" | "critter";
  name: string;
  skin: string;
  hair: string;
  hair_style:
    | "cropped"
    | "short"
    | "curly"
    | "afro"
    | "bob"
    | "long"
    | "ringlets"
    | "bunches"
    | "puffs"
    | "braids"
    | "bun"
    | "scarf"
    | "bare";
  eyes: string;
  glasses: boolean;
  clothes: string | null;
}
