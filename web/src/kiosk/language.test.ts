import { expect, test } from "vitest";
import { languageOf } from "./language.ts";

test.each([
  ["Your order is 2 × 아메리카노 (ICE).", "en"],
  ["Press “화면을 터치해 주세요”.", "en"],
  ["주문하신 메뉴는 카페라떼 (HOT) 2개입니다.", "ko"],
  ["‘Add to cart’ 버튼", "ko"],
])("%s is read as %s", (text, language) => {
  expect(languageOf(text)).toBe(language);
});
