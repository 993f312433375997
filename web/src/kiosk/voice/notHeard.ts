export type Reason =
  | "refused" // The person or the browser did not allow the microphone.
  | "no_microphone"
  | "silence"
  | "not_ready" // The hearing model is still on its way.
  | "unreachable"
  | "failed"
  | "cancelled";

/** Why listening gave no words. The page words the reason; the message is the server's sentence, if it gave one. */
export class NotHeard extends Error {
  constructor(
    readonly reason: Reason,
    message: string = reason,
  ) {
    super(message);
  }
}
