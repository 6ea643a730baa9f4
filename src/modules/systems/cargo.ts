import { dirname, extname, join } from 'node:path';
import { isObject, type JsonObject, tryParseJson } from '../../formats/json/value';
import { readDepfile } from '../../jobs/building/listed-inputs';
import { isFile } from '../../system/files';
import { isInside, realPath } from '../../system/paths';
import { captureOutput } from '../../system/programs';
import type { BuildSystem, ToolRunner } from './system';

const QUESTION_MS = 600_000;

async function describeWorkspace(dir: string, { signal }: ToolRunner): Promise<JsonObject> {
  const args = ['metadata', '--no-deps', '--format-version=1'];
  const { stdout } = await captureOutput('cargo', args, { cwd: dir, signal, timeoutMs: QUESTION_MS });
  const workspace = tryParseJson(stdout);
  return isObject(workspace) ? workspace : {};
}

const isOwn = (dir: string, { manifest_path }: JsonObject): boolean =>
  isInside(realPath(dir), realPath(String(manifest_path)));

function filesIn(message: JsonObject): string[] {
  const { target, filenames } = message;
  if (!isObject(target) || !Array.isArray(filenames) || String(target.kind) === 'custom-build') return [];
  return filenames.map(String).filter((file) => !file.endsWith('.rmeta'));
}

export const cargo: BuildSystem = {
  targets: (dir) => (isFile(join(dir, 'Cargo.toml')) ? { names: ['default', 'release'] } : undefined),

  async build({ dir, target, clean }, tools) {
    const profile = target === 'release' ? ['--release'] : [];
    const workspace = await describeWorkspace(dir, tools);
    const members = Array.isArray(workspace.packages) ? workspace.packages.filter(isObject) : [];
    // The members of a workspace share one target folder, which a plain `cargo clean` removes whole.
    const own = members.filter((member) => isOwn(dir, member)).map(({ name }) => `--package=${name}`);
    if (clean && own.length > 0) await tools.run(['cargo', 'clean', ...profile, ...own]);
    const chunks: Buffer[] = [];
    await tools.run(['cargo', 'build', ...profile, '--message-format=json-render-diagnostics'], {
      onData: (chunk) => chunks.push(chunk),
    });
    const messages = Buffer.concat(chunks).toString().split('\n').map(tryParseJson).filter(isObject);
    const made = messages.filter((message) => isOwn(dir, message)).flatMap(filesIn);
    const manifests = messages.flatMap(({ manifest_path }) => (manifest_path ? String(manifest_path) : []));
    const sources = made
      .flatMap((file) => readDepfile(`${file.slice(0, file.length - extname(file).length)}.d`, dirname(file)))
      .filter((file) => !isInside(String(workspace.target_directory), file));
    return { made, read: [join(String(workspace.workspace_root), 'Cargo.toml'), ...manifests, ...sources] };
  },
};
