// The race's CPU threads. They are workers, since shared memory needs a server's special headers.

import { Remote } from "./remote.js";

export class Crew {
  #members: Remote[];
  #idle: Remote[];
  #waiting: ((member: Remote) => void)[] = [];

  constructor(module: WebAssembly.Module, count: number) {
    this.#members = Array.from({ length: count }, () => new Remote(module));
    this.#idle = [...this.#members];
  }

  /** Waits for every worker to load, which is no part of the race. */
  async start(): Promise<void> {
    await Promise.all(this.#members.map(() => this.share(1, 0, new Uint8Array(1))));
  }

  /** Gives the boards to the first worker that is free. */
  async share(size: number, depth: number, ranks: Uint8Array): Promise<Uint8Array> {
    const member =
      this.#idle.pop() ?? (await new Promise<Remote>((resolve) => this.#waiting.push(resolve)));
    const answers = await member.call("answerRanks", size, depth, ranks);
    const next = this.#waiting.shift();
    if (next) next(member);
    else this.#idle.push(member);
    return answers;
  }

  stop(): void {
    for (const member of this.#members) member.stop();
  }
}
