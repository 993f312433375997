/** What the build puts beside the page's scripts for the pose worker. */
export const POSE_FILES = {
  model: "pose/landmarker.task",
  loader: "pose/vision.js",
  wasm: "pose/vision.wasm",
} as const;
