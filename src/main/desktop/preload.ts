/// <reference lib="dom" />
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, CHANNELS } from '#shared/contract/bridge.ts';

const bridge: Bridge = {
  call: (name, args) => ipcRenderer.invoke(CHANNELS.call, name, args),
  onEvent: (listener) =>
    void ipcRenderer.on(CHANNELS.event, (_event, name, payload) => listener(name, payload)),
};
contextBridge.exposeInMainWorld('pecline', bridge);

// Dropped files go to main from here, out of the page's reach, and only when a person dropped them.
window.addEventListener('drop', (event) => {
  const files = event.isTrusted ? [...(event.dataTransfer?.files ?? [])] : [];
  const paths = files.map((file) => webUtils.getPathForFile(file)).filter(Boolean);
  if (paths.length === 0) return;
  event.preventDefault();
  ipcRenderer.send(CHANNELS.drop, paths);
});
