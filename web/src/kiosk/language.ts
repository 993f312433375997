/** The `lang` that makes a screen reader say this text in the right voice. */
export function languageOf(text: string): "ko" | "en" {
  return /\p{Script=Hangul}/u.test(text) ? "ko" : "en";
}
