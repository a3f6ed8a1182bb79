// Writes build/playground.html. It holds everything, so it works from a disk and without a network.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const packagesUsed = new Set<string>();

function bundle(entry: string, texts: Record<string, string> = {}): string {
  const strings = Object.entries(texts).map(([name, text]) => [name, JSON.stringify(text)]);
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`playground/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    loader: { ".wgsl": "text", ".wesl": "text" },
    define: { "import.meta.url": "location.href", ...Object.fromEntries(strings) },
  });
  for (const path of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
    if (folder) packagesUsed.add(folder);
  }
  return outputFiles[0]?.text.trim() ?? "";
}

function licences(): string {
  const ours = readdirSync("dist/licences", { recursive: true, encoding: "utf8" })
    .map((name) => `dist/licences/${name}`)
    .filter((path) => statSync(path).isFile());
  const paths = [...[...packagesUsed].map((folder) => `${folder}/LICENSE`), ...ours].sort();
  const texts = paths.map((path) => `== ${path}\n\n${readFileSync(path, "utf8")}`);
  return texts.join("\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const wasm = gzipSync(readFileSync("dist/refract.wasm"), { level: 9 }).toString("base64url");
const script = bundle("main.ts", { WORKER_SCRIPT: bundle("worker.ts", { PACKED_WASM: wasm }) });
const parts: Record<string, string> = {
  script,
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  style: bundle("style.css"),
  licences: licences(),
};
const page = readFileSync("playground/index.html", "utf8");
writeFileSync(
  "build/playground.html",
  page.replace(/{{(\w+)}}/g, (_, name: string) => parts[name] ?? ""),
);
