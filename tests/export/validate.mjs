// Usage: node validate.mjs FILE.gltf   Prints the report of Khronos's validator, as JSON.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { validateBytes } from "gltf-validator";

const scene = pathToFileURL(process.argv[2]);
const load = (uri) => new Uint8Array(readFileSync(new URL(uri, scene)));
const report = await validateBytes(load(scene), {
  externalResourceFunction: async (uri) => load(uri),
});
console.log(JSON.stringify(report));
