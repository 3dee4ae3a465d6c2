export * from "../build/clusterpad.js";
