import { useEffect, useState } from "react";

export type Language = "ko" | "en";

/** The `lang` for a screen reader. A sentence may quote the other language, so its words outside quotes decide. */
export function languageOf(text: string): Language {
  const unquoted = text.replace(/“[^”]*”|‘[^’]*’/g, "");
  const words = (script: RegExp) => unquoted.match(script)?.length ?? 0;
  return words(/\p{Script=Latin}+/gu) > words(/\p{Script=Hangul}+/gu) ? "en" : "ko";
}

/** The page's language. It begins as the address says, or else as the browser prefers. */
export function usePageLanguage() {
  const [language, setLanguage] = useState<Language>(() => {
    const wanted = new URLSearchParams(location.search).get("lang") ?? navigator.language;
    return wanted.toLowerCase().startsWith("ko") ? "ko" : "en";
  });
  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  return [language, setLanguage] as const;
}

/** Each language's switch is named in the language that it leads to. */
export const OTHER_LANGUAGE = {
  ko: { code: "en", name: "English" },
  en: { code: "ko", name: "한국어" },
} as const;
