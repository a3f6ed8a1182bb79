// A link holds the source after its "#", which a browser does not send to any server.
import { pack, unpack } from "./packing.js";

export interface Shader {
  text: string;
  language: "wgsl" | "wesl";
}

export async function toFragment({ text, language }: Shader): Promise<string> {
  return `#${language}=${await pack(new TextEncoder().encode(text))}`;
}

/** Throws if the link is damaged. */
export async function fromFragment(fragment: string): Promise<Shader> {
  const [language, packed] = fragment.slice(1).split("=");
  if ((language !== "wgsl" && language !== "wesl") || !packed) throw new Error("no source");
  return { language, text: new TextDecoder().decode(await unpack(packed)) };
}
