import { useEffect, useReducer, useState } from "react";
import { advance, CLOSED } from "./state.ts";
import { Story } from "./story.ts";

export function useStory() {
  const [state, report] = useReducer(advance, CLOSED);
  const [story, setStory] = useState<Story>();
  useEffect(() => () => story?.close(), [story]);

  function begin() {
    const next = new Story(report);
    setStory(next);
    void next.open();
  }

  return { state, begin, loudness: story?.loudness };
}
