// Runs the entry point of a WGSL file on Dawn, through npm's package `webgpu`.
//
// Usage: node dawn.js PACKAGE WORKGROUPS BUFFER... SOURCE
// Each buffer is a file, and is written back. They are the bindings of group 0, in order.
"use strict";

const fs = require("fs");
const path = require("path");
const url = require("url");

/**
 * @param {GPU} gpu Dawn.
 * @returns {Promise<GPUDevice>} Its Vulkan device, with all the workgroup memory that it has.
 */
async function openDevice(gpu) {
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error("Dawn accepts no Vulkan device here");
  const {maxComputeWorkgroupStorageSize} = adapter.limits;
  return adapter.requestDevice({requiredLimits: {maxComputeWorkgroupStorageSize}});
}

/**
 * @param {GPUDevice} device Where to run.
 * @param {string} code WGSL with one entry point.
 * @param {number} workgroups How many to launch.
 * @param {Uint8Array[]} contents What the buffers hold at first.
 * @returns {Promise<Uint8Array[]>} What they hold afterwards.
 */
async function launch(device, code, workgroups, contents) {
  const {STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ} = global.GPUBufferUsage;
  device.pushErrorScope("validation");
  const module = device.createShaderModule({code});
  const pipeline = device.createComputePipeline({layout: "auto", compute: {module}});
  const entries = contents.map((bytes, binding) => {
    const usage = STORAGE | UNIFORM | COPY_SRC | COPY_DST;
    const buffer = device.createBuffer({size: bytes.length, usage});
    device.queue.writeBuffer(buffer, 0, bytes);
    return {binding, resource: {buffer}};
  });

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
  pass.dispatchWorkgroups(workgroups);
  pass.end();
  const copies = entries.map(({resource: {buffer}}) => {
    const copy = device.createBuffer({size: buffer.size, usage: MAP_READ | COPY_DST});
    encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
    return copy;
  });
  device.queue.submit([encoder.finish()]);

  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await Promise.all(copies.map(copy => copy.mapAsync(global.GPUMapMode.READ)));
  return copies.map(copy => new Uint8Array(copy.getMappedRange()));
}

/**
 * @param {string[]} words The command line.
 * @returns {Promise<void>} Settled when the files are written.
 */
async function main([folder, workgroups, ...files]) {
  const {create, globals} = await import(url.pathToFileURL(path.join(folder, "index.js")).href);
  // We keep the result of `create` in a global, because Dawn shuts down once that is collected.
  Object.assign(global, globals, {gpu: create(["backend=vulkan"])});
  const code = fs.readFileSync(files.pop(), "utf8");
  const contents = files.map(file => new Uint8Array(fs.readFileSync(file)));
  const results = await launch(await openDevice(global.gpu), code, Number(workgroups), contents);
  files.forEach((file, index) => fs.writeFileSync(file, results[index]));
}

main(process.argv.slice(2)).then(() => process.exit(0), error => {
  console.error(error.message);
  process.exit(1);
});
