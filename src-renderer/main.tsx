import './styles/base.css';
import { createRoot } from 'react-dom/client';
import { api } from './api';
import { listenForShortcuts, registerCommands, runCommand } from './commands/registry';
import { App } from './shell/app';
import { SHELL_COMMANDS } from './shell/shell-commands';
import { startSession } from './store/session';

registerCommands(SHELL_COMMANDS);
listenForShortcuts();
api.on('menu/command', ({ command }) => void runCommand(command));
void startSession();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
