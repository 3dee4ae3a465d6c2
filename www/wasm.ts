export * from "../build/wasm/clusterpad.js";
