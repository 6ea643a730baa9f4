// The benchmark's peer: the tools in the given JSON file, served by the official SDK on stdio or HTTP.
const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');
const { z } = require('zod');

const [toolsFile, transport] = process.argv.slice(2);
const TYPES = {
  string: z.string,
  number: z.number,
  integer: z.int,
  boolean: z.boolean,
  array: () => z.array(z.string()),
};

function createServer() {
  const server = new McpServer({ name: 'peer', version: '1' });
  for (const { name, inputSchema, ...about } of require(toolsFile)) {
    const shape = Object.entries(inputSchema.properties).map(([argument, { type, description }]) => {
      const schema = TYPES[type]().describe(description);
      return [argument, inputSchema.required?.includes(argument) ? schema : schema.optional()];
    });
    server.registerTool(name, { ...about, inputSchema: Object.fromEntries(shape) }, ({ a, b }) => {
      const result = { success: true, sum: a + b };
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
    });
  }
  return server;
}

/** One session with plain JSON answers, which is the SDK's quickest way. */
async function serveHttp() {
  const { StreamableHTTPServerTransport } = require('@modelcontextprotocol/sdk/server/streamableHttp.js');
  const session = new StreamableHTTPServerTransport({
    sessionIdGenerator: () => 'peer',
    enableJsonResponse: true,
  });
  await createServer().connect(session);
  const listener = require('node:http').createServer((request, response) =>
    session.handleRequest(request, response),
  );
  listener.listen(0, '127.0.0.1', () => console.error(`http://127.0.0.1:${listener.address().port}/mcp`));
}

if (transport === 'http') serveHttp();
else
  createServer().connect(new (require('@modelcontextprotocol/sdk/server/stdio.js').StdioServerTransport)());
