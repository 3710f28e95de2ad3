// Usage: node read.mjs ktx-parse|three-ktx2|three-nrrd FILE
// Prints a line of JSON that describes the file, then its samples. ktx-parse gives every level's.
import { readFileSync } from "node:fs";
import { read } from "ktx-parse";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { NRRDLoader } from "three/addons/loaders/NRRDLoader.js";

const readers = {
  "ktx-parse"(bytes) {
    const { levels, ...container } = read(bytes);
    for (const [key, value] of Object.entries(container.keyValue)) {
      if (typeof value !== "string") container.keyValue[key] = Buffer.from(value).toString();
    }
    const sizes = levels.map((level) => level.uncompressedByteLength);
    return [{ ...container, sizes }, Buffer.concat(levels.map((level) => level.levelData))];
  },

  async "three-ktx2"(bytes) {
    const rendererWithoutExtensions = { extensions: { has: () => false } };
    const loader = new KTX2Loader().detectSupport(rendererWithoutExtensions);
    const texture = await new Promise((done, fail) => loader.parse(bytes.buffer, done, fail));
    const { data, width, height, depth } = texture.image;
    return [{ width, height, depth, colorSpace: texture.colorSpace }, data];
  },

  "three-nrrd"(bytes) {
    const volume = new NRRDLoader().parse(bytes.buffer);
    return [{ width: volume.xLength, height: volume.yLength, depth: volume.zLength }, volume.data];
  },
};

const [reader, path] = process.argv.slice(2);
const [facts, data] = await readers[reader](new Uint8Array(readFileSync(path)));
process.stdout.write(JSON.stringify({ ...facts, bits: 8 * data.BYTES_PER_ELEMENT }) + "\n");
process.stdout.write(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
