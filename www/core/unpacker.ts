// The script of a worker that unpacks the core.
import { unpackCore } from "./unpack.ts";

self.onmessage = ({ data: packed }: MessageEvent<string>) =>
  unpackCore(packed).then((bytes) => self.postMessage(bytes, { transfer: [bytes.buffer] }), reportError);
