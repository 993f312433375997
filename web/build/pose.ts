/** Puts the pose model and the runtime that runs it into the built page, so that nothing comes from a CDN. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { zipSync } from "fflate";
import { Builder, ByteBuffer } from "flatbuffers";
import type { Plugin } from "vite";
import { POSE_FILES } from "../src/tales/pose/files.ts";

export function poseAssets(): Plugin {
  return {
    name: "pose-assets",
    apply: "build",
    generateBundle() {
      const files = {
        [POSE_FILES.model]: poseTask(),
        [POSE_FILES.loader]: packaged("@mediapipe/tasks-vision/vision_wasm_module_internal.js"),
        [POSE_FILES.wasm]: packaged("@mediapipe/tasks-vision/vision_wasm_module_internal.wasm"),
      };
      for (const [name, source] of Object.entries(files)) {
        this.emitFile({ type: "asset", fileName: `${this.environment.config.build.assetsDir}/${name}`, source });
      }
    },
  };
}

function packaged(path: string): Uint8Array {
  return readFileSync(createRequire(import.meta.url).resolve(path));
}

/** Google publishes the two networks on npm, but not the `.task` bundle of them that tasks-vision reads. */
function poseTask(): Uint8Array {
  const detector = packaged("@mediapipe/pose/pose_solution_packed_assets.data");
  const landmarks = packaged("@mediapipe/pose/pose_landmark_lite.tflite");
  return zipSync(
    {
      "pose_detector.tflite": withMetadata(detector, { mean: 127.5, std: 127.5 }),
      "pose_landmarks_detector.tflite": withMetadata(landmarks, { mean: 0, std: 255 }),
    },
    // The runtime reads the networks in place, so they must not be compressed. A fixed date makes builds repeatable.
    { level: 0, mtime: "2020-01-02" },
  );
}

interface PixelScale {
  mean: number;
  std: number;
}

// Field numbers and enum values of TensorFlow Lite's schema.fbs and metadata_schema.fbs.
const MODEL = { version: 0, operatorCodes: 1, subgraphs: 2, buffers: 4, metadata: 6 };
const SUBGRAPH = { outputs: 2 };
const BUFFER = { data: 0 };
const METADATA = { name: 0, buffer: 1 };
const MODEL_METADATA = { subgraphs: 3 };
const SUBGRAPH_METADATA = { inputs: 2, outputs: 3 };
const TENSOR_METADATA = { content: 3, processUnits: 4 };
const UNION = { type: 0, value: 1 };
const IMAGE_PROPERTIES = { type: 2, colorSpace: 0, rgb: 1 };
const NORMALIZATION = { type: 1, mean: 0, std: 1 };
const WEIGHTS_ALIGNMENT_BYTES = 16;

/** Flatbuffer offsets are relative, so the old file is kept whole behind a new root table that points into it. */
function withMetadata(model: Uint8Array, scale: PixelScale): Uint8Array {
  const old = new ByteBuffer(model);
  const root = old.__indirect(0);
  const field = (table: number, number: number) => table + old.__offset(table, 4 + 2 * number);
  const tables = (vector: number) =>
    Array.from({ length: old.__vector_len(vector) }, (_, index) => old.__indirect(old.__vector(vector) + 4 * index));
  const [subgraph] = tables(field(root, MODEL.subgraphs));
  if (subgraph === undefined) throw new Error("The pose model has no graph: run `npm ci` again.");
  const description = describeTensors(scale, old.__vector_len(field(subgraph, SUBGRAPH.outputs)));

  const builder = new Builder(model.length + 8192);
  builder.prep(WEIGHTS_ALIGNMENT_BYTES, model.length);
  const oldStart = builder.createByteVector(model) - 4;
  const moved = (position: number) => oldStart - position;

  const buffers = tables(field(root, MODEL.buffers)).map(moved);
  const entry = table(builder, {
    offsets: { [METADATA.name]: builder.createString("TFLITE_METADATA") },
    words: { [METADATA.buffer]: buffers.length },
  });
  buffers.push(table(builder, { offsets: { [BUFFER.data]: builder.createByteVector(description) } }));
  const newRoot = table(builder, {
    words: { [MODEL.version]: old.readUint32(field(root, MODEL.version)) },
    offsets: {
      [MODEL.operatorCodes]: moved(old.__indirect(field(root, MODEL.operatorCodes))),
      [MODEL.subgraphs]: moved(old.__indirect(field(root, MODEL.subgraphs))),
      [MODEL.buffers]: vector(builder, buffers),
      [MODEL.metadata]: vector(builder, [...tables(field(root, MODEL.metadata)).map(moved), entry]),
    },
  });
  builder.finish(newRoot, "TFL3");
  return builder.asUint8Array();
}

/** Says that the input is an RGB image and how to scale its pixels. Each output needs an entry, which may be empty. */
function describeTensors({ mean, std }: PixelScale, outputCount: number): Uint8Array {
  const builder = new Builder();
  const union = (type: number, value: number) =>
    table(builder, { bytes: { [UNION.type]: type }, offsets: { [UNION.value]: value } });
  const oneFloat = (value: number) => {
    builder.startVector(4, 1, 4);
    builder.addFloat32(value);
    return builder.endVector();
  };
  const image = table(builder, { bytes: { [IMAGE_PROPERTIES.colorSpace]: IMAGE_PROPERTIES.rgb } });
  const scaling = table(builder, {
    offsets: { [NORMALIZATION.mean]: oneFloat(mean), [NORMALIZATION.std]: oneFloat(std) },
  });
  const input = table(builder, {
    offsets: {
      [TENSOR_METADATA.content]: union(IMAGE_PROPERTIES.type, image),
      [TENSOR_METADATA.processUnits]: vector(builder, [union(NORMALIZATION.type, scaling)]),
    },
  });
  const outputs = Array.from({ length: outputCount }, () => table(builder, {}));
  const subgraph = table(builder, {
    offsets: {
      [SUBGRAPH_METADATA.inputs]: vector(builder, [input]),
      [SUBGRAPH_METADATA.outputs]: vector(builder, outputs),
    },
  });
  builder.finish(table(builder, { offsets: { [MODEL_METADATA.subgraphs]: vector(builder, [subgraph]) } }), "M001");
  return builder.asUint8Array();
}

type Fields = Record<number, number>;

function table(
  builder: Builder,
  { bytes = {}, words = {}, offsets = {} }: Partial<Record<"bytes" | "words" | "offsets", Fields>>,
): number {
  builder.startObject(Math.max(0, ...Object.keys({ ...bytes, ...words, ...offsets }).map(Number)) + 1);
  for (const [number, value] of Object.entries(offsets)) builder.addFieldOffset(Number(number), value, 0);
  for (const [number, value] of Object.entries(words)) builder.addFieldInt32(Number(number), value, 0);
  for (const [number, value] of Object.entries(bytes)) builder.addFieldInt8(Number(number), value, 0);
  return builder.endObject();
}

function vector(builder: Builder, offsets: number[]): number {
  builder.startVector(4, offsets.length, 4);
  for (const offset of [...offsets].reverse()) builder.addOffset(offset);
  return builder.endVector();
}
