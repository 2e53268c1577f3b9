// npm's `prepare` step: builds what the package ships, when it is packed or installed from git.
// It is JavaScript since it may have to run before any tool is installed.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import process from 'node:process';

const { npm_command: command, INIT_CWD: startedIn } = process.env;
const isInstallInCheckout = (command === 'ci' || command === 'install') && startedIn === process.cwd();

if (!isInstallInCheckout) {
  // The settings of the install that asked for this, such as --global, are not meant for the checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|prefix|omit|dry_run|install_links)/i.test(name),
    ),
  );
  const run = (line) => execSync(line, { env, stdio: ['ignore', process.stderr, process.stderr] });
  if (!existsSync('node_modules/nx')) run('npm ci --include=dev --ignore-scripts');
  run('npm run build');
}
