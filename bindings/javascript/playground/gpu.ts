// Runs Refract's WGSL output on WebGPU: a compute stage, or else a vertex and a fragment stage.
import type { Compiled, EntryPoint, Resource } from "refract-compiler";

export interface Job {
  compiled: Compiled<"wgsl">;
  stages: EntryPoint[];
  inputs: Map<Resource, ArrayBuffer>;
  /** The workgroups on each axis, or the vertices and the instances. */
  counts: [number, number?, number?];
}

export interface Outcome {
  outputs: Map<Resource, ArrayBuffer>;
  picture?: ImageData;
}

// A row of the picture must be a multiple of 256 bytes.
const side = 256;

async function readBack(
  device: GPUDevice,
  size: number,
  copy: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size, usage });
  const encoder = device.createCommandEncoder();
  copy(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return buffer.getMappedRange().slice(0);
}

function upload(device: GPUDevice, resource: Resource, bytes: ArrayBuffer): GPUBuffer {
  const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const usage = (resource.kind === "uniform_buffer" ? UNIFORM : STORAGE) | COPY_SRC | COPY_DST;
  const buffer = device.createBuffer({ size: bytes.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

function bind(
  device: GPUDevice,
  pipeline: GPUPipelineBase,
  pass: GPUBindingCommandsMixin,
  buffers: Map<Resource, GPUBuffer>,
): void {
  for (const [group, members] of Map.groupBy(buffers, ([{ slot }]) => slot.set ?? 0)) {
    const entries = members.map(([{ slot }, buffer]) => ({
      binding: slot.index ?? 0,
      resource: { buffer },
    }));
    const layout = pipeline.getBindGroupLayout(group);
    pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
  }
}

// Returns the texture that it drew into, if it drew.
async function submit(
  device: GPUDevice,
  { compiled, stages, counts }: Job,
  buffers: Map<Resource, GPUBuffer>,
): Promise<GPUTexture | undefined> {
  const module = device.createShaderModule({ code: compiled.code });
  const [first, second] = stages.map(({ target_name }) => ({ module, entryPoint: target_name }));
  const encoder = device.createCommandEncoder();
  let texture: GPUTexture | undefined;
  if (first && second) {
    const format = "rgba8unorm";
    const pipeline = await device.createRenderPipelineAsync({
      layout: "auto",
      vertex: first,
      fragment: { ...second, targets: [{ format }] },
    });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    texture = device.createTexture({ size: [side, side], format, usage });
    const pass = encoder.beginRenderPass({
      colorAttachments: [
        { view: texture.createView(), clearValue: [0, 0, 0, 1], loadOp: "clear", storeOp: "store" },
      ],
    });
    pass.setPipeline(pipeline);
    bind(device, pipeline, pass, buffers);
    pass.draw(...counts);
    pass.end();
  } else if (first) {
    const pipeline = await device.createComputePipelineAsync({ layout: "auto", compute: first });
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    bind(device, pipeline, pass, buffers);
    pass.dispatchWorkgroups(...counts);
    pass.end();
  }
  device.queue.submit([encoder.finish()]);
  return texture;
}

async function runOn(device: GPUDevice, job: Job): Promise<Outcome> {
  const buffers = new Map<Resource, GPUBuffer>();
  for (const [resource, bytes] of job.inputs)
    buffers.set(resource, upload(device, resource, bytes));
  const texture = await submit(device, job, buffers);

  const outputs = new Map<Resource, ArrayBuffer>();
  for (const [resource, source] of buffers) {
    if (!resource.writable) continue;
    const bytes = await readBack(device, source.size, (encoder, buffer) =>
      encoder.copyBufferToBuffer(source, 0, buffer, 0, source.size),
    );
    outputs.set(resource, bytes);
  }
  if (!texture) return { outputs };
  const texels = await readBack(device, 4 * side * side, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * side }, [side, side]),
  );
  return { outputs, picture: new ImageData(new Uint8ClampedArray(texels), side) };
}

export async function run(job: Job): Promise<Outcome> {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error("WebGPU has no adapter");
  const wanted: GPUFeatureName[] = ["shader-f16", "subgroups"];
  const requiredFeatures = wanted.filter((name) => adapter.features.has(name));
  const device = await adapter.requestDevice({ requiredFeatures });
  try {
    device.pushErrorScope("validation");
    device.pushErrorScope("out-of-memory");
    const running = runOn(device, job);
    await Promise.allSettled([running]);
    // WebGPU's first error is the cause of any exception, so it comes first.
    const error = (await device.popErrorScope()) ?? (await device.popErrorScope());
    if (error) throw new Error(error.message);
    return await running;
  } finally {
    device.destroy();
  }
}
