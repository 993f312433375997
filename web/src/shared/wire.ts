// Generated from the Python types by scripts/types. Do not edit.

export type Wire = ModelStatus;

export interface ModelStatus {
  name: string;
  purpose: string;
  state: "missing" | "downloading" | "converting" | "ready" | "failed";
  done_bytes: number;
  total_bytes: number;
  error: string | null;
}
