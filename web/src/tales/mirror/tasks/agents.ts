import type { AgentReported } from "../../wire.ts";

/** The story engine's agents as characters. Puck speaks of them by these animals. */
export const AGENTS: Record<AgentReported["agent"], { name: string; picture: string; tool: string }> = {
  seeker: { name: "Adventure Seeker", picture: "🦉", tool: "🔍" },
  guardian: { name: "Guardian of Balance", picture: "🐢", tool: "🛡️" },
  storysmith: { name: "Storysmith", picture: "🐭", tool: "✏️" },
  orchestrator: { name: "Orchestrator", picture: "🐝", tool: "📜" },
};
