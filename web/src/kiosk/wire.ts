// Generated from the Python types by scripts/types. Do not edit.

export type Wire =
  | StartBody
  | RespondBody
  | InterruptBody
  | CallBody
  | NicknameBody
  | AsideBody
  | Snapshot
  | Result
  | Notes
  | Overview
  | NicknameList
  | AsideFound;

export interface StartBody {
  /**
   * One of the operator's devices. By default, the practice kiosk.
   */
  device?: string | null;
  /**
   * One of the configured vision models. It is ignored if there are none.
   */
  model?: string | null;
  /**
   * What to do at a button that may commit the order.
   */
  checkout?: "ask" | "stop" | "press";
  /**
   * The order, in Korean or English.
   */
  instruction: string;
  /**
   * By default a new id, which RUN_STARTED tells.
   */
  thread_id?: string | null;
}
export interface RespondBody {
  thread_id: string;
  /**
   * An answer, a change of mind, or a question about the menu.
   */
  response: string;
  /**
   * The question that this answers. If another is open by now, or none, the answer is refused.
   */
  interrupt_id?: string | null;
}
export interface InterruptBody {
  thread_id: string;
  /**
   * First take the order out of the cart. Without this, no further touch is made.
   */
  empty_cart?: boolean;
}
export interface CallBody {
  device: string;
  thread_id?: string | null;
}
export interface NicknameBody {
  nickname: string;
  item: string;
}
export interface AsideBody {
  device: string;
  words: string;
}
/**
 * One step, told just before it is carried out.
 */
export interface Snapshot {
  status: "running" | "finished" | "needs_human" | "aborted" | "failed";
  interrupt: Interrupt | null;
  /**
   * As last read from the screen.
   */
  cart: Line[];
  total: number | null;
  /**
   * The total as this kiosk writes it.
   */
  total_text: string | null;
  iteration: number;
  thought: string;
  action: "CLICK" | "LONG_CLICK" | "SWIPE" | "INPUT" | "BACK" | "HOME" | "WAIT" | "INTERRUPT" | "FINISH" | "FAIL";
  /**
   * Where the touch lands: [ymin, xmin, ymax, xmax] on 0 to 1000.
   */
  box_2d: [number, number, number, number] | null;
  plan: string[];
  /**
   * The screen that the step was decided on.
   */
  screenshot_url: string | null;
}
/**
 * A question for the person.
 */
export interface Interrupt {
  interrupt_id: string;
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
  interrupt: Interrupt | null;
  /**
   * As last read from the screen.
   */
  cart: Line[];
  total: number | null;
  /**
   * The total as this kiosk writes it.
   */
  total_text: string | null;
  message: string;
}
/**
 * An event's `metadata`, for a client that watches an order which another is placing.
 */
export interface Notes {
  /**
   * What the person has said since the last event.
   */
  heard: string | null;
  /**
   * Only on an order's first event.
   */
  device: string | null;
}
export interface Overview {
  devices: string[];
  models: string[];
  orders: ListedOrder[];
  calls: StaffCall[];
}
export interface ListedOrder {
  thread_id: string;
  instruction: string;
  device: string;
  status: "running" | "finished" | "needs_human" | "aborted" | "failed";
  started_at: string;
}
export interface StaffCall {
  device: string;
  thread_id: string | null;
  called_at: string;
  webhook: ("sending" | "sent" | "failed") | null;
  /**
   * Whether a console is open to ring, or the webhook has been told.
   */
  reached: boolean;
}
export interface NicknameList {
  nicknames: Nickname[];
  /**
   * What has been seen of the device's menu.
   */
  items: string[];
}
export interface Nickname {
  nickname: string;
  item: string;
}
export interface AsideFound {
  aside: ("staff" | "repeat" | "cancel" | "wait") | null;
  /**
   * Whether the words can only be an answer.
   */
  is_yes_or_no: boolean;
}
