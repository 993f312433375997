/** The `lang` for a screen reader. A sentence may quote the other language, so its words outside quotes decide. */
export function languageOf(text: string): "ko" | "en" {
  const unquoted = text.replace(/“[^”]*”|‘[^’]*’/g, "");
  const words = (script: RegExp) => unquoted.match(script)?.length ?? 0;
  return words(/\p{Script=Latin}+/gu) > words(/\p{Script=Hangul}+/gu) ? "en" : "ko";
}
