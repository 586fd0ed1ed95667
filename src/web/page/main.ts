// Starts the page. The words come first, since they need no WebAssembly.

import { byId, make } from "./dom.js";
import { startFiles } from "./files.js";
import { startLanguage, words, write } from "./language.js";

startLanguage();
startFiles();
try {
  await (await import("./wasm.js")).load();
  const [solving, bench] = await Promise.all([import("./solving.js"), import("./bench.js")]);
  byId("loading").hidden = true;
  byId<HTMLFieldSetElement>("controls").disabled = false;
  bench.startBench();
  await solving.startSolving();
} catch (error) {
  byId("loading").hidden = false;
  write(byId("loading"), () => [make("p", "failure", `${words.labels.unsupported} (${error})`)]);
}
