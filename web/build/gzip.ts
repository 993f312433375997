/** Puts a gzipped copy beside each script and style sheet, so the server spends no time compressing. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

const COMPRESSIBLE = /\.(css|js|wasm)$/;

export function gzippedCopies(): Plugin {
  return {
    name: "gzipped-copies",
    apply: "build",
    writeBundle({ dir }, bundle) {
      const paths = Object.keys(bundle)
        .filter((name) => COMPRESSIBLE.test(name))
        .map((name) => join(dir ?? "", name));
      for (const path of paths) writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
    },
  };
}
