// Runs Khronos's validator on each .glb named. Any error or warning fails.
import console from "node:console";
import { readFile } from "node:fs/promises";
import process from "node:process";
import { validateBytes } from "gltf-validator";

const WARNING = 1; // Errors are 0; information and hints are higher.

/**
 * @param {string} path
 * @returns {Promise<string[]>} What is wrong with the file.
 */
async function faultsOf(path) {
  try {
    const report = await validateBytes(await readFile(path), { format: "glb", maxIssues: 0 });
    return report.issues.messages
      .filter((issue) => issue.severity <= WARNING)
      .map((issue) => `${issue.code} at ${issue.pointer ?? issue.offset}: ${issue.message}`);
  } catch (failure) {
    return [String(failure)];
  }
}

for (const path of process.argv.slice(2)) {
  const faults = await faultsOf(path);
  if (faults.length === 0) {
    console.log(`${path}: valid`);
  } else {
    console.error([`${path}: ${faults.length} faults`, ...faults.slice(0, 20)].join("\n  "));
    process.exitCode = 1;
  }
}
