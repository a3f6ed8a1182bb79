// tools/build-playground.ts puts these into the page.
declare const WORKER_SCRIPT: string;
/** refract.wasm, compressed with gzip and then written in Base64. */
declare const PACKED_WASM: string;

declare module "*.wgsl" {
  const text: string;
  export default text;
}
declare module "*.wesl" {
  const text: string;
  export default text;
}
