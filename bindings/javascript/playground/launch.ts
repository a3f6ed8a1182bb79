// The Run panel: a field for each buffer that the shader uses, and the results.
import type { Compiled, EntryPoint, Resource } from "refract-compiler";
import { byId, create } from "./dom.js";
import { type Job, run } from "./gpu.js";
import { format, Layout } from "./values.js";

// What was typed, by the field's label, so that it outlives edits to the source.
const typed = new Map<string, string>();

export function resetFields(values: Record<string, string> = {}): void {
  typed.clear();
  for (const [label, text] of Object.entries(values)) typed.set(label, text);
}

function addField(label: string, byDefault: string): HTMLInputElement {
  const input = create("input");
  input.value = typed.get(label) ?? byDefault;
  input.oninput = (): unknown => typed.set(label, input.value);
  const element = create("label", label);
  element.append(input);
  byId("fields").append(element);
  return input;
}

function report(text: string, isError = false, picture?: ImageData): void {
  byId("result").textContent = text;
  byId("result").className = isError ? "error" : "";
  const canvas = byId<HTMLCanvasElement>("picture");
  canvas.hidden = !picture;
  if (picture) canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function about<T>(resource: Resource, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${resource.name}: ${explain(error)}`);
  }
}

// A chosen vertex or fragment stage is drawn with the first stage of the other kind.
function chooseStages(all: EntryPoint[], chosen: string): EntryPoint[] {
  const own = all.find(({ name }) => name === chosen) ?? all[0];
  if (own?.stage === "compute") return [own];
  const [vertex, fragment] = ["vertex", "fragment"].map((wanted) =>
    own?.stage === wanted ? own : all.find(({ stage }) => stage === wanted),
  );
  if (!vertex || !fragment) throw new Error("A draw needs a vertex and a fragment stage.");
  if (vertex.inputs?.length) throw new Error("The playground has no vertex buffers to give.");
  return [vertex, fragment];
}

function buffersOf(stages: EntryPoint[]): Resource[] {
  const resources = new Map(stages.flatMap((each) => each.resources).map((r) => [r.name, r]));
  for (const { name, kind } of resources.values()) {
    if (!kind.endsWith("_buffer"))
      throw new Error(`The playground gives only buffers, not ${name}.`);
  }
  const hidden = stages
    .flatMap((each) => each.hidden_arguments)
    .find(({ slot }) => slot.kind !== "none");
  if (hidden) throw new Error(`The playground cannot give the hidden argument ${hidden.kind}.`);
  return [...resources.values()];
}

function parseCounts(text: string, most: number): Job["counts"] {
  const words = text.trim().split(/[\s,]+/);
  if (words.length > most || !words.every((word) => /^\d{1,9}$/.test(word))) {
    throw new Error(`expected up to ${most} whole numbers, found '${text}'`);
  }
  return words.map(Number) as Job["counts"];
}

// Adds the fields, and returns what the Run button does.
function prepare(compiled: Compiled<"wgsl">, chosen: string): () => Promise<void> {
  const stages = chooseStages(compiled.reflection.entry_points, chosen);
  const buffers = buffersOf(stages).map((resource) => {
    const layout = new Layout(compiled.reflection.types, resource.type);
    const values = about(resource, () => layout.places(8)).map((_, index) => index + 1);
    return { resource, layout, input: addField(resource.name, values.join(", ")) };
  });
  const draws = stages.length > 1;
  const counts = draws ? addField("Vertices, instances", "3") : addField("Workgroups", "1");

  return async (): Promise<void> => {
    const given = buffers.map(({ resource, layout, input }) => ({
      resource,
      ...about(resource, () => layout.parse(input.value)),
    }));
    const { outputs, picture } = await run({
      compiled,
      stages,
      inputs: new Map(given.map(({ resource, bytes }) => [resource, bytes])),
      counts: parseCounts(counts.value, draws ? 2 : 3),
    });
    const lines = given.flatMap(({ resource, places }) => {
      const bytes = outputs.get(resource);
      return bytes ? [`${resource.name} = ${format(bytes, places)}`] : [];
    });
    const names = stages.map(({ name }) => name).join(" and ");
    report([`Ran ${names}.`, ...lines].join("\n"), false, picture);
  };
}

export function showLaunch(compiled: Compiled<"wgsl"> | undefined, chosen: string): void {
  byId("fields").replaceChildren();
  byId("run").hidden = true;
  report("");
  try {
    if (!compiled) throw new Error("The source has errors.");
    const start = prepare(compiled, chosen);
    byId("run").hidden = false;
    byId("launch").onsubmit = (event): void => {
      event.preventDefault();
      report("Running…");
      start().catch((error) => report(explain(error), true));
    };
  } catch (error) {
    byId("fields").replaceChildren();
    report(explain(error), true);
  }
}
