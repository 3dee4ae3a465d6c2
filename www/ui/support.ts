// Why the core could not start.

export const BROWSERS = "Chrome or Edge 117, Firefox 121, Safari 16.4, or later";

/** A module with one function, which returns a SIMD vector. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

const NEEDS: Record<string, () => boolean> = {
  WebAssembly: () => "WebAssembly" in self,
  "WebAssembly SIMD": () => !("WebAssembly" in self) || WebAssembly.validate(Uint8Array.from(SIMD)),
  "compression streams": () => "DecompressionStream" in self,
  "offscreen canvases": () => "OffscreenCanvas" in self,
  "the selector :has()": () => CSS.supports("selector(:has(a))"),
  "the array methods of 2023": () => "toSpliced" in [],
};

export function lacks(): string[] {
  return Object.keys(NEEDS).filter((name) => !NEEDS[name]?.());
}

export function lackOfBrowser(error?: Error): string {
  if (lacks().length)
    return `This browser lacks ${lacks().join(" and ")}, or has that turned off. Clusterpad runs in ${BROWSERS}.`;
  const isForbidden = /content.security|CSP|unsafe-eval/i.test(error?.message ?? "");
  return isForbidden
    ? "This site forbids WebAssembly. Download the page and open it from your disk, or ask for ‘wasm-unsafe-eval’ in the site's content security policy."
    : `Clusterpad could not start: ${error?.message}`;
}
