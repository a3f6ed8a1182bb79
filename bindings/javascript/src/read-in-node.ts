import { readFile } from "node:fs/promises";
import { read as download } from "./read-in-browser.js";

export async function read(url: URL): Promise<BufferSource> {
  return url.protocol === "file:" ? new Uint8Array(await readFile(url)) : download(url);
}
