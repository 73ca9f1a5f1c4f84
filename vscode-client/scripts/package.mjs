// Builds clusterls.vsix: the bundled client, the server's wheel and the licences of both.
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
}

rmSync("dist", { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  minify: true,
  metafile: true,
});
const bundled = Object.keys(metafile.inputs).flatMap(
  (input) => input.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
writeFileSync("dist/THIRD-PARTY.txt", [...new Set(bundled)].map(licenceOf).join("\n\n----\n\n"));
copyFileSync("../LICENSE", "dist/LICENSE.txt");

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ".."], {
  stdio: "inherit",
});

await createVSIX({
  packagePath: "clusterls.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
