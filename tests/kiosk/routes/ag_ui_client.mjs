// Orders through the real AG-UI client, answers each question in turn, and prints what the client made of it.
import { createRequire } from "node:module";

const { HttpAgent } = createRequire(`${process.cwd()}/`)("@ag-ui/client");
const [url, order, ...replies] = process.argv.slice(2);

const agent = new HttpAgent({ url, threadId: "t" });
agent.addMessage({ id: "order", role: "user", content: order });
const endings = [];

async function run(parameters) {
  let last;
  await agent.runAgent(parameters, { onEvent: ({ event }) => void (last = event) });
  endings.push(last);
  return last;
}

let ending = await run({ runId: "first", forwardedProps: { device: "counter" } });
for (const reply of replies) {
  ending = await run({ resume: [{ interruptId: ending.outcome.interrupts[0].id, ...JSON.parse(reply) }] });
}
console.log(JSON.stringify({ endings, state: agent.state, messages: agent.messages }));
