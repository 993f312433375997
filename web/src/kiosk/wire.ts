// Generated from the Python types by scripts/types. Do not edit.

export type Wire = StartBody | RespondBody | InterruptBody | Snapshot | Result;

export interface StartBody {
  instruction: string;
  thread_id?: string | null;
  checkout?: "ask" | "stop" | "press";
}
export interface RespondBody {
  thread_id: string;
  response: string;
}
export interface InterruptBody {
  thread_id: string;
}
/**
 * One step, told just before it is carried out.
 */
export interface Snapshot {
  status: "running" | "finished" | "needs_human" | "aborted" | "failed";
  iteration: number;
  thought: string;
  action: "CLICK" | "SWIPE" | "INPUT" | "WAIT" | "INTERRUPT" | "FINISH" | "FAIL";
  /**
   * Where the touch lands: [ymin, xmin, ymax, xmax] on 0 to 1000.
   */
  box_2d: [number, number, number, number] | null;
  interrupt: Interrupt | null;
  plan: string[];
  cart: Line[];
  total: number | null;
  screenshot_url: string | null;
}
export interface Interrupt {
  reason: "AMBIGUOUS_CHOICE" | "MISSING_INFO" | "CONFIRMATION_REQUIRED";
  question: string;
  options: string[];
}
/**
 * One line of a cart, in the menu's own names.
 */
export interface Line {
  item: string;
  quantity: number;
  options: string[];
}
/**
 * How a run ended.
 */
export interface Result {
  status: "running" | "finished" | "needs_human" | "aborted" | "failed";
  message: string;
  cart: Line[];
  total: number | null;
  interrupt: Interrupt | null;
}
