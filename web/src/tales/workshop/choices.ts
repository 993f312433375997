/** What a child can choose from. Each value has its label. */
import type { Hero, ShownHero } from "./wire.ts";

export type Theme = NonNullable<ShownHero["theme"]>;

export const MAX_NAME_CHARS = 30;

export const STYLES: Record<Hero["style"], string> = {
  elf: "Elf",
  wizard: "Wizard",
  royal: "Royal",
  critter: "Critter",
};

export const THEMES: Record<Theme, string> = { forest: "Forest", sorcerer: "Sorcerer", harp: "Harp", march: "March" };

export const SKINS = {
  "#fbdcc4": "Very light",
  "#f4c8a4": "Light",
  "#e4b488": "Golden",
  "#d49c6c": "Tan",
  "#b87c50": "Light brown",
  "#9a6240": "Brown",
  "#7a4a30": "Dark brown",
  "#583624": "Very dark brown",
};

export const HAIRS = {
  "#2a1e1e": "Black",
  "#4a2e20": "Dark brown",
  "#8a5a34": "Brown",
  "#c0602c": "Red",
  "#e4b858": "Blond",
  "#f0e0b8": "White",
  "#e884a4": "Pink",
  "#48a59a": "Teal",
};

export const HAIR_STYLES: Record<Hero["hair_style"], string> = {
  cropped: "Cropped",
  short: "Short",
  curly: "Curly",
  afro: "Afro",
  bob: "Bob",
  long: "Long",
  ringlets: "Ringlets",
  bunches: "Bunches",
  puffs: "Puffs",
  braids: "Braids",
  bun: "Bun",
  scarf: "Headscarf",
  bare: "No hair",
};

export const EYES = {
  "#3a2418": "Dark brown",
  "#6a4226": "Brown",
  "#a07c38": "Hazel",
  "#5c8450": "Green",
  "#5888b8": "Blue",
  "#88949c": "Grey",
};

export const CLOTHES = {
  "#d04858": "Red",
  "#ec8c40": "Orange",
  "#ecc048": "Yellow",
  "#58a060": "Green",
  "#48a8b0": "Teal",
  "#5088d4": "Blue",
  "#6a68c4": "Purple",
  "#ec88b0": "Pink",
};

const FIRST = { name: "", eyes: "#6a4226", glasses: false, clothes: null };

/** Who shows off each style, and whom a child starts from. */
export const MODELS: Record<Hero["style"], Hero> = {
  elf: { ...FIRST, style: "elf", skin: "#f4c8a4", hair: "#c0602c", hair_style: "short" },
  wizard: { ...FIRST, style: "wizard", skin: "#e4b488", hair: "#2a1e1e", hair_style: "bob" },
  royal: { ...FIRST, style: "royal", skin: "#7a4a30", hair: "#2a1e1e", hair_style: "puffs" },
  critter: { ...FIRST, style: "critter", skin: "#b87c50", hair: "#4a2e20", hair_style: "curly" },
};

export const keysOf = <T extends string>(labels: Record<T, unknown>) => Object.keys(labels) as T[];
