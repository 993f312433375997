import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { gzippedCopies } from "./build/gzip.ts";
import { poseAssets } from "./build/pose.ts";

const server = "http://127.0.0.1:8000";

export default defineConfig({
  plugins: [react(), tailwindcss(), poseAssets(), gzippedCopies()],
  build: {
    outDir: "../src/goodfellow/assets/page",
    emptyOutDir: true,
    // An inlined worklet or font is a data: URL, which the page's content security policy refuses.
    assetsInlineLimit: 0,
    // Whoever installs Goodfellow would be shown a table of them, on a slow machine.
    rolldownOptions: { checks: { pluginTimings: false } },
    license: { fileName: "licenses.md" },
  },
  worker: { format: "es" },
  server: {
    proxy: {
      "/agent": { target: server },
      "/api": { target: server },
      "/stt": { target: server },
      "/tts": { target: server },
      "/ws": { target: server, ws: true },
    },
  },
  test: {
    isolate: false,
    maxWorkers: 1,
    environment: "jsdom",
    setupFiles: "src/shared/testSetup.ts",
    testTimeout: 60_000,
  },
});
