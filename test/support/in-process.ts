// These come from dist/, since a job starts its supervisor from there.
import { INSTRUCTIONS, TOOLSETS } from '../../dist/catalog';
import { findTool } from '../../dist/cli/commands';
import { parseOptions } from '../../dist/cli/options';
import { setUpServer } from '../../dist/cli/setup';
import { ToolCall } from '../../dist/mcp/call';
import { Connection, localCaller } from '../../dist/tool/context';
import { invoke } from '../../dist/tool/invoke';
import { afterTest, cleanEnv } from './sandbox';

function enter({ cwd, env }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

const outside = { cwd: process.cwd(), env: { ...process.env } };

// A spare supervisor would serve the next test, with this one's folder and environment.
require('../../dist/jobs/supervisor-process').startSpareSupervisor = () => {};

/**
 * Like `startServer`, for a test in which neither the protocol nor the process is the point: it calls the tools in
 * this process. Each call moves the process into `cwd` and `env` until the test ends, so run no test beside it.
 */
export function openTools(t, cwd, { args = [], env = {} } = {}) {
  enter(outside);
  const inside = { cwd, env: cleanEnv(env, cwd) };
  enter(inside);
  afterTest(t, () => enter(outside));
  const server = setUpServer(TOOLSETS, INSTRUCTIONS, parseOptions(args).options);
  const [caller, connection] = [localCaller(), new Connection('stdio')];
  return {
    /** Gives the tool's result object. */
    async call(name, given = {}) {
      enter(inside);
      const context = new ToolCall(server, caller, connection, undefined, () => {});
      const asSent = JSON.parse(JSON.stringify(given));
      return JSON.parse((await invoke(findTool(server.tools, name), asSent, context)).json);
    },
  };
}
