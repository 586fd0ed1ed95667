// What the browser says of its GPU.

export interface Adapter {
  name: string;
  isSoftware: boolean;
}

/** Not every browser marks these as fallbacks. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|\bwarp\b|basic render/i;

export async function findAdapter(): Promise<Adapter | null> {
  const found = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!found) return null;
  const { vendor, architecture, description, isFallbackAdapter } = found.info;
  const name = description || `${vendor} ${architecture}`.trim() || "WebGPU";
  return { name, isSoftware: isFallbackAdapter || SOFTWARE.test(name) };
}
