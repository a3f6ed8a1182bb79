// The playground. Each change calls `update`, which compiles in worker.ts and shows the answer.
// tools/build-playground.ts makes one HTML file of this folder and the compiler.
import type { Compiled, EntryPoint } from "refract-compiler";
import { compile } from "./compile.js";
import { byId } from "./dom.js";
import { createSourceEditor, setText } from "./editors.js";
import { type Example, examples } from "./examples.js";
import { resetFields, showLaunch } from "./launch.js";
import { fromFragment, type Shader, toFragment } from "./link.js";
import { showOutput, type Target, targets } from "./output.js";
import { showProblems } from "./problems.js";
import { createTabs } from "./tabs.js";

type Tab = Target | "reflection" | "run";

const pauseInTypingMs = 150;
const exampleMenu = byId<HTMLSelectElement>("example");
const languageMenu = byId<HTMLSelectElement>("language");
const entryMenu = byId<HTMLSelectElement>("entry");
const editor = createSourceEditor(byId("source"), () => update(pauseInTypingMs));

let tab: Tab = "msl";
// The Reflection tab describes the target that was shown last.
let target: Target = "msl";
let latestUpdate = 0;

function currentShader(): Shader {
  return { text: editor.state.doc.toString(), language: languageMenu.value as Shader["language"] };
}

function notify(text: string): void {
  byId("notice").textContent = text;
}

function listEntryPoints(entryPoints: EntryPoint[]): void {
  const chosen = entryMenu.value;
  const options = entryPoints.map(({ name }) => new Option(name, name, false, name === chosen));
  entryMenu.replaceChildren(new Option("All", ""), ...options);
}

// The address always holds the source, so that a reload loses nothing.
async function update(delayMs = 0): Promise<void> {
  const own = ++latestUpdate;
  byId("panel").ariaBusy = "true";
  await new Promise((resolve) => setTimeout(resolve, delayMs));
  if (own !== latestUpdate) return;
  const shader = currentShader();
  const fragment = await toFragment(shader);
  if (own !== latestUpdate) return;
  history.replaceState(null, "", fragment);
  exampleMenu.value = examples.find(({ text }) => text === shader.text)?.name ?? "";

  const runs = tab === "run";
  const answer = await compile({
    source: { ...shader, name: `source.${shader.language}` },
    target: runs ? "wgsl" : target,
    entryPoint: runs ? "" : entryMenu.value,
  });
  if (own !== latestUpdate) return;
  showProblems(editor, answer.diagnostics);
  if (answer.entryPoints) listEntryPoints(answer.entryPoints);
  byId("code").hidden = runs;
  byId("launch").hidden = !runs;
  if (runs) showLaunch(answer.compiled as Compiled<"wgsl"> | undefined, entryMenu.value);
  else showOutput(answer, target, tab === "reflection");
  byId("panel").ariaBusy = "false";
}

function show({ text, language, fields }: Omit<Example, "name">): void {
  notify("");
  resetFields(fields);
  languageMenu.value = language;
  entryMenu.value = "";
  setText(editor, text);
  update();
}

async function showLink(): Promise<void> {
  try {
    const shader = location.hash ? await fromFragment(location.hash) : examples[0];
    show(examples.find(({ text }) => text === shader.text) ?? shader);
  } catch {
    if (editor.state.doc.length === 0) show(examples[0]);
    notify("That link is damaged or cut short.");
  }
}

// The editor holds text, so SPIR-V is opened as WGSL.
async function open(file: File): Promise<void> {
  if (!/\.spv$/i.test(file.name)) {
    return show({
      text: await file.text(),
      language: /\.wesl$/i.test(file.name) ? "wesl" : "wgsl",
    });
  }
  const source = { text: await file.arrayBuffer(), name: file.name };
  const { compiled, messages } = await compile({ source, target: "wgsl", entryPoint: "" });
  if (compiled) show({ text: compiled.code as string, language: "wgsl" });
  notify(messages ?? `${file.name} was translated to WGSL.`);
}

async function copyLink(): Promise<void> {
  history.replaceState(null, "", await toFragment(currentShader()));
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied.");
  } catch {
    notify("Copy the link from the address bar.");
  }
}

async function start(): Promise<void> {
  exampleMenu.append(...examples.map(({ name }) => new Option(name)));
  exampleMenu.onchange = (): void => {
    const example = examples.find(({ name }) => name === exampleMenu.value);
    if (example) show(example);
  };
  languageMenu.onchange = entryMenu.onchange = (): unknown => update();
  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = (): void => picker.click();
  picker.onchange = (): void => {
    for (const file of picker.files ?? []) open(file).catch((error) => notify(String(error)));
    picker.value = "";
  };
  byId("share").onclick = copyLink;
  addEventListener("hashchange", showLink);

  const canRun = Boolean(await navigator.gpu?.requestAdapter().catch(() => null));
  createTabs<Tab>(
    { ...targets, reflection: "Reflection", ...(canRun && { run: "Run" }) },
    (name) => {
      tab = name;
      if (name !== "reflection" && name !== "run") target = name;
      update();
    },
  );
  await showLink();
}

start();
