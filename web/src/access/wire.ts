// Generated from the Python types by scripts/types. Do not edit.

export type Wire = PinState | SessionInfo | Invitation | ListedKey;

export interface PinState {
  is_set: boolean;
  unlocked_s: number;
}
/**
 * How the caller came in, and whom it can invite.
 */
export interface SessionInfo {
  key_id: string | null;
  kiosks: string[];
  can_pair: boolean;
}
export interface Invitation {
  code: string;
  address: string;
  qr_image: string;
  expires_in_s: number;
}
export interface ListedKey {
  key_id: string;
  kind: "token" | "device";
  kiosk: string | null;
  name: string;
  created_at: string;
}
