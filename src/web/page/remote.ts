// Calls into a worker. Cancelling ends the worker, and the next call starts another.

import type { Failure, News } from "./types.js";
import type { Api } from "./worker.js";

export type Reply = { value: unknown } | { failure: Failure } | { news: News };

export const CANCELLED: Failure = { cause: "cancelled" };

export class Remote {
  onNews: (news: News) => void = () => {};
  #module: WebAssembly.Module;
  #worker: Worker | null = null;
  /** The worker replies in the order of the calls. */
  #waiting: { resolve: (value: never) => void; reject: (failure: Failure) => void }[] = [];

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  call<Name extends keyof Api>(
    name: Name,
    ...values: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ module: this.#module, name, values });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  stop(failure: Failure = CANCELLED): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    for (const call of this.#waiting.splice(0)) call.reject(failure);
  }

  #start(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("news" in data) this.onNews(data.news);
      else if ("failure" in data) this.#waiting.shift()?.reject(data.failure);
      else this.#waiting.shift()?.resolve(data.value as never);
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      this.stop({ cause: `the solver stopped: ${event.message ?? "it could not be loaded"}` });
    };
    return worker;
  }
}
