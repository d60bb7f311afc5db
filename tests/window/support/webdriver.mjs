// Starts the real binary under WebKitWebDriver and speaks the protocol to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));
export const TARGET = path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? 'target');

/** Only ends a test that would hang. Nothing is timed by it. */
const PATIENCE = Number(process.env.WINDOW_PATIENCE_MS ?? 60_000);

/** Tries `attempt` until it stops throwing, and returns its result. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function startSession({ binary = path.join(TARGET, 'debug/precedent-desktop'), args, env, cwd }) {
  const port = await freePort();
  // In a process group of its own, so that ending it ends the app too.
  const options = { env: { ...env, TAURI_WEBVIEW_AUTOMATION: 'true' }, cwd, stdio: 'ignore', detached: true };
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], options);
  const exited = once(driver, 'exit');
  const stop = async () => {
    if (driver.exitCode === null && driver.signalCode === null) process.kill(-driver.pid, 'SIGKILL');
    await exited;
  };

  async function request(method, route, body) {
    const signal = AbortSignal.timeout(2 * PATIENCE);
    const response = await fetch(`http://127.0.0.1:${port}${route}`, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    await eventually(() => request('GET', '/status'));
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { binary, args } } };
    const { sessionId } = await request('POST', '/session', { capabilities });
    return { send: (method, route, body) => request(method, `/session/${sessionId}${route}`, body), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
