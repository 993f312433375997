import { expect, test } from "vitest";
import { PcmBlocks, samplesFromBase64 } from "./pcm.ts";

const values = (blocks: ArrayBuffer[]) => blocks.map((block) => [...new Int16Array(block)]);

test("samples come out in whole blocks, none lost, however they arrive", () => {
  const blocks = new PcmBlocks(3);
  expect(blocks.add([0.5, -0.5])).toEqual([]);
  expect(values(blocks.add([0, 0.25, 0, 0, 0.125]))).toEqual([
    [16384, -16384, 0],
    [8192, 0, 0],
  ]);
  expect(values(blocks.add([0, 0]))).toEqual([[4096, 0, 0]]);
});

test("a shout is clipped, not wrapped round", () => {
  expect(values(new PcmBlocks(3).add([1, 7, -7]))).toEqual([[32767, 32767, -32768]]);
});

test("the voice is read as little-endian", () => {
  expect([...samplesFromBase64(btoa("\x00\x40\x00\x80"))]).toEqual([0.5, -1]);
});
