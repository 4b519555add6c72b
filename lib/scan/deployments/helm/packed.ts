import { gunzipSync } from "node:zlib";
import { Parser } from "tar";
import type { Citation } from "@/lib/model/citation";
import { BUDGETS, BudgetSpent } from "../../budgets";
import { Files } from "../../documents/files";
import { folderOf, isWithin, nameOf, resolvePath } from "../../documents/paths";
import { decodeText } from "../../sources/decode";
import type { SourceFile } from "../../sources/source-tree";

/** The source as if `charts/*.tgz` were unpacked. */
export interface UnpackedSource {
  files: Files;
  /** A line inside an archive cannot be opened, so the dependency that brings it is cited instead. */
  cite(place: Citation): Citation;
}

function gunzipped(archive: Uint8Array): Buffer {
  try {
    return gunzipSync(archive, { maxOutputLength: BUDGETS.packedChart.limit });
  } catch (error) {
    throw error instanceof RangeError ? new BudgetSpent("packedChart") : error;
  }
}

function contentsOf(archive: Uint8Array | null): [path: string, content: Buffer][] {
  if (archive === null) return [];
  const contents: [string, Buffer][] = [];
  const parser = new Parser({
    onReadEntry(entry) {
      const chunks: Buffer[] = [];
      entry.on("data", (chunk) => chunks.push(chunk));
      if (entry.type === "File") entry.on("end", () => contents.push([entry.path, Buffer.concat(chunks)]));
    },
  });
  // A damaged archive shows by holding no chart.
  parser.on("error", () => {}).end(gunzipped(archive));
  if (!contents.some(([path]) => nameOf(path) === "Chart.yaml")) throw new Error("it holds no chart");
  return contents;
}

export function withChartsUnpacked(source: Files): UnpackedSource {
  const { tree } = source;
  const unpacked = new Map<string, { content: Buffer; citation: Citation }>();
  for (const archive of source.named(/\.tgz$/).filter((path) => nameOf(folderOf(path)) === "charts")) {
    const manifest = resolvePath(folderOf(archive), "../Chart.yaml");
    if (!tree.has(manifest)) continue;
    const dependencies = source.document(manifest).get("dependencies").items;
    for (const [inner, content] of source.attempt(archive, () => contentsOf(tree.readBytes(archive))) ?? []) {
      const path = resolvePath(folderOf(archive), inner);
      const { citation } =
        dependencies.find((one) => one.get("name").text === inner.split("/")[0]) ?? source.document(manifest);
      if (isWithin(path, folderOf(archive)) && !tree.has(path)) unpacked.set(path, { content, citation });
    }
  }
  const cite = (place: Citation): Citation => unpacked.get(place.file)?.citation ?? place;
  if (unpacked.size === 0) return { files: source, cite };
  const added = [...unpacked].map(([path, { content }]): SourceFile => ({
    path,
    bytes: content.length,
    role: "product",
  }));
  const files = new Files({
    files: [...tree.files, ...added],
    has: (path) => unpacked.has(path) || tree.has(path),
    read(path) {
      const packed = unpacked.get(path);
      return packed ? decodeText(packed.content) : tree.read(path);
    },
    readBytes: (path) => tree.readBytes(path),
    skip: (path, reason, kind) => tree.skip(cite({ file: path, line: 1 }).file, reason, kind),
  });
  return { files, cite };
}
