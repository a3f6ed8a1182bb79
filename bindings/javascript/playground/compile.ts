import type { Answer, Request } from "./worker.js";

const worker = new Worker(
  URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" })),
);

export function compile(request: Request): Promise<Answer> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<Answer>): void => {
      port1.close();
      resolve(data);
    };
  });
}
