import { mount } from 'svelte';

import App from './App.svelte';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';

document.body.classList.toggle('linux', navigator.userAgent.includes('Linux'));
mount(App, { target: document.body });
