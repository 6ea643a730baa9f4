import { call, NeedsToken, Refusal, request, token } from './client.mjs';
import { repeat, showView } from './views.mjs';
import { wordingFor } from './words.mjs';

const HEARTBEAT_MS = 2000;
const LOST_AFTER_MS = 5000;

const byId = (id) => document.getElementById(id);

/** What the server has said of itself. Undefined until it has let the page in. */
let lab;
let heartbeat = new AbortController();
let answeredAt;

function showState(state, text) {
  document.body.dataset.state = state;
  if (byId('connection').textContent !== text) byId('connection').textContent = text;
  byId('login').hidden = state !== 'locked';
  byId('forget').hidden = !token.get();
}

function showLab(next) {
  lab = next;
  const { name = 'bringup', project = '' } = lab ?? {};
  document.title = name;
  byId('name').textContent = name;
  Object.assign(byId('project'), { textContent: project.split(/[\\/]/).at(-1), title: project });
  showView(lab);
}

function askForToken(refusal = '') {
  heartbeat.abort();
  token.forget();
  showLab(undefined);
  showState('locked', '');
  byId('refusal').textContent = refusal;
  byId('token').focus();
}

async function enter(serverInfo) {
  const tools = (await request('tools/list')).tools.map(({ name }) => name);
  const { project, workspace } = tools.includes('server_info') ? await call('server_info') : {};
  const next = { name: serverInfo.name, project, tools, ...wordingFor([project, workspace].filter(Boolean)) };
  // When the same server is back, the reader stays where they were.
  if (JSON.stringify(next) !== JSON.stringify(lab)) showLab(next);
  else for (const notice of document.querySelectorAll('.notice')) notice.replaceChildren();
}

async function checkServer() {
  try {
    const { _meta } = await request('server/discover', {}, LOST_AFTER_MS);
    // A server that is back may have other tools.
    if (document.body.dataset.state !== 'live') await enter(_meta['io.modelcontextprotocol/serverInfo']);
    answeredAt = new Date();
    showState('live', 'Live');
  } catch (error) {
    if (error instanceof NeedsToken) return askForToken(token.get() ? error.message : '');
    const since = answeredAt ? ` This is how the lab stood at ${answeredAt.toLocaleTimeString()}.` : '';
    const reason = error instanceof Refusal ? error.message : 'The server does not answer.';
    showState('lost', `${reason}${since} Trying again…`);
  }
}

function connect() {
  heartbeat.abort();
  heartbeat = new AbortController();
  repeat(checkServer, () => HEARTBEAT_MS, heartbeat.signal);
}

byId('login').addEventListener('submit', (event) => {
  event.preventDefault();
  token.set(byId('token').value.trim());
  event.target.reset();
  connect();
});
byId('forget').addEventListener('click', () => askForToken());
history.scrollRestoration = 'manual';
addEventListener('hashchange', () => showView(lab));
connect();
