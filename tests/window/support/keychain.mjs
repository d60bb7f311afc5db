import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

import { eventually } from './webdriver.mjs';

/** A real gnome-keyring on a private bus, which can start no other service. Returns the variables that lead to it. */
export async function startKeychain(test, machine) {
  const address = `unix:path=${machine.path('/bus')}`;
  const policy =
    '<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>';
  machine.write({ '/bus.conf': `<busconfig><type>session</type><listen>${address}</listen>${policy}</busconfig>` });
  const variables = { DBUS_SESSION_BUS_ADDRESS: address };
  const env = { ...machine.environment(), ...variables };
  const run = (program, args) => {
    const child = spawn(program, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
    test.after(() => child.kill());
    return child;
  };

  await once(run('dbus-daemon', ['--config-file', machine.path('/bus.conf'), '--print-address']).stdout, 'data');
  run('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets']).stdin.end('test');
  const ping = [
    '--print-reply',
    '--dest=org.freedesktop.secrets',
    '/org/freedesktop/secrets',
    'org.freedesktop.DBus.Peer.Ping',
  ];
  await eventually(() => execFileSync('dbus-send', ping, { env, stdio: 'ignore' }));
  return variables;
}
