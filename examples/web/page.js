// Launches a kernel that Refract has translated to WGSL. The reflection says where each argument
// goes, so `launch` knows nothing of this particular kernel.
"use strict";

/**
 * @typedef {{kind: string, index: number, offset: number}} Slot
 * @typedef {object} Kernel The reflection of an entry point.
 * @property {string} target_name Its name in the WGSL.
 * @property {{name: string, slot?: Slot}[]} resources Its parameters.
 * @property {{kind: string, slot?: Slot}[]} hidden_arguments What else it needs.
 * @property {{size: number, slot: Slot}[]} blocks The uniform buffer for its values, if it has any.
 * @typedef {GPUBuffer | Uint32Array | number} Argument A buffer, a value, or bytes of local memory.
 */

const WORKGROUPS = 4;
const WORKGROUP_SIZE = 64;
const BINS = 256;

/**
 * @param {GPUDevice} device Where to make it.
 * @param {Uint8Array} bytes What it holds at first.
 * @param {number} usage What it is for.
 * @returns {GPUBuffer} A buffer of whole words, and at least one.
 */
function upload(device, bytes, usage) {
  const size = Math.max(4, Math.ceil(bytes.length / 4) * 4);
  const buffer = device.createBuffer({size, usage, mappedAtCreation: true});
  new Uint8Array(buffer.getMappedRange()).set(bytes);
  buffer.unmap();
  return buffer;
}

/**
 * @param {GPUDevice} device Where to run.
 * @param {GPUShaderModule} module The translated program.
 * @param {Kernel} kernel The kernel to launch, along one axis.
 * @param {Record<string, Argument>} given Its arguments, by name.
 * @returns {void}
 */
function launch(device, module, kernel, given) {
  /** @type {Record<string, Argument>} */
  const hidden = {
    workgroup_size: Uint32Array.of(WORKGROUP_SIZE, 1, 1),
    global_offset: Uint32Array.of(0, 0, 0),
    work_dimensions: Uint32Array.of(1),
  };
  const block = new Uint8Array(kernel.blocks.length === 0 ? 0 : kernel.blocks[0].size);
  /** @type {Record<number, number>} */
  const constants = {};
  /** @type {GPUBindGroupEntry[]} */
  const entries = [];
  for (const {slot, value} of [
    ...kernel.resources.map(({name, slot}) => ({slot, value: given[name]})),
    ...kernel.hidden_arguments.map(({kind, slot}) => ({slot, value: hidden[kind]})),
  ]) {
    if (!slot || slot.kind === "none") continue;  // The code does not use it.
    if (value instanceof GPUBuffer) {
      entries.push({binding: slot.index, resource: {buffer: value}});
    } else if (slot.kind === "specialization") {
      const words = typeof value === "number" ? [Math.ceil(value / 128) * 128] : [...value];
      words.forEach((word, at) => { constants[slot.index + at] = word; });
    } else if (typeof value !== "number") {
      block.set(new Uint8Array(value.buffer), slot.offset);
    }
  }
  for (const {slot} of kernel.blocks) {
    const buffer = upload(device, block, GPUBufferUsage.UNIFORM);
    entries.push({binding: slot.index, resource: {buffer}});
  }

  const pipeline = device.createComputePipeline(
    {layout: "auto", compute: {module, entryPoint: kernel.target_name, constants}});
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
  pass.dispatchWorkgroups(WORKGROUPS);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

/**
 * @param {GPUDevice} device The buffer's device.
 * @param {GPUBuffer} buffer What to read.
 * @returns {Promise<Uint32Array>} Its words.
 */
async function download(device, buffer) {
  const copy = device.createBuffer(
    {size: buffer.size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ});
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  return new Uint32Array(copy.getMappedRange());
}

/**
 * @param {unknown} message What to show below the text.
 * @returns {void}
 */
function show(message) {
  /** @type {HTMLElement} */ (document.getElementById("counts")).textContent = String(message);
}

/** @returns {Promise<void>} It counts the text now, and whenever that changes. */
async function main() {
  const adapter = navigator.gpu && await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error("this browser has no WebGPU");
  const device = await adapter.requestDevice();
  device.onuncapturederror = (event) => show(event.error.message);
  const module = device.createShaderModule({code: await (await fetch("histogram.wgsl")).text()});
  const [kernel] = (await (await fetch("histogram.json")).json()).entry_points;

  const input = /** @type {HTMLInputElement} */ (document.getElementById("text"));
  const count = async () => {
    const bytes = new TextEncoder().encode(input.value);
    const {STORAGE, COPY_SRC} = GPUBufferUsage;
    const totals = upload(device, new Uint8Array(4 * BINS), STORAGE | COPY_SRC);
    launch(device, module, kernel, {
      text: upload(device, bytes, STORAGE),
      length: Uint32Array.of(bytes.length),
      counts: 4 * BINS,
      totals,
    });
    const lines = [...await download(device, totals)].flatMap((total, byte) => {
      const label = byte > 32 && byte < 127 ? String.fromCharCode(byte) : `byte ${byte}`;
      return total === 0 ? [] : [`${label}: ${total}`];
    });
    show(lines.join("\n"));
  };
  input.oninput = () => count().catch(show);
  await count();
}

main().catch(show);
